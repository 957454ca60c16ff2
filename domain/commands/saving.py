"""Saving and stamping a whole transcript, and the recovery branches that this can leave."""

from dataclasses import replace

from turnlog.domain import jsontext
from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.conversation_copy import ConversationCopy, CopyCommitted, CopyKept
from turnlog.domain.aggregates.session import Session
from turnlog.domain.baselines import Baseline, SaveOutcome, Stamp, Verdict, digest_of, judge_save
from turnlog.domain.commands.copying import commit_copy
from turnlog.domain.commands.deleting import delete
from turnlog.domain.commands.placing import Edit
from turnlog.domain.commands.sessions import require_unused
from turnlog.domain.decision import Command, Decision, Result, key_reused
from turnlog.domain.errors import Conflict, NotFound
from turnlog.domain.frozen import Verbatim
from turnlog.domain.ids import derive_id
from turnlog.domain.index import Text
from turnlog.domain.messages import Message
from turnlog.domain.states import CopyKind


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

    def decide(self, d: Decision) -> Saved:
        session = d.writable(self.subject)
        if d.earlier:
            return self._repeat(d)
        stored = d.index.messages(session.id)
        texts = [message.json for message in stored]
        digest = digest_of(texts)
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
                session = self._write(Edit.of(d, session, self.writer), verdict, stored)
                texts[verdict.shared :] = [m.text for m in self.messages[verdict.shared :]]
                if verdict.new_lead:
                    texts[0] = self.messages[0].text
                digest = digest_of(texts)
        baseline = Baseline(revision=session.revision, digest=digest, length=session.length)
        return Saved(created=bool(d.events), outcome=verdict.outcome, baseline=baseline)

    def _write(self, edit: Edit, verdict: Verdict, stored: list[Text]) -> Session:
        """Store the difference. A dropped message that comes again points at its old body."""
        if verdict.shared < edit.session.length:
            edit.cut(verdict.shared)
        if verdict.new_lead and verdict.shared:
            edit.replace_lead(self.messages[0])
        bodies = {message.json: message.position for message in stored[verdict.shared :]}
        edit.group(replace(m, shared=bodies.get(m.text)) for m in self.messages[verdict.shared :])
        return edit.session

    def _branch(self, d: Decision, source: Session, verdict: Verdict) -> str:
        digest = digest_of(jsontext.fingerprint(message.text) for message in self.messages)
        binding = jsontext.encode({"digest": digest})
        branches = [c for c in d.index.copies_of(source.id) if c.kind is CopyKind.RECOVERY]
        for branch in branches:
            if d.index.text(branch.position) == binding:
                if not d.get(Session, branch.id).presence.gone:
                    return branch.id
        target_id = derive_id("recovered", source.id, len(branches))
        require_unused(d.get(Session, target_id))
        if source.active:  # A running turn stays the source's alone.
            verdict = verdict._replace(shared=min(verdict.shared, source.active.start))
        target = commit_copy(d, CopyKind.RECOVERY, source, target_id, verdict.shared, body=binding)
        self._write(Edit.of(d, target, self.writer), verdict, [])
        return target_id

    def _diverged(self, branch_id: str, *, created: bool) -> Saved:
        outcome = SaveOutcome.DIVERGED
        return Saved(created=created, outcome=outcome, baseline=self.baseline, branch_id=branch_id)

    def _repeat(self, d: Decision) -> Saved:
        offered = [message.text for message in self.messages]
        outcome, revision = SaveOutcome.APPENDED, None
        for event in d.earlier:
            match event:
                case CopyCommitted():
                    return self._diverged(event.subject, created=False)
                case events.TranscriptStamped():
                    outcome, revision = SaveOutcome.HEALED, event.revision
                case events.TranscriptRewound():
                    outcome, revision = SaveOutcome.REWRITTEN, event.revision
                case events.LeadReplaced():
                    revision = event.revision
                case events.MessagePlaced():
                    again = offered[event.index] if event.index < len(offered) else None
                    if event.body is not None and not jsontext.same(event.body, again):
                        raise key_reused()
                    revision = event.revision
        last = d.earlier[-1]
        if revision is None or (
            isinstance(last, events.MessagePlaced) and last.index + 1 != len(offered)
        ):
            raise key_reused()
        baseline = Baseline(revision=revision, digest=digest_of(offered), length=len(offered))
        return Saved(created=False, outcome=outcome, baseline=baseline)


class StampTranscript(Command[Stamped]):
    writer: str
    digest: str | None = None

    def decide(self, d: Decision) -> Stamped:
        session = d.writable(self.subject)
        for earlier in d.repeats(events.TranscriptStamped):
            if (earlier.writer, earlier.body) != (self.writer, jsontext.encode(self.digest)):
                raise key_reused()
            return Stamped(created=False, revision=earlier.revision)
        session = _leave_stamp(d, session, self.writer, self.digest)
        return Stamped(created=True, revision=session.revision)


class SettleBranch(Command[Result]):
    """Keep a recovery branch as a conversation of its own, or discard it."""

    keep: bool

    def decide(self, d: Decision) -> Result:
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
