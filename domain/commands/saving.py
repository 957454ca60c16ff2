"""Saving and stamping a whole transcript, and the recovery branches that this can leave."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from turnlog.domain import dialects
from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.conversation_copy import ConversationCopy, CopyCommitted, CopyKept
from turnlog.domain.aggregates.session import Session
from turnlog.domain.commands.copying import commit_copy
from turnlog.domain.commands.deleting import delete
from turnlog.domain.commands.sessions import require_unused
from turnlog.domain.commands.transcript_edit import TranscriptEdit, size_of
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.index import Text
from turnlog.domain.deciding.keys import Effect, key_reused
from turnlog.domain.errors import Conflict, NotFound
from turnlog.domain.values import jsontext
from turnlog.domain.values.baselines import (
    Baseline,
    SaveOutcome,
    Stamp,
    Verdict,
    digest_of,
    judge_save,
)
from turnlog.domain.values.frozen import Verbatim
from turnlog.domain.values.ids import derive_id
from turnlog.domain.values.messages import Message, Role
from turnlog.domain.values.states import CopyKind


class Saved(Result):
    """`baseline` is what to pass to the next save.

    After `stale` or `diverged` it is the caller's own, unchanged: a writer owns nothing that it
    has not read. `branch_id` names the recovery branch that holds a diverged transcript.
    """

    outcome: SaveOutcome
    baseline: Baseline | None
    branch_id: str | None = None


class Stamped(Result):
    revision: int


class SaveTranscript(Command[Saved]):
    messages: Verbatim[list[Message]]
    baseline: Baseline | None = None
    rewrite: bool = False
    writer: str | None = None

    @property
    def size(self) -> tuple[int, int]:
        return size_of(self.messages)

    def decide(self, d: Decision) -> Saved:
        session = d.writable(self.subject)
        if d.earlier:
            return self._repeat(d)
        stored = d.index.messages(session.id)
        digest = digest_of(message.json for message in stored)
        is_rewrite = self.rewrite and self.baseline is not None and self.baseline.digest == digest
        as_saved = self._as_redacted(stored, is_rewrite=is_rewrite)
        as_saved._require_in_place(stored)
        held = _differing(self.messages, (message.text for message in as_saved.messages))
        return as_saved._save(d, session, stored, digest, held)

    def _as_redacted(self, stored: list[Text], *, is_rewrite: bool = False) -> Self:
        """A writer may still hold a message that was redacted since. It is not stored again.

        Nothing is left to compare it with, so it is known by its place and role. Where a rewrite
        changes what is around it too, it may as well be a new message, so the save is refused.
        """
        messages, is_alike = list(self.messages), True
        for n, (kept, offered) in enumerate(zip(stored, self.messages, strict=False)):
            if kept.redacted and (replacement := Message.stored(kept.json)).role is offered.role:
                if not is_rewrite or (is_alike and self._goes_on_alike(stored, n + 1)):
                    messages[n] = replacement
                elif self._may_be_it(stored, n):
                    raise _may_be_redacted(n)
            elif not jsontext.same(kept.json, offered.text):
                if n and not is_rewrite:
                    break
                is_alike = is_alike and not n and offered.role is Role.SYSTEM
        return self.model_copy(update={"messages": messages})

    def _require_in_place(self, stored: list[Text]) -> None:
        """A writer that holds a redacted message, and has moved it, can add nothing new."""
        held = set(self.baseline.redacted if self.baseline else ())
        if self.rewrite and self.baseline:
            read = stored[: self.baseline.length]
            if digest_of(each.json for each in read) != self.baseline.digest:
                held.update(n for n, each in enumerate(read) if each.redacted)
        pairs = enumerate(zip(stored, self.messages, strict=False)) if held else ()
        if held - {n for n, (kept, new) in pairs if jsontext.same(kept.json, new.text)}:
            known = {jsontext.fingerprint(each.json) for each in stored}
            for n, message in enumerate(self.messages):
                if jsontext.fingerprint(message.text) not in known:
                    raise _may_be_redacted(n)

    def _may_be_it(self, stored: list[Text], n: int) -> bool:
        """Whether `messages[n]` is not stored, and the next role, if any, still follows."""
        follows = [message.role for message in self.messages[n + 1 : n + 2]]
        if any([Message.stored(each.json).role] != follows for each in stored[n + 1 : n + 2]):
            return False
        return not any(jsontext.same(each.json, self.messages[n].text) for each in stored)

    def _goes_on_alike(self, stored: list[Text], start: int) -> bool:
        """Whether the next stored message that was not redacted, if any, is offered in place."""
        for n in range(start, len(stored)):
            if not stored[n].redacted:
                offered = self.messages[n : n + 1]
                return any(jsontext.same(stored[n].json, each.text) for each in offered)
        return True

    def _save(
        self, d: Decision, session: Session, stored: list[Text], digest: str, held: tuple[int, ...]
    ) -> Saved:
        texts = [message.json for message in stored]
        verdict = judge_save(
            texts,
            [message.text for message in self.messages],
            _stamp(d, session, digest),
            self.baseline,
            stored_digest=digest,
            rewrite=self.rewrite,
        )
        match verdict.outcome:
            case SaveOutcome.STALE:
                return Saved(created=False, outcome=verdict.outcome, baseline=self.baseline)
            case SaveOutcome.DIVERGED:
                return self._diverged(self._branch(d, session, verdict), created=bool(d.events))
            case SaveOutcome.HEALED:
                session = _leave_stamp(d, session, self.writer, digest)
            case SaveOutcome.APPENDED | SaveOutcome.REWRITTEN:
                before = session
                session = self._write(TranscriptEdit.of(d, before, self.writer), verdict, stored)
                if self._keeps_user_messages(texts, verdict.shared):
                    _keep_reviewed(d, before, session)
                texts[verdict.shared :] = [m.text for m in self.messages[verdict.shared :]]
                if verdict.new_system_message:
                    texts[0] = self.messages[0].text
                digest = digest_of(texts)
        baseline = Baseline(
            revision=session.revision, digest=digest, length=session.length, redacted=held
        )
        return Saved(created=bool(d.events), outcome=verdict.outcome, baseline=baseline)

    def _write(self, edit: TranscriptEdit, verdict: Verdict, stored: list[Text]) -> Session:
        """Store the difference. A dropped message that comes again points at its old body."""
        if verdict.shared < edit.session.length:
            edit.cut(verdict.shared)
        if verdict.new_system_message and verdict.shared:
            edit.replace_system_message(self.messages[0])
        bodies = {message.json: message.position for message in stored[verdict.shared :]}
        edit.group(
            replace(m, shared=bodies.pop(m.text, None)) for m in self.messages[verdict.shared :]
        )
        return edit.session

    def _keeps_user_messages(self, stored: list[str], shared: int) -> bool:
        dropped = map(Message.stored, stored[shared:])
        return _user_fingerprints(dropped) == _user_fingerprints(self.messages[shared:])

    def _binding(self) -> str:
        digest = digest_of(jsontext.fingerprint(message.text) for message in self.messages)
        return jsontext.encode({"digest": digest})

    def _branch(self, d: Decision, source: Session, verdict: Verdict) -> str:
        binding = self._binding()
        branches = [c for c in d.index.copies_of(source.id) if c.kind is CopyKind.RECOVERY]
        for branch in branches:
            if d.index.text(branch.position) == binding and self._is_still_in(d, branch.id):
                return branch.id
        target_id = derive_id("recovered", source.id, len(branches))
        require_unused(d.get(Session, target_id))
        if source.active:  # A running turn stays the source's alone.
            verdict = verdict._replace(shared=min(verdict.shared, source.active.start))
        target = commit_copy(d, CopyKind.RECOVERY, source, target_id, verdict.shared, body=binding)
        self._write(TranscriptEdit.of(d, target, self.writer), verdict, [])
        return target_id

    def _is_still_in(self, d: Decision, branch_id: str) -> bool:
        """Whether a branch starts with these messages, whatever was done to it since."""
        branch = d.get(Session, branch_id)
        if branch.presence.gone or branch.length < len(self.messages):
            return False
        pairs = zip(d.index.messages(branch_id), self.messages, strict=False)
        return all(jsontext.same(stored.json, offered.text) for stored, offered in pairs)

    def _diverged(self, branch_id: str, *, created: bool) -> Saved:
        outcome = SaveOutcome.DIVERGED
        return Saved(created=created, outcome=outcome, baseline=self.baseline, branch_id=branch_id)

    def _repeat(self, d: Decision) -> Saved:
        """The first answer, once the messages are checked against what the first save left.

        Its effects depended on what was stored then, so it cannot state them beforehand.
        """
        for event in d.earlier:
            if isinstance(event, CopyCommitted) and event.kind is CopyKind.RECOVERY:
                if d.get(Session, event.subject).purged:
                    raise Conflict(
                        f"The save with this key went to the branch {event.subject!r}, which was "
                        "purged. Use a new key to save these messages again."
                    )
                as_saved = self._as_redacted(d.index.messages(self.subject))
                if event.body in (None, self._binding(), as_saved._binding()):
                    return self._diverged(event.subject, created=False)
        first = _earlier_save(d, self.subject)
        texts = [first.text_for(n, message) for n, message in enumerate(self.messages)]
        digest = digest_of(texts)
        if first.length not in (None, len(texts)) or first.digest not in (None, digest):
            raise key_reused()
        held = tuple(n for n in _differing(self.messages, texts) if n in first.replacements)
        baseline = Baseline(
            revision=first.revision, digest=digest, length=len(texts), redacted=held
        )
        return Saved(created=False, outcome=first.outcome, baseline=baseline)


class StampTranscript(Command[Stamped]):
    emits = (events.TranscriptStamped,)

    writer: str
    digest: str | None = None

    def effects(self) -> list[Effect]:
        stamped = events.TranscriptStamped
        return [Effect(stamped, {"writer": self.writer}, jsontext.encode(self.digest))]

    def repeat(self, d: Decision) -> Stamped:
        return Stamped(created=False, revision=d.first(events.TranscriptStamped).revision)

    def decide(self, d: Decision) -> Stamped:
        session = d.writable(self.subject)
        session = _leave_stamp(d, session, self.writer, self.digest)
        return Stamped(created=True, revision=session.revision)


class SettleBranch(Command[Result]):
    """Keep a recovery branch as a conversation of its own, or discard it."""

    keep: bool

    def decide(self, d: Decision) -> Result:
        d.get(Session, self.subject)
        copy = d.get(ConversationCopy, self.subject)
        if copy.kind is not CopyKind.RECOVERY:
            raise NotFound(f"There is no recovery branch {self.subject!r}. See `read.recovery`.")
        if self.keep:
            d.writable(self.subject)
            if not copy.kept:
                d.emit(copy, CopyKept)
        elif copy.kept:
            raise Conflict(f"The branch {self.subject!r} was kept. Call `delete` to remove it.")
        else:
            delete(d, self.subject, force=False)
        return Result(created=bool(d.events))


@dataclass
class _EarlierSave:
    """What can still be known of the transcript that a save left. `texts` are by index.

    A text that was redacted is None, and is in `replacements` if the transcript still has it.
    """

    outcome: SaveOutcome = SaveOutcome.APPENDED
    revision: int = 0
    length: int | None = None
    digest: str | None = None
    texts: dict[int, str | None] = field(default_factory=dict)
    replacements: dict[int, str] = field(default_factory=dict)

    def text_for(self, index: int, offered: Message) -> str:
        """How a repeat's message reads in the log. One that was redacted matches anything."""
        text = self.texts.get(index, offered.text)
        if text is None:
            marker = dialects.redacted(jsontext.decode(offered.text))
            return self.replacements.get(index) or jsontext.encode(marker)
        if not jsontext.same(text, offered.text):
            raise key_reused()
        return text


def _may_be_redacted(index: int) -> Conflict:
    return Conflict(
        f"messages[{index}] may be a message that was redacted. Read the transcript and its "
        "baseline again before you save."
    )


def _differing(messages: list[Message], texts: Iterable[str]) -> tuple[int, ...]:
    pairs = enumerate(zip(messages, texts, strict=True))
    return tuple(n for n, (message, text) in pairs if not jsontext.same(message.text, text))


def _earlier_save(d: Decision, session_id: str) -> _EarlierSave:
    save = _EarlierSave()
    for event in d.earlier:
        match event:
            case events.TranscriptStamped():
                save.outcome = SaveOutcome.HEALED
                save.digest = jsontext.decode(event.body or "null")
            case events.TranscriptRewound():
                save.outcome, save.length = SaveOutcome.REWRITTEN, event.length
            case events.LeadReplaced():
                save.texts[0] = event.body
            case events.MessageAppended() | events.TurnInferred():
                save.texts[event.index] = event.body
                save.length = event.index + 1
            case _:
                raise key_reused()
        save.revision = event.revision
    stored, session = d.index.messages(session_id), d.get(Session, session_id)
    untouched = session.revision == save.revision
    for n, kept in enumerate(stored[: d.index.lowest_cut_since(session_id, save.revision)]):
        if n > 0 or untouched or _led_already(d, session_id, kept, save.revision):
            save.texts.setdefault(n, None if kept.redacted else kept.json)
            if kept.redacted:
                save.replacements[n] = kept.json
    if untouched:
        save.length = session.length
    return save


def _led_already(d: Decision, session_id: str, first: Text, revision: int) -> bool:
    """Whether a first message is known to be the one that a revision had.

    A later save may have replaced a system message. Only a redacted one is worth looking up:
    for any other, the repeat's own text is what was saved.
    """
    if Message.stored(first.json).role is not Role.SYSTEM:
        return True
    return first.redacted and d.index.leading_since(session_id, first.position) <= revision


def _keep_reviewed(d: Decision, before: Session, after: Session) -> None:
    """Let what happened between two states of a session be no reason to review its input."""
    activity = after.user_activity - before.user_activity
    if activity and (unsent := d.unsent(before.id)).version:
        d.inputs[before.id] = unsent.past(activity)


def _user_fingerprints(messages: Iterable[Message]) -> list[str]:
    return [jsontext.fingerprint(message.text) for message in messages if message.role is Role.USER]


def _stamp(d: Decision, session: Session, stored_digest: str) -> Stamp | None:
    """The last stamp. One left by a change to the messages has, by definition, their digest."""
    if session.revision == 0:
        return None
    position = d.index.session(session.id).stamp
    if position is None:
        return Stamp(session.revision, stored_digest)
    return Stamp(session.revision, jsontext.decode(d.index.text(position) or "null"))


def _leave_stamp(d: Decision, session: Session, writer: str | None, digest: str | None) -> Session:
    return d.emit(
        session,
        events.TranscriptStamped,
        revision=session.revision + 1,
        writer=writer,
        body=jsontext.encode(digest),
    )
