"""A conversation as every format hands it over: a tree of messages, and what hangs on it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from textwrap import shorten
from typing import Any, NamedTuple

from turnlog.adapters.importers.reading.times import time_of
from turnlog.adapters.importers.report import Place
from turnlog.domain.dialects import ASIDE, Role, answers_in, role_of, typed_text
from turnlog.domain.values.ids import derive_id, is_id
from turnlog.domain.values.jsontext import JsonObject

_CODEX_PREAMBLE = re.compile(r"\A# Context from my IDE.*?## My request for Codex:", re.DOTALL)


@dataclass(eq=False, repr=False, slots=True)
class Noted:
    """A message as a model is sent it, and its notes: the `source` record and the `model`."""

    message: JsonObject
    notes: JsonObject = field(default_factory=dict, kw_only=True)

    @property
    def source(self) -> object:
        """Imports that predate notes kept this in the message itself."""
        return self.notes.get("source", self.message.get("source"))


def _content_and_calls(item: Noted) -> object:
    return [item.message.get(name) for name in ("content", "parts", "tool_calls")]


class Origin(NamedTuple):
    """A format's name, and how to recognise its conversations when they come again.

    Two messages are the same one if their `identity` is equal, and what one has `said` is the
    start of what the other has. If they said the same, the more complete has the higher
    `progress`. Of two sets of metadata, the newer has the higher `recency`.
    """

    name: str
    identity: Callable[[Noted], object] = lambda item: item.message
    recency: Callable[[JsonObject], float] = lambda metadata: 0
    progress: Callable[[Noted], tuple[float, ...]] = lambda item: ()
    said: Callable[[Noted], object] = _content_and_calls
    replies_have_identity: bool = True


class Summary(NamedTuple):
    message: JsonObject
    time: datetime | None
    source: object = None


class Scratchpad(NamedTuple):
    session_id: str
    agent: str
    toolset: str
    thoughts: list[str]


@dataclass(eq=False, repr=False, slots=True)
class Step(Noted):
    """One message. Steps with the same parent are alternatives, and so belong to other versions.

    A summary stands for everything through this message. `children` were delegated to from it.
    """

    parent: "Step | None"
    time: datetime | None = None
    opens_turn: bool = False
    usage: object = None
    place: Place | None = None  # If it is not the conversation's.
    summaries: list[Summary] = field(default_factory=list)
    children: list["Conversation"] = field(default_factory=list)
    command: str = ""  # What a person typed, if a program made this message of it.
    in_turn: bool = field(init=False)

    def __post_init__(self) -> None:
        self.in_turn = self.opens_turn or (self.parent is not None and self.parent.in_turn)

    def ensure_turn(self) -> None:
        """Open the first turn, if none is open yet. A reply needs one for its usage and summary."""
        if not self.in_turn:
            self.opens_turn = self.in_turn = True


@dataclass(eq=False, repr=False)
class Conversation:
    """Each step comes after its parent, and `current` ends the version to show.

    `children` holds those that no step accounts for. A conversation whose id derives from its
    content lists in `earlier_ids` those that it had while it was shorter, latest first. Only one
    that is `alone` in its file may extend those: in a data set, one example is often the start of
    another, and both must stay.

    One that is `unused` has nothing that a person said, and is not worth a row in the catalog.
    `rearranged` says that imports which predate notes may have laid its messages out differently.
    `former_id` is the one that it has if it was imported as another format.

    `ends` has the last step of each version that stops short of a leaf, as after a rollback.

    Of one that `spans_files`, the log may hold only the later files, or each file as a conversation
    of its own, as `pieces` gives them. If its first files are not at hand, `missing_start` says so,
    and `follows` is true of their messages, which the log may have.
    """

    origin: Origin
    id: str
    place: Place
    steps: list[Step] = field(default_factory=list)
    current: Step | None = None
    title: str | None = None
    title_is_prompt: bool = field(default=False, kw_only=True)
    metadata: JsonObject = field(default_factory=dict)
    time: datetime | None = None
    agent: str | None = None
    archived: bool = False
    children: list["Conversation"] = field(default_factory=list)
    scratchpads: list[Scratchpad] = field(default_factory=list)
    earlier_ids: list[str] = field(default_factory=list)
    former_id: str | None = None
    alone: bool = False
    unused: bool = False
    rearranged: bool = False
    ends: list[Step | None] = field(default_factory=list)
    spans_files: bool = False
    pieces: Callable[[], list["Conversation"]] | None = None
    missing_start: str | None = None
    follows: Callable[[Noted], bool] | None = None

    @property
    def last(self) -> Step | None:
        return self.steps[-1] if self.steps else None

    @property
    def all_children(self) -> list["Conversation"]:
        return [*(child for step in self.steps for child in step.children), *self.children]

    def add(
        self,
        message: JsonObject,
        time: datetime | None = None,
        *,
        injected: bool = False,
        usage: object = None,
        notes: JsonObject | None = None,
    ) -> Step:
        """Add a message after the last. A user's opens a turn, unless a program injected it."""
        opens = is_input(message) and not injected
        self.steps.append(Step(message, self.last, time, opens, usage, notes=notes or {}))
        return self.steps[-1]

    def end_at_leaf(self, step: Step | None) -> None:
        """Show the version that runs through `step`, or else the last one."""
        current = step or self.last
        for each in self.steps:
            if each.parent is current:
                current = each
        self.current = current

    def entitle(self, given: str | None = None) -> None:
        """Take the source's title, or else the first prompt, a sub-agent's if there is no other."""
        threads = (self, *self.children)
        prompts = (step for each in threads for step in each.steps if step.opens_turn)
        texts = (step.command or typed_text(step.message) for step in prompts)
        typed = (_CODEX_PREAMBLE.sub("", text).strip() for text in texts)
        first = next(filter(None, typed), "")[:1000]
        if title := given or shorten(first, 80, placeholder="…").removeprefix("…") or first[:80]:
            self.title = self.metadata["title"] = title
            self.title_is_prompt = not given


def is_input(message: JsonObject) -> bool:
    return role_of(message) is Role.USER and not answers_in(message)


def aside(text: str) -> JsonObject:
    """A message that is shown as the model's reasoning, and is left out of the context."""
    return {"type": ASIDE, "role": "assistant", "content": text}


def notes_of(source: object, model: object = None) -> JsonObject:
    return {"source": source} | ({"model": model} if text_or_none(model) else {})


def last_updated(metadata: JsonObject) -> float:
    time = time_of(metadata.get("update_time") or metadata.get("updated_at"))
    return time.timestamp() if time else 0


def usable_id(given: object) -> str:
    """The source's own id if the log can take it, and otherwise one that derives from it."""
    return given if is_id(given) else derive_id("id", given)


def text_or_none(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def object_or_empty(value: object) -> JsonObject:
    return value if isinstance(value, dict) else {}


def list_or_empty(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def without(value: JsonObject, *keys: str) -> JsonObject:
    return {key: item for key, item in value.items() if key not in keys}
