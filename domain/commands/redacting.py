"""Erasing one message in place, with every copy and digest of it."""

from collections.abc import Iterator
from typing import Any

from turnlog.domain import dialects
from turnlog.domain.aggregates.conversation_copy import ConversationCopy
from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import (
    MessagePlaced,
    MessageRedacted,
    StateSet,
    TextErased,
)
from turnlog.domain.commands import drafts
from turnlog.domain.commands.annotating import known_entry
from turnlog.domain.commands.deleting import Erased, erase, require_no_hold
from turnlog.domain.commands.scrubbing import digests_of, replace_bodies, rewritten
from turnlog.domain.deciding.decision import Command, Decision
from turnlog.domain.deciding.index import KnownCopy
from turnlog.domain.deciding.retention import Overlap
from turnlog.domain.errors import Deleted, InvalidInput
from turnlog.domain.values import jsontext
from turnlog.domain.values.messages import Message
from turnlog.domain.values.secrets import Scrubber
from turnlog.domain.values.states import CopyKind

_SHORTEST_QUOTE = 4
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
        require_no_hold(d, reach.sessions.values())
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
        replace_bodies(d, reach.frameworks_copies(), reach.keepers)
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
    bind a digest of it. Stamps digest it too, and a recorded request may quote it.

    A purged input can no longer be compared. The search goes on through it only along retries
    that recorded that they ask the same again.
    """

    def __init__(self, d: Decision, body: int, text: str) -> None:
        self._d, self._text = d, text
        self.messages = {body}
        self.digests: set[int] = set()
        self.requests: set[int] = set()
        self.sessions: dict[str, Session] = {}
        self._purged_inputs: set[int] = set()
        self.keepers: dict[int, Session] = {}  # Of the values that frameworks keep as state.
        self._scrubber = Scrubber(quotes, dialects.REDACTED) if (quotes := _quotes(text)) else None
        waiting = [self._first_asked(body)]
        while waiting:
            waiting += self._visit(d.get(Session, waiting.pop()))

    def frameworks_copies(self) -> dict[int, tuple[str, str]]:
        """The saved runs and checkpoints that quote the message, as they are to read now."""
        return rewritten(self._d.index, self._scrubber, self.keepers) if self._scrubber else {}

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

    def _first_asked(self, body: int) -> str:
        """Follow regenerations back to the session in which this message was first given.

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
                self._purged_inputs.add(replaced)
            elif jsontext.same(text, self._text) and not self._was_redacted_apart(last, {replaced}):
                self.messages.add(last := replaced)
            else:
                break
            body, session_id = replaced, d.index.brought_by(replaced)
        return session_id

    def _visit(self, session: Session) -> Iterator[str]:
        """Take in one session that has the message, and yield its copies that have it too."""
        d = self._d
        self.sessions[session.id] = session
        self.digests.update(digests_of(d.index, session.id))
        quoting = [session.id]
        for session_id in quoting:  # It grows as it is walked.
            quoting += d.index.children(session_id)
            self._find_quotes(d.get(Session, session_id))
        overlap = Overlap(self.messages | self._purged_inputs)
        for copy in d.index.copies_of(session.id):
            inherited = overlap.add(d.index.inheritance(copy.id))
            if self._repeats_it(copy, inherited) or inherited:
                yield copy.id

    def _find_quotes(self, session: Session) -> None:
        index, scrubber = self._d.index, self._scrubber
        for text in index.request_texts(session.id).values():
            if jsontext.same(text.json, self._text) or (scrubber and scrubber.finds(text.json)):
                self.requests.add(text.position)
        for body in index.own_bodies(session.id, StateSet):
            event = index.event_at(body)
            if isinstance(event, StateSet) and event.name.startswith(FRAMEWORKS_STATE):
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
            if not (is_bound or (retry.repeats_input and replaced in self._purged_inputs)):
                return False
            if retry.repeats_input and candidates and d.index.text(candidates[0]) is None:
                self._purged_inputs.update(candidates)
                return True
        elif copy.kind is CopyKind.RECOVERY:
            candidates, is_bound = d.index.own_bodies(copy.id, MessagePlaced), inherited
        else:
            return False
        alike = [body for body in candidates if jsontext.same(d.index.text(body), self._text)]
        twins = [body for body in alike if not self._was_redacted_apart(body, self.messages)]
        self.messages.update(twins)
        if twins or is_bound:
            self.digests.add(copy.position)
        return bool(twins) or is_bound

    def _was_redacted_apart(self, body: int, others: set[int]) -> bool:
        """Two messages are not the same one just because they now read as the same marker."""
        redactions = self._d.index.replacements([body])
        return bool(redactions) and others.isdisjoint(redactions[max(redactions)])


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
