"""A conversation as every format hands it over: a tree of messages, and what hangs on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from turnlog.adapters.importers.report import Place
from turnlog.domain.dialects import answers_in
from turnlog.domain.ids import derive_id, is_id
from turnlog.domain.jsontext import JsonObject


class Origin(NamedTuple):
    """A format's name, and how to recognise its conversations when they come again.

    Two messages are the same one if their `identity` is equal. If their text and calls are too,
    the more complete has the higher `progress`. Of two sets of metadata, the newer has the higher
    `recency`.
    """

    name: str
    identity: Callable[[JsonObject], object] = lambda message: message
    recency: Callable[[JsonObject], float] = lambda metadata: 0
    progress: Callable[[JsonObject], tuple[float, ...]] = lambda message: ()


class Summary(NamedTuple):
    message: JsonObject
    time: datetime | None


class Scratchpad(NamedTuple):
    session_id: str
    agent: str
    toolset: str
    thoughts: list[str]


@dataclass(eq=False, repr=False, slots=True)
class Step:
    """One message. Steps with the same parent are alternatives, and so belong to other versions.

    A summary stands for everything through this message. `children` were delegated to from it.
    """

    message: JsonObject
    parent: "Step | None"
    time: datetime | None = None
    opens_turn: bool = False
    usage: object = None
    place: Place | None = None  # If it is not the conversation's.
    summaries: list[Summary] = field(default_factory=list)
    children: list["Conversation"] = field(default_factory=list)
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
    """

    origin: Origin
    id: str
    place: Place
    steps: list[Step] = field(default_factory=list)
    current: Step | None = None
    title: str | None = None
    metadata: JsonObject = field(default_factory=dict)
    time: datetime | None = None
    agent: str | None = None
    archived: bool = False
    children: list["Conversation"] = field(default_factory=list)
    scratchpads: list[Scratchpad] = field(default_factory=list)
    earlier_ids: list[str] = field(default_factory=list)
    alone: bool = False

    @property
    def last(self) -> Step | None:
        return self.steps[-1] if self.steps else None

    def add(
        self,
        message: JsonObject,
        time: datetime | None = None,
        *,
        injected: bool = False,
        usage: object = None,
    ) -> Step:
        """Add a message after the last. A user's opens a turn, unless a program injected it."""
        opens = message.get("role") == "user" and not injected and not answers_in(message)
        self.steps.append(Step(message, self.last, time, opens, usage))
        return self.steps[-1]


def usable_id(given: object) -> str:
    """The source's own id if the log can take it, and otherwise one that derives from it."""
    return given if is_id(given) else derive_id("id", given)


def text_or_none(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def object_or_empty(value: object) -> JsonObject:
    return value if isinstance(value, dict) else {}


def without(value: JsonObject, *keys: str) -> JsonObject:
    return {key: item for key, item in value.items() if key not in keys}
