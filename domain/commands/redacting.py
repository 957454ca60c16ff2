"""Erasing one message in place, with every copy and digest of it."""

from collections.abc import Iterable, Iterator
from typing import Any

from turnlog.domain import dialects
from turnlog.domain.aggregates.conversation_copy import ConversationCopy
from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import (
    MessageAppended,
    MessagePlaced,
    MessageRedacted,
    TextErased,
    TurnInferred,
)
from turnlog.domain.commands import drafts
from turnlog.domain.commands.annotating import known_entry
from turnlog.domain.commands.deleting import Erased, erase, require_no_hold
from turnlog.domain.commands.derived_copies import DerivedCopies
from turnlog.domain.commands.links import LINK, linked, state_names
from turnlog.domain.commands.scrubbing import digests_of, replace_bodies, rewritten
from turnlog.domain.deciding.decision import Command, Decision
from turnlog.domain.deciding.index import KnownCopy
from turnlog.domain.deciding.retention import Overlap
from turnlog.domain.dialects.fields import as_object, string
from turnlog.domain.errors import Deleted, InvalidInput
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.messages import Message
from turnlog.domain.values.secrets import Scrubber
from turnlog.domain.values.states import CopyKind

_SHORTEST_QUOTE = 4
_PYDANTIC_AI = "pydantic_ai"  # The name of its record, in a session's state.
FRAMEWORKS_STATE = ("openai_agents/", "langgraph/", "adk/", "pydantic_ai/", "claude_agent")


class Redaction(Erased):
    """`summaries` covered the message and may quote it. Each is a session id and an entry id."""

    summaries: tuple[tuple[str, int], ...]


class Redact(Command[Redaction]):
    entry_id: int
    replacement: Message | None = None

    def decide(self, d: Decision) -> Redaction:
        session = d.get(Session, self.subject)
        if session.purged or not session.presence.gone:  # A deleted one still has its text.
            d.readable(session.id)
        entry = known_entry(d, session.id, self.entry_id)
        text = d.index.text(entry.body)
        if text is None:
            raise Deleted(f"Entry {self.entry_id} was erased. Nothing is left to redact.")
        reach = _Reach(d, entry.body, text)
        covering = tuple(
            (sharer.id, summary.position)
            for sharer in reach.sessions.values()
            if entry.place is not None and not sharer.purged
            for summary in d.index.summaries(sharer.id)
            if summary.covers > entry.place and summary.position > entry.body
        )
        for event in d.earlier:  # A later redaction may have replaced what this one left.
            if isinstance(event, MessageRedacted) and entry.body in event.messages:
                if event.body is None:
                    return Redaction(created=False, summaries=covering)
        was_redacted = d.index.original(entry.body) is None
        replacement = self._replacement(text)
        if was_redacted and jsontext.same(text, replacement):
            return Redaction(created=False, summaries=covering)
        copies = reach.frameworks_copies()
        require_no_hold(d, [*reach.sessions.values(), *map(reach.keepers.__getitem__, copies)])
        annotations = [body for _, body in d.index.annotations(reach.messages)]
        # An earlier replacement is what is replaced now. Notes may quote the message, and go.
        messages = d.index.unerased([*reach.messages, *d.index.replacements(reach.messages)])
        d.emit(
            session,
            MessageRedacted,
            positions=messages,
            messages=sorted(reach.messages),
            body=replacement,
        )
        quoting = {*annotations, *reach.digests, *reach.requests} - set(messages)
        erase(d, session, d.index.unerased(quoting))
        replace_bodies(d, copies, reach.keepers)
        reach.clear_what_is_not_history()
        for session_id in sorted(d.sessions_written_beside_events() - {session.id}):
            d.emit(d.get(Session, session_id), TextErased, positions=())  # Its keys go too.
        return Redaction(created=True, summaries=covering)

    def _replacement(self, text: str) -> str:
        if self.replacement is None:
            return jsontext.encode(dialects.redacted(jsontext.decode(text)))
        old, new = Message.stored(text), self.replacement
        if (old.role, old.calls, old.answers) != (new.role, new.calls, new.answers):
            raise InvalidInput(
                "replacement must have the message's role, and make and answer the same tool "
                "calls. Leave it out to get a marker that does."
            )
        return new.text


class _Reach:
    """Everywhere that a message has got to.

    Copies share its body. A regeneration and a recovery branch store the same text again, and
    bind a digest of it. So does a fork in mid-turn, with the start of that turn. Stamps digest it
    too, and a recorded request may quote it.

    A purged message can no longer be compared. The search goes on through it along recovery
    branches, and along retries that recorded that they ask the same again.
    """

    def __init__(self, d: Decision, body: int, text: str) -> None:
        self._d, self._text, self._source_time = d, text, d.index.source_time(body)
        self.messages = {body}
        self.digests: set[int] = set()
        self.requests: set[int] = set()
        self.sessions: dict[str, Session] = {}
        self._purged: set[int] = set()
        self.keepers: dict[int, Session] = {}  # Of the values that frameworks keep as state.
        self._scrubber = Scrubber(quotes, dialects.REDACTED) if (quotes := _quotes(text)) else None
        message = jsontext.decode(text)
        self._has_id = "type" in message and bool(message.get("id"))
        self._entry_id = _entry_id(message, body)
        self._may_repeat = self._has_id or "entry" in message
        self._together = set[int]().union(*d.index.replacements([body]).values())
        waiting = self._origins(body)
        while waiting:
            if (session_id := waiting.pop()) not in self.sessions:
                waiting += self._visit(d.get(Session, session_id))

    def frameworks_copies(self) -> dict[int, tuple[str, str]]:
        """The saved runs and checkpoints that quote the message, as they are to read now."""
        d, scrubber, message = self._d, self._scrubber, jsontext.decode(self._text)
        copies = rewritten(d.index, scrubber, self.keepers) if scrubber else {}
        derived = DerivedCopies(d, copies, self.keepers)
        for session in (each for each in self.sessions.values() if not each.purged):
            derived.of_output(session, self.messages, message)
            derived.of_import(session, message, scrubber)
        return copies

    def clear_what_is_not_history(self) -> None:
        """Remove the digests of what was typed, and the deltas that messages have replaced."""
        d = self._d
        for session in self.sessions.values():
            d.forget_digests(session.id)
            unsent = d.unsent(session.id)
            if unsent.saves or unsent.receipts:
                d.inputs[session.id] = unsent._replace(saves=(), receipts=())
            for key, delta in d.index.deltas(session.id).items():
                is_live = session.active is not None and session.active.id == key[1]
                if not (is_live and delta.version >= session.replied):
                    d.deltas[key] = delta._replace(json='""')

    def _origins(self, body: int) -> list[str]:
        """The sessions that stored it, as far as its sources lead. The oldest comes last."""
        index, origins, searched = self._d.index, dict[str, int](), set[str]()
        found = [body, *self._take(self._in_forks(body))]
        for each in found:  # It grows as it is walked.
            first = self._first_asked(each)
            session_id = index.brought_by(first)
            origins[session_id], copy = first, index.copy(session_id)
            if copy and copy.kind is CopyKind.RECOVERY and session_id not in searched:
                searched.add(session_id)
                for twin in self._take(self._beside(copy, searched)):
                    found += [twin, *self._take(self._in_forks(twin))]
        return sorted(origins, key=origins.__getitem__, reverse=True)

    def _take(self, candidates: Iterable[int]) -> list[int]:
        """Note and return those that are this message, or that were purged and may have been."""
        taken = []
        for body in sorted(set(candidates) - self.messages - self._purged):
            if (text := self._d.index.text(body)) is None:
                self._purged.add(body)
            elif self._is_it(body, text):
                self.messages.add(body)
            else:
                continue
            taken.append(body)
        return taken

    def _beside(self, branch: KnownCopy, searched: set[str]) -> set[int]:
        """What a recovery branch's source and siblings have, and it did not inherit."""
        index, source_id = self._d.index, branch.source_id
        siblings = [c.id for c in index.copies_of(source_id) if c.kind is CopyKind.RECOVERY]
        searched.update(siblings)
        holders = source_id, *siblings
        found = {body for each in holders for body in index.own_bodies(each, MessagePlaced)}
        if index.copy(source_id):
            began = index.inheritance(source_id)
            found.update(began.messages[: began.length])
        began = index.inheritance(branch.id)
        return found.difference(began.messages[: began.length])

    def _in_forks(self, body: int) -> Iterator[int]:
        """What stands in a message's place in each fork of its turn, and in the turn they left."""
        d, message = self._d, self._d.index.event_at(body)
        if not (isinstance(message, MessageAppended) and message.turn_id):
            return
        session_id, turn_id = message.subject, message.turn_id
        while self._forked_turn(session_id) == turn_id:
            fork = d.get(ConversationCopy, session_id)
            assert fork.replaced_input and fork.turn_id
            session_id, turn_id = d.index.brought_by(fork.replaced_input), fork.turn_id
        turns = [(session_id, turn_id)]
        for session_id, turn_id in turns:  # It grows as it is walked.
            for copy in d.index.copies_of(session_id):
                is_of_turn = d.get(ConversationCopy, copy.id).turn_id == turn_id
                if is_of_turn and (forked := self._forked_turn(copy.id)):
                    turns.append((copy.id, forked))
        for session_id, turn_id in turns if turns[1:] else ():
            for own in d.index.own_bodies(session_id, MessageAppended):
                event = d.index.event_at(own)
                if isinstance(event, MessageAppended) and event.turn_id == turn_id:
                    yield from [own] if event.index == message.index else ()

    def _forked_turn(self, session_id: str) -> str | None:
        """A retry's first turn, if it asks the same again and was recorded, not run."""
        d = self._d
        retry = d.get(ConversationCopy, session_id)
        if retry.replaced_input and retry.repeats_input is not False:
            for first in d.index.own_bodies(session_id, MessagePlaced)[:1]:
                if isinstance(opened := d.index.event_at(first), TurnInferred):
                    return opened.turn_id
        return None

    def _first_asked(self, body: int) -> int:
        """Follow regenerations back to the body in which this message was first given.

        A retry binds only its first input. A later message with the same text is another one.
        """
        d = self._d
        session_id, last = d.index.brought_by(body), body
        while (copy := d.index.copy(session_id)) and copy.kind is not CopyKind.BRANCH:
            is_retry = copy.kind is CopyKind.RETRY
            if is_retry and d.index.own_bodies(copy.id, MessagePlaced)[:1] != [body]:
                break
            self.digests.add(copy.position)
            retry = d.get(ConversationCopy, copy.id)
            if not (replaced := retry.replaced_input) or retry.repeats_input is False:
                break
            text = d.index.text(replaced)
            if (text is None or body != last) and not retry.repeats_input:
                break
            if text is None:
                self._purged.add(replaced)
            elif jsontext.same(text, self._text) and not self._was_redacted_apart(last, {replaced}):
                self.messages.add(last := replaced)
            else:
                break
            body, session_id = replaced, d.index.brought_by(replaced)
        return body

    def _visit(self, session: Session) -> Iterator[str]:
        """Take in one session that has the message, and yield its copies that have it too."""
        d = self._d
        self.sessions[session.id] = session
        self.digests.update(digests_of(d.index, session.id))
        quoting = [session.id]
        for session_id in quoting:  # It grows as it is walked.
            quoting += d.index.children(session_id)
            names = state_names(d.index, session_id)
            self._find_quotes(d.get(Session, session_id), names)
            self._may_repeat |= _PYDANTIC_AI in names.values()
            if self._may_repeat:
                self._repeats(d.index.own_bodies(session_id, MessagePlaced))
            if self._source_time is not None:
                self._find_reimported(session_id)
            if any(name.startswith(LINK) for name in names.values()):
                yield from self._linked_holders(session_id)
        overlap = Overlap(self.messages | self._purged)
        for copy in d.index.copies_of(session.id):
            inherited = overlap.add(d.index.inheritance(copy.id))
            if self._repeats_it(copy, inherited) or inherited:
                yield copy.id

    def _repeats(self, bodies: Iterable[int]) -> list[int]:
        """Note and return those that a framework knows as this message, by its own id."""
        ids = {self._entry_id, *(_entry_id({}, body) for body in self.messages)}
        found = [
            text.position
            for text in self._d.index.texts(list(bodies))
            if text.position in self._together
            or (self._has_id and text.json == self._text)
            or _entry_id(jsontext.decode(text.json), text.position) in ids
        ]
        found = [body for body in found if self._d.index.text(body) is not None]
        self.messages.update(found)
        return found

    def _find_reimported(self, session_id: str) -> None:
        """An import may rewind a message and store it again, with the same time from its source."""
        index = self._d.index
        texts = index.texts(index.own_bodies(session_id, MessagePlaced))
        if same := {text.position for text in texts if text.json == self._text} - self.messages:
            rewound = same - {text.position for text in index.messages(session_id)}
            self._take(body for body in rewound if index.source_time(body) == self._source_time)

    def _linked_holders(self, session_id: str) -> Iterator[str]:
        """The linked sessions that have the message, or that were purged and may lead to it."""
        index, waiting = self._d.index, linked(self._d, session_id)
        for other in waiting:  # It grows as it is walked.
            if other in self.sessions:
                continue
            holders = other, *index.children(other)
            bodies = [body for each in holders for body in index.own_bodies(each, MessagePlaced)]
            if copy := index.copy(other):
                began = index.inheritance(other)
                bodies += began.messages[: began.length]
            found, is_purged = self._repeats(bodies), index.is_purged(other)
            for body in found:
                yield from self._origins(body)
            if found or is_purged:
                yield other
            if copy and is_purged:
                waiting.append(copy.source_id)

    def _find_quotes(self, session: Session, names: dict[int, str]) -> None:
        index, scrubber = self._d.index, self._scrubber
        for text in index.request_texts(session.id).values():
            if jsontext.same(text.json, self._text) or (scrubber and scrubber.finds(text.json)):
                self.requests.add(text.position)
        for body, name in names.items():
            if name.startswith(FRAMEWORKS_STATE):
                self.keepers[body] = session

    def _repeats_it(self, copy: KnownCopy, inherited: bool) -> bool:
        d = self._d
        if copy.kind is CopyKind.RETRY:
            if d.index.text(copy.position) not in (None, drafts.binding(self._text)):
                return False
            candidates = d.index.own_bodies(copy.id, MessagePlaced)[:1]
            retry = d.get(ConversationCopy, copy.id)
            if retry.repeats_input is False:
                return False
            replaced = retry.replaced_input
            is_bound = replaced in self.messages or not self.messages.isdisjoint(candidates)
            if not (is_bound or (retry.repeats_input and replaced in self._purged)):
                return False
            if retry.repeats_input and candidates and d.index.text(candidates[0]) is None:
                self._purged.update(candidates)
                return True
        elif copy.kind is CopyKind.RECOVERY:
            candidates = d.index.own_bodies(copy.id, MessagePlaced)
            is_bound = inherited or d.index.is_purged(copy.id)
        else:
            return False
        self._take(candidates)
        if has_it := is_bound or not self.messages.isdisjoint(candidates):
            self.digests.add(copy.position)
        return has_it

    def _is_it(self, body: int, text: str) -> bool:
        return jsontext.same(text, self._text) and not self._was_redacted_apart(body, self.messages)

    def _was_redacted_apart(self, body: int, others: set[int]) -> bool:
        """Two messages are not the same one just because they now read as the same marker."""
        redactions = self._d.index.replacements([body])
        is_marker = bool(redactions) and dialects.is_marker(jsontext.decode(self._text))
        return is_marker and others.isdisjoint(redactions[max(redactions)])


def _entry_id(message: JsonObject, body: int) -> str:
    """Pydantic AI's id for a message. Its store names a plain one after the log's entry."""
    return string(as_object(message.get("entry")), "id") or f"turnlog-{body}"


def _quotes(text: str) -> set[str]:
    """The strings that a redaction removes from a message."""
    message = jsontext.decode(text)
    removed = set(_strings(message)) - set(_strings(dialects.redacted(message)))
    return {each for each in removed if len(each) >= _SHORTEST_QUOTE}


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
