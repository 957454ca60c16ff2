"""Writing a context in one dialect, whatever it was stored in, through one neutral form."""

from typing import Any

from turnlog.domain.context.tidying import joined
from turnlog.domain.context.tokens import Count
from turnlog.domain.dialects import Role, is_plain
from turnlog.domain.errors import InvalidInput
from turnlog.domain.translation.frameworks import LangChainWriter, PydanticAIWriter
from turnlog.domain.translation.neutral import Said, neutral
from turnlog.domain.translation.openai import ChatWriter, ResponsesWriter
from turnlog.domain.translation.providers import AnthropicWriter, BedrockWriter, GeminiWriter
from turnlog.domain.translation.writer import Writer
from turnlog.domain.values.jsontext import JsonObject

WRITERS: dict[str, Writer] = {
    "openai_chat": ChatWriter(),
    "openai_responses": ResponsesWriter(),
    "anthropic": AnthropicWriter(),
    "bedrock": BedrockWriter(),
    "gemini": GeminiWriter(),
    "pydantic_ai": PydanticAIWriter(),
    "langchain": LangChainWriter(),
}


class Context(list[JsonObject]):
    """Messages for a model. `system` has the instructions, if its provider takes them apart."""

    system: Any = None


def check_dialect(dialect: object) -> Writer:
    if not isinstance(dialect, str) or dialect not in WRITERS:
        raise InvalidInput(f"dialect must be one of {', '.join(WRITERS)}.")
    return WRITERS[dialect]


def translated(messages: list[JsonObject], writer: Writer) -> Context:
    simple = _simple_from(messages)
    said, context = neutral(messages[:simple], writer.owns), Context()
    if writer.takes_instructions_apart:
        leading = next(
            (n for n, each in enumerate(said) if each.role is not Role.SYSTEM), len(said)
        )
        context.system = writer.system([each.text for each in said[:leading]])
        said = [
            Said(Role.USER, each.parts) if each.role is Role.SYSTEM else each
            for each in said[leading:]
        ]
        if said and said[0].role is Role.ASSISTANT:
            said.insert(0, Said.words(Role.USER, "[The conversation starts here.]"))
    written = writer.write_all(said)
    context += joined(written) if writer.gathers_results else written
    context += map(writer.plain, messages[simple:])
    return context


def _simple_from(messages: list[JsonObject]) -> int:
    """Where the rest is only text, said in turn after a user's, so that it needs no pairing."""
    start, later = len(messages), None
    for index in reversed(range(len(messages))):
        if not is_plain(message := messages[index]) or message["role"] == later:
            break
        if (later := message["role"]) == "user":
            start = index + 1
    return start


def count_translated(count: Count, writer: Writer, message: JsonObject) -> int:
    """The caller's count is shown the messages in the dialect that it asked for."""
    said = neutral([message], writer.owns)
    return sum(map(count, writer.write_all(said)))
