"""Recording exactly what a model was sent, mostly by referring to what is already stored."""

from collections import defaultdict
from collections.abc import Iterable

from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import RequestRecorded, RequestTextStored
from turnlog.domain.commands.turn_rules import known_turn
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.index import Text
from turnlog.domain.deciding.keys import Effect, key_reused
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Verbatim

SUMMARY = 0
"""As a part of a request, the summary that was in force."""

_LEADING = 8  # How many messages at the start are searched, for the system messages.
_SLACK = 32  # How far back, beyond twice the request's own length, the transcript is searched.


class RecordRequest(Command[Result]):
    """Without a `turn_id`, the request belongs to the turn under way, if there is one."""

    emits = (RequestRecorded,)

    messages: Verbatim[list[str]]
    turn_id: str | None = None
    settings: str | None = None

    @property
    def size(self) -> tuple[int, int]:
        return len(self.messages), sum(map(len, self.messages))

    def effects(self) -> list[Effect]:
        def is_as_long(event: RequestRecorded) -> bool:
            sizes = (1 if isinstance(part, int) else part[1] - part[0] for part in event.parts)
            same_form = (event.settings is None) == (self.settings is None)
            return same_form and sum(sizes) == len(self.messages)

        in_turn = {} if self.turn_id is None else {"turn_id": self.turn_id}
        return [Effect(RequestRecorded, in_turn, test=is_as_long)]

    def repeat(self, d: Decision) -> Result:
        """What was erased, redacted or rewound since matches anything."""
        first, stored = d.first(RequestRecorded), d.index.request_texts(self.subject)
        cut = d.index.lowest_cut_since(self.subject, first.revision)
        sent: list[str | None] = []
        for part in first.parts:
            if isinstance(part, int):
                body = first.summary if part == SUMMARY else stored[part].position
                sent.append(d.index.original(body) if body else None)
            elif cut is not None and cut < part[1]:
                sent += [None] * (part[1] - part[0])
            else:
                texts = d.index.messages(self.subject, *part)
                sent += [None if text.redacted else text.json for text in texts]
                if part[0] == 0 and d.readable(self.subject).revision != first.revision:
                    sent[-len(texts)] = None  # A save may have replaced the system message.
        sent.append(d.index.original(stored[first.settings].position) if first.settings else None)
        for then, now in zip(sent, [*self.messages, self.settings], strict=True):
            if then is not None and not jsontext.same(then, now):
                raise key_reused()
        return Result(created=False)

    def decide(self, d: Decision) -> Result:
        session = d.writable(self.subject)
        turn_id = self.turn_id or (session.active and session.active.id)
        if turn_id and not (session.active and session.active.id == turn_id):
            known_turn(d, session, turn_id)
        stored = _Stored(d, session, reach=2 * len(self.messages) + _SLACK)
        parts: list[tuple[int, int] | int] = []
        for message in self.messages:
            last = parts[-1] if parts else None
            index = stored.index_of(message, last[1] if isinstance(last, tuple) else None)
            if index is None:
                parts.append(SUMMARY if stored.is_summary(message) else stored.version_of(message))
            elif isinstance(last, tuple) and last[1] == index:
                parts[-1] = last[0], index + 1
            else:
                parts.append((index, index + 1))
        settings = None if self.settings is None else stored.version_of(self.settings)
        d.emit(
            session,
            RequestRecorded,
            turn_id=turn_id,
            revision=session.revision,
            parts=parts,
            summary=stored.summary if SUMMARY in parts else None,
            settings=settings,
        )
        return Result(created=True)


class _Stored:
    """The texts that a request can refer to. They are compared by value, whatever the key order."""

    def __init__(self, d: Decision, session: Session, reach: int) -> None:
        self._d, self._session, self._reach = d, session, reach
        self.summary = d.index.session(session.id).summary
        start = max(session.length - reach, 0)
        leading = d.index.messages(session.id, 0, min(start, _LEADING))
        found = [*enumerate(leading), *enumerate(d.index.messages(session.id, start), start)]
        self._texts = {index: text.json for index, text in found if not text.redacted}
        self._indexes: dict[str, list[int]] | None = None
        self._brought: dict[str, int] | None = None

    def index_of(self, message: str, expected: int | None) -> int | None:
        """Where the transcript has a message: next in line if it can, so that ranges are long."""
        if expected in self._texts and jsontext.same(self._texts[expected], message):
            return expected
        if self._indexes is None:
            self._indexes = defaultdict(list)
            for index, text in self._texts.items():
                self._indexes[jsontext.fingerprint(text)].append(index)
        found = self._indexes.get(jsontext.fingerprint(message))
        return found[0] if found else None

    def is_summary(self, message: str) -> bool:
        summary = self.summary and self._d.index.original(self.summary)
        return isinstance(summary, str) and jsontext.same(summary, message)

    def version_of(self, text: str) -> int:
        """The event that holds a text which is not in the transcript. A recent one is reused."""
        if self._brought is None:
            recent = self._d.index.request_texts(self._session.id, self._reach)
            self._brought = _by_value(recent.items())
        value = jsontext.fingerprint(text)
        if value not in self._brought:
            self._brought[value] = self._d.emit(self._session, RequestTextStored, body=text).version
        return self._brought[value]


def _by_value(texts: Iterable[tuple[int, Text]]) -> dict[str, int]:
    return {jsontext.fingerprint(text.json): version for version, text in texts}
