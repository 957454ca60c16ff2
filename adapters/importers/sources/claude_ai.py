"""Claude.ai's `conversations.json`. Its messages become messages of Anthropic's API.

The app keeps a whole reply as one message, with its thinking, its calls and their results. The API
wants results from the user, so one of the app's messages can become several.

Thinking is an aside, and an attachment's extracted text a `document` block. A message with no text
names its files, or reads "[empty]". Messages with one parent are versions, and the one with
`current_leaf_message_uuid` shows, or else the last.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby

from turnlog.adapters.importers.conversation import (
    Conversation,
    Noted,
    Origin,
    Step,
    aside,
    last_updated,
    list_or_empty,
    notes_of,
    object_or_empty,
    text_or_none,
    usable_id,
    without,
)
from turnlog.adapters.importers.reading.json_stream import Record
from turnlog.adapters.importers.reading.links import in_link_order
from turnlog.adapters.importers.reading.times import time_of
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.adapters.importers.sources.chat import standard_role
from turnlog.domain.values.ids import derive_id
from turnlog.domain.values.jsontext import JsonObject

_NO_PARENT = (None, "00000000-0000-4000-8000-000000000000")
_KNOWN_BLOCKS = ("text", "thinking", "tool_use", "tool_result")
_OTHER_CONTENT = ("content", "code", "source", "table")  # Any block's `text` is imported.
_NOT_SHOWN = "```\nThis block is not supported on your current device yet.\n```"


def _identity(item: Noted) -> object:
    return object_or_empty(item.source).get("uuid")


ORIGIN = Origin("claude-ai", _identity, last_updated)


def recognises(value: object) -> bool:
    return isinstance(value, dict) and "chat_messages" in value


def read(records: Iterable[Record], report: Report) -> Iterator[Conversation]:
    for record in records:
        with report.skipping(record.place):
            yield _conversation(record, report)


def _conversation(record: Record, report: Report) -> Conversation:
    value = object_or_empty(record.read())
    if not isinstance(value.get("chat_messages", False), list | None):
        raise Unreadable('It is not a Claude.ai conversation: it has no "chat_messages" list.')
    originals = list(map(object_or_empty, value["chat_messages"] or []))
    for number, original in enumerate(originals, 1):
        if standard_role(original.get("sender")) not in ("user", "assistant", "system"):
            raise Unreadable(f'Message {number} has no "sender" that is "human" or "assistant".')
    given, title = value.get("uuid"), text_or_none(value.get("name"))
    conversation = Conversation(
        ORIGIN,
        usable_id(given) if given else derive_id(ORIGIN.name, value.get("created_at"), title),
        record.place,
        title=title,
        metadata=without(value, "chat_messages") | {"title": title},
        time=time_of(value.get("created_at")),
        unused=not (originals or title),
    )
    # Without any link to go by, a message follows the one before it.
    linked = any(original.get("parent_message_uuid") for original in originals)
    ends: dict[str | None, Step | None] = dict.fromkeys(_NO_PARENT)
    for original in in_link_order(originals, _link):
        uuid, parent = _link(original)
        step = conversation.last
        if linked and "parent_message_uuid" in original:
            step = ends.get(parent, step)
        ends[str(uuid)] = _add(conversation, original, step, value.get("model"))
    conversation.end_at_leaf(ends.get(text_or_none(value.get("current_leaf_message_uuid"))))
    _warn_of_unknown_blocks(originals, record, report)
    return conversation


def _warn_of_unknown_blocks(originals: list[JsonObject], record: Record, report: Report) -> None:
    given = (block for each in originals for block in list_or_empty(each.get("content")))
    unknown = {
        str(block.get("type"))[:40]
        for block in map(object_or_empty, given)
        if block.get("type") not in _KNOWN_BLOCKS and any(map(block.get, _OTHER_CONTENT))
    }
    if unknown:
        names = ", ".join(map(repr, sorted(unknown)[:5]))
        report.warn(record.place, f"Blocks of unknown types are kept only in the notes: {names}.")


def _link(original: JsonObject) -> tuple[str | None, str | None]:
    return text_or_none(original.get("uuid")), text_or_none(original.get("parent_message_uuid"))


def _add(
    conversation: Conversation, original: JsonObject, step: Step | None, model: object
) -> Step | None:
    """Add the messages that one of the app's becomes, and return the last."""
    sender, time = standard_role(original["sender"]), time_of(original.get("created_at"))
    source = without(original, "text") | {
        "content": list(map(_without_words, list_or_empty(original.get("content")))),
        "attachments": list(map(_without_words, list_or_empty(original.get("attachments")))),
    }
    speakers = {"thinking": "aside", "tool_result": "user"}
    for speaker, run in groupby(_blocks(original), lambda b: speakers.get(b["type"], sender)):
        blocks = list(run)
        message: JsonObject = {"role": speaker, "content": blocks}
        if speaker == "aside":
            message = aside("\n".join(block["thinking"] for block in blocks))
        by_model = message["role"] == "assistant"
        notes = notes_of(source, original.get("model", model) if by_model else None)
        opens = sender == "user" and blocks[0]["type"] not in speakers
        conversation.steps.append(step := Step(message, step, time, opens, notes=notes))
        source = {"uuid": original.get("uuid")}
    return step


def _blocks(original: JsonObject) -> list[JsonObject]:
    """The content as the API takes it. `text` repeats the blocks, if there are any."""
    content = original.get("content")
    given = [content] if isinstance(content, str) else list_or_empty(content)
    blocks: list[JsonObject] = []
    unanswered: list[str] = []
    for index, each in enumerate(given):
        block = _text_block(each) if isinstance(each, str) else object_or_empty(each)
        call_id = derive_id("call", original.get("uuid"), index)  # Older exports have none.
        if block.get("type") == "tool_use":
            unanswered.append(text_or_none(block.get("id")) or call_id)
            call = {"name": block.get("name"), "input": block.get("input") or {}}
            blocks.append({"type": "tool_use", "id": unanswered[-1], **call})
        elif block.get("type") == "tool_result":
            call_id = text_or_none(block.get("tool_use_id")) or next(iter(unanswered), call_id)
            unanswered = [other for other in unanswered if other != call_id]
            blocks.append(_result(block, call_id))
        elif thinking := text_or_none(block.get("thinking")):
            blocks.append({"type": "thinking", "thinking": thinking})
        elif (text := text_or_none(block.get("text"))) and text.strip():
            blocks.append(_text_block(text))
    has_words = any(block["type"] == "text" for block in blocks)
    if not has_words and (text := _words_beside(original, blocks)):
        blocks.append(_text_block(text))
    return [*blocks, *_documents(original)] or [_text_block(_placeholder(original))]


def _words_beside(original: JsonObject, blocks: list[JsonObject]) -> str:
    """What `text` says apart from the thinking, and from the app's stand-in for a call."""
    text = (text_or_none(original.get("text")) or "").replace(_NOT_SHOWN, "")
    for block in blocks:
        text = text.replace(block.get("thinking", ""), "", 1)
    return text if text.strip() else ""


def _result(block: JsonObject, call_id: str) -> JsonObject:
    """Search hits and the app's other kinds of result become JSON text."""
    given = block.get("content") or []
    content = []
    for item in given if isinstance(given, list) else [given]:
        if object_or_empty(item).get("type") == "text":
            item = item.get("text") or ""
        text = item if isinstance(item, str) else json.dumps(item, ensure_ascii=False)
        content += [_text_block(text)] if text else []
    failed = {"is_error": True} if block.get("is_error") else {}
    return {"type": "tool_result", "tool_use_id": call_id, "content": content, **failed}


def _placeholder(original: JsonObject) -> str:
    """The API refuses an empty message, and the export has only the names of images."""
    files = [*list_or_empty(original.get("files")), *list_or_empty(original.get("attachments"))]
    names = (text_or_none(object_or_empty(file).get("file_name")) for file in files)
    return f"[{', '.join(filter(None, names)) or 'empty'}]"


def _documents(original: JsonObject) -> Iterator[JsonObject]:
    """The text of what was pasted or attached."""
    for file in map(object_or_empty, list_or_empty(original.get("attachments"))):
        if text := text_or_none(file.get("extracted_content")):
            title = {"title": name} if (name := text_or_none(file.get("file_name"))) else {}
            source = {"type": "text", "media_type": "text/plain", "data": text}
            yield {"type": "document", "source": source, **title}


def _text_block(text: str) -> JsonObject:
    return {"type": "text", "text": text}


def _without_words(given: object) -> object:
    """What is left of a block or an attachment once the message has its words."""
    block = object_or_empty(given)
    if block.get("type") in ("tool_use", "tool_result"):
        return without(block, "input", "content")
    return without(block, "text", "thinking", "extracted_content")
