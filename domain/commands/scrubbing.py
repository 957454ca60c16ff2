"""Erasing a string from every text of a family."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from pydantic import Field

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.aggregates.conversation_copy import CopyCommitted
from turnlog.domain.aggregates.creation import CreationReserved
from turnlog.domain.aggregates.root import ThoughtAppended
from turnlog.domain.aggregates.session import Session
from turnlog.domain.commands.deleting import Erased, covered_by, erase, require_no_hold
from turnlog.domain.commands.links import linked
from turnlog.domain.deciding.decision import Command, Decision
from turnlog.domain.deciding.index import Index
from turnlog.domain.dialects import structure
from turnlog.domain.values import jsontext
from turnlog.domain.values.secrets import Scrubber
from turnlog.domain.values.unsent import Typed

_MESSAGES = (events.MessagePlaced, events.LeadReplaced, events.TurnQueued)
_KINDS: dict[str, type[Event] | tuple[type[Event], ...]] = {
    "messages": _MESSAGES,
    "summaries": events.TranscriptCompacted,
    "details": (events.SessionCreated, events.SessionUpdated, CreationReserved),
    "notes": events.NotesMerged,
    "thoughts": ThoughtAppended,
    "state": events.StateSet,
    "requests": events.RequestTextStored,
    "reasons": (events.TurnEnded, events.TurnRetracted),
    "usage": events.UsageEvent,
}
_SHAPES: dict[str | None, structure.Shape] = {
    **dict.fromkeys(("messages", "summaries", "requests"), structure.message),
    **dict.fromkeys(("details", "notes"), structure.details),
}
_DIGESTS = (events.TranscriptStamped, events.TurnResumed, CopyCommitted)


class TextRedaction(Erased):
    """`counts` says how many texts of each kind held the string.

    `branches` are the copies outside the family that have text of their own, to check too.
    """

    counts: dict[str, int]
    branches: tuple[str, ...]


class RedactText(Command[TextRedaction]):
    log_wide = True
    is_secret = True

    text: str = Field(repr=False)
    replacement: str
    dry_run: bool = False

    def decide(self, d: Decision) -> TextRedaction:
        if d.earlier:
            return TextRedaction(created=False, counts={}, branches=())
        named = d.get(Session, self.subject)
        if named.purged or not named.presence.gone:  # A deleted one still has its text.
            d.readable(named.id)
        family = [each for each in covered_by(d, named.family_id) if not each.purged]
        relatives = [d.get(Session, each) for each in _relatives(d.index, family)]
        scrubber = Scrubber([self.text], self.replacement)
        includers = {body: each for each in family for body in _bodies_of(d.index, each)}
        changed = rewritten(d.index, scrubber, includers)
        unsent = {each.id: _unsent(d, scrubber, each) for each in family}
        deltas = {each.id: _deltas(d, scrubber, each) for each in family}
        counts = Counter(kind for kind, _ in changed.values())
        counts += Counter(unsent=sum(unsent.values()), deltas=sum(deltas.values()))
        sharers = [r for r in relatives if not changed.keys().isdisjoint(_bodies_of(d.index, r))]
        if counts:
            require_no_hold(d, [*family, *sharers])
        if counts and not self.dry_run:
            replace_bodies(d, changed, includers)
            _erase_digests(d, named, [*family, *sharers])
        else:
            d.discard()
        branches = [r.id for r in relatives if _is_heir(d.index, r, family) and _speaks(d.index, r)]
        forks = {other for each in family for other in linked(d, each.id)}
        branches += [other for other in forks if not d.index.is_purged(other)]
        return TextRedaction(
            created=bool(d.events), counts=counts, branches=tuple(sorted(set(branches)))
        )


def rewritten(
    index: Index, scrubber: Scrubber, bodies: Iterable[int]
) -> dict[int, tuple[str, str]]:
    """The kind and the new text of each of these bodies that holds what is to be scrubbed."""
    changed = {}
    for text in index.texts(sorted(bodies)):
        if scrubber.json(text.json, _all_text):
            event = index.event_at(text.position)
            kind = next((kind for kind, types in _KINDS.items() if isinstance(event, types)), None)
            shape = _SHAPES.get(kind, structure.data)
            if isinstance(event, events.StateSet):
                shape = structure.of_state(event.name)
            if kind and (after := scrubber.json(text.json, shape)):
                changed[text.position] = kind, after
    return changed


def _all_text(*_: object) -> structure.Shape:
    return _all_text


def replace_bodies(
    d: Decision, changed: Mapping[int, tuple[str, str]], includers: Mapping[int, Session]
) -> None:
    """A replacement goes where its body came from if it can, so that it lasts as long as that."""
    erased = set[int]()  # Messages that were redacted as one share their replacement.
    for body, (_, text) in changed.items():
        event, keeper = d.index.event_at(body), includers[body]
        if isinstance(event, events.SessionEvent) and not d.index.is_purged(event.subject):
            keeper = d.get(Session, event.subject)
        blanked = d.index.unerased(sorted({body, *d.index.replacements([body])} - erased))
        erased.update(blanked)
        d.emit(keeper, events.MessageRedacted, positions=blanked, messages=[body], body=text)


def digests_of(index: Index, session_id: str) -> list[int]:
    kinds = events.TranscriptStamped, events.TurnResumed
    return [body for kind in kinds for body in index.own_bodies(session_id, kind)]


def _bodies_of(index: Index, session: Session) -> set[int]:
    found = {*index.own_bodies(session.id), *filter(None, [index.session(session.id).details])}
    found.add(index.family(session.family_id).details)
    if session.copied:
        began = index.inheritance(session.id)
        found.update(began.messages[: began.length], began.others)
    return found | {body for _, body in index.annotations(found)}


def _relatives(index: Index, family: list[Session]) -> Iterator[str]:
    """The unpurged sessions that any chain of copies links with the family."""
    waiting = [each.id for each in family]
    seen = set(waiting)
    while waiting:
        session_id = waiting.pop()
        source = index.copy(session_id)
        linked = {copy.id for copy in index.copies_of(session_id)}
        for each in sorted(linked.union([source.source_id] if source else []) - seen):
            seen.add(each)
            waiting.append(each)
            if not index.is_purged(each):
                yield each


def _is_heir(index: Index, session: Session, family: list[Session]) -> bool:
    ids, copy = {each.id for each in family}, index.copy(session.id)
    while copy and copy.source_id not in ids:
        copy = index.copy(copy.source_id)
    return copy is not None


def _speaks(index: Index, session: Session) -> bool:
    return any(not isinstance(index.event_at(b), _DIGESTS) for b in index.own_bodies(session.id))


def _unsent(d: Decision, scrubber: Scrubber, session: Session) -> int:
    """Scrub what a person has typed, and say how many texts changed."""
    unsent, changed = d.unsent(session.id), []

    def scrubbed(typed: Typed) -> Typed:
        if after := typed.content and scrubber.json(typed.content, structure.data):
            changed.append(typed)
            return typed._replace(content=after)
        return typed

    after = unsent._replace(
        current=scrubbed(unsent.current),
        sending=unsent.sending and scrubbed(unsent.sending),
        conflicts={name: scrubbed(typed) for name, typed in unsent.conflicts.items()},
        saves=(),  # These two are digests of what was typed.
        receipts=(),
    )
    if after != unsent:
        d.inputs[session.id] = after
    return len(changed)


def _deltas(d: Decision, scrubber: Scrubber, session: Session) -> int:
    """Scrub each turn's deltas, and say how many changed."""
    before = len(d.deltas)
    for _, of_turn in groupby(sorted(d.index.deltas(session.id).items()), lambda each: each[0][1]):
        deltas = dict(of_turn)
        said = {key: jsontext.decode(each.json) for key, each in deltas.items()}
        texts = {key: each for key, each in said.items() if isinstance(each, str)}
        for key, text in zip(texts, scrubber.pieces(list(texts.values())), strict=True):
            if text != texts[key]:
                d.deltas[key] = deltas[key]._replace(json=jsontext.encode(text))
        for key in said.keys() - texts.keys():
            if after := scrubber.json(deltas[key].json, structure.message):
                d.deltas[key] = deltas[key]._replace(json=after)
    return len(d.deltas) - before


def _erase_digests(d: Decision, named: Session, sessions: list[Session]) -> None:
    """A digest would confirm a guess. This always emits, so that the files are scrubbed."""
    digests = [body for each in sessions for body in digests_of(d.index, each.id)]
    copies = filter(None, (d.index.copy(each.id) for each in sessions if each.copied))
    erase(d, named, d.index.unerased([*digests, *(copy.position for copy in copies)]))
    for each in sessions:
        d.forget_digests(each.id)
    for session_id in sorted({named.id, *d.sessions_written_beside_events()}):
        d.emit(d.get(Session, session_id), events.TextErased, positions=())
