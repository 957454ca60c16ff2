"""Appending, rewinding, compacting, and saving whole transcripts."""

from typing import NamedTuple

from tests.faults.model.state import Body, Entry, Name, Refused, Session, State, Turn, named, refuse
from turnlog import Baseline, Busy, Conflict, InvalidInput, NotFound


class Seen(NamedTuple):
    """A baseline that a client read. The model knows no digest, and compares the messages."""

    baseline: Baseline
    messages: list


class Summary(NamedTuple):
    message: dict
    through: Turn
    covers: int
    made_in: Session
    made_during: list  # If a turn was under way, that one and those before it.
    superseded: bool = False  # By a later one that covers no more.


class TranscriptRules(State):
    def append(self, session_id, messages, turn_id=None, group=False, notes=None):
        session = self.writable(session_id)
        if turn_id is not None:
            refuse((NotFound, session.own_turn(turn_id) is None))
            refuse((Conflict, session.own_turn(turn_id) is not session.active))
        refuse((Conflict, self.is_fenced(session)))
        replies = [message for message in messages if message.get("role") == "assistant"]
        if session.active and session.active.unsaid and replies:
            if not any(message["content"] for message in replies):
                messages = [
                    {"role": "assistant", "content": "".join(session.active.unsaid)},
                    *messages,
                ]
                notes = notes and [None, *notes]
        end = len(session.entries)
        self.edit(session, end, _placed(session, end, messages, group, notes))
        return _edited(session)

    def record(self, session_id, messages, turn_id, notes=None):
        session = self.readable(session_id)
        if session.state == "draft" and not session.bound:
            refuse((Conflict, session.refuses(messages[0])))
            session.state = "stored"
        self.writable(session_id)
        turn, end, bodies = (
            session.own_turn(turn_id),
            len(session.entries),
            _bodies(messages, notes),
        )
        refuse((Busy, session.active))
        if turn is None:
            turn = Turn(Name(turn_id), bodies[0], "completed", inferred=True)
            session.admitted.append(turn)
            self.edit(session, end, [Entry(b, turn, opens=n == 0) for n, b in enumerate(bodies)])
        else:
            refuse((Conflict, session.turns[-1:] != [turn]))
            self.edit(session, end, [Entry(body, turn) for body in bodies])
        return _edited(session)

    def rewind(self, session_id, count):
        session = self.writable(session_id)
        keep = len(session.entries) - count
        refuse((InvalidInput, keep < 0))
        _spare_running_input(session, keep)
        self.edit(session, keep)
        return _edited(session)

    def compact(self, session_id, summary_message, through_turn):
        session = self.writable(session_id)
        turn = ended_turn(session, through_turn)
        earlier = [s for s in session.summaries if s.through is turn and s.made_in is session]
        if earlier and earlier[-1].message == summary_message:
            return {"created": False}
        covers = session.span(turn)[1]
        refuse((Conflict, turn in session.shortened or (earlier and earlier[-1].covers == covers)))
        self.may_refuse(Conflict, turn in session.inherited_short)
        during = session.turns if session.active else []
        session.summaries = [
            *(s._replace(superseded=True) if s.covers >= covers else s for s in session.summaries),
            Summary(summary_message, turn, covers, session, during),
        ]
        return {"created": True}

    def stamp_transcript(self, session_id, writer, digest):
        session = self.writable(session_id)
        session.revision += 1
        session.stamp = digest and digest.messages
        return {"created": True, "revision": session.revision}

    def save_transcript(self, session_id, messages, baseline, rewrite):
        session = self.writable(session_id)
        is_rewrite = rewrite and baseline and baseline.messages == session.messages
        stored, messages = session.messages, _as_redacted(session, messages, is_rewrite)
        if rewrite and baseline and baseline.messages != stored[: len(baseline.messages)]:
            held = [
                n
                for n, e in enumerate(session.entries[: len(baseline.messages)])
                if e.body.redacted
            ]
            moved = any(messages[n : n + 1] != [stored[n]] for n in held)
            refuse((Conflict, moved and any(message not in stored for message in messages)))
        shared = _shared(stored, messages)
        if messages == stored:
            if session.stamp in (None, True, stored):
                return {"created": False, "outcome": "unchanged"}
            session.revision, session.stamp = session.revision + 1, stored
            return {"created": True, "outcome": "healed"}
        if shared == len(stored):
            if baseline and len(stored) < len(baseline.messages):
                return self._diverge(session, messages)
            outcome = "appended"
        elif rewrite and _owns(session, baseline):
            _spare_running_input(session, shared)
            outcome = "rewritten"
        elif shared == len(messages):
            return {"created": False, "outcome": "stale"}
        else:
            return self._diverge(session, messages)
        added = _placed(session, shared, messages[shared:], group=True)
        self.edit(session, shared, added, rewrite=True)
        return {"created": True, "outcome": outcome}

    def _diverge(self, source, messages):
        made_by = ("diverge", source, messages)
        holding = (s for s in self.live() if s.messages[: len(messages)] == messages)
        branch = next((s for s in holding if s.made_by == made_by and s.bound), None)
        created = branch is None
        if created:
            shared = _shared(source.messages, messages)
            if source.active:
                shared = min(shared, source.span(source.active)[0])
            branch = self.copy(source, Name(), made_by, shared)
            branch.unkept = True
            self.edit(branch, shared, _placed(branch, shared, messages[shared:], group=True))
        return {"created": created, "outcome": "diverged", "branch_id": branch.id}

    def copy(self, source, name, made_by, length, family=()):
        inherited = {"owner": source.owner, "workspace": source.workspace}
        target = self.add(Session(name, made_by, source=source, family=family, **inherited))
        target.titles, target.titled_in = (
            source.titled.titles,
            source.titled.titled_in or source.titled,
        )
        target.entries = source.entries[:length]
        target.inherited = {entry.body for entry in target.entries}
        target.included = set(target.inherited)
        target.summaries = [summary for summary in source.summaries if summary.covers <= length]
        left_behind = {entry.turn for entry in source.entries[length:]}
        target.inherited_short = source.inherited_short | source.shortened | left_behind
        return target


def ended_turn(session, turn_id):
    turn = named([*session.turns, *session.queue], turn_id)
    if turn is None:
        raise Refused(NotFound, Conflict)
    if turn is session.active or turn in session.queue:
        raise Refused(Busy, Conflict)
    return turn


def context_of(session):
    messages = session.messages
    leading = next((n for n, m in enumerate(messages) if m["role"] != "system"), len(messages))
    for latest in [summary for summary in session.summaries if not summary.superseded][-1:]:
        return [*messages[:leading], latest.message, *messages[latest.covers :]]
    return messages


def _bodies(messages, notes):
    return list(map(Body.of, messages, notes or [None] * len(messages)))


def _placed(session, after, messages, group, notes=None):
    """The messages as entries: in the turn under way, in inferred turns, or between turns."""
    if session.active or not group:
        return [Entry(body, session.active) for body in _bodies(messages, notes)]
    last = [entry.turn for entry in session.entries[:after] if entry.opens][-1:]
    entries, turn = [], last[0] if last and last[0].inferred else None
    for body in _bodies(messages, notes):
        if opens := body.message["role"] == "user":
            turn = Turn(Name(), body, "completed", inferred=True)
        entries.append(Entry(body, turn, opens))
    return entries


def _as_redacted(session, offered, is_rewrite):
    """A writer that still holds a redacted message does not bring it back."""
    messages, is_alike = list(offered), True
    for n, (entry, message) in enumerate(zip(session.entries, offered, strict=False)):
        if entry.body.redacted and entry.message["role"] == message["role"]:
            intact = [k for k, e in enumerate(session.entries) if k > n and not e.body.redacted]
            goes_on = all(offered[k : k + 1] == [session.messages[k]] for k in intact[:1])
            if not is_rewrite or (is_alike and goes_on):
                messages[n] = entry.message
            else:
                was, now = (
                    [m["role"] for m in ms[n + 1 : n + 2]] for ms in (session.messages, offered)
                )
                refuse((Conflict, was in ([], now) and message not in session.messages))
        elif entry.message != message:
            if n and not is_rewrite:
                break
            is_alike = is_alike and not n and message["role"] == "system"
    return messages


def _spare_running_input(session, keep):
    refuse((Busy, session.active and session.span(session.active)[0] >= keep))


def _owns(session, seen):
    if seen is None or seen.messages != session.messages:
        return False
    vouched = session.stamp in (True, session.messages)
    return vouched or seen.baseline.revision in (None, session.revision)


def _shared(stored, offered):
    differing = (n for n, (a, b) in enumerate(zip(stored, offered, strict=False)) if a != b)
    return next(differing, min(len(stored), len(offered)))


def _edited(session):
    return {"created": True, "revision": session.revision, "length": len(session.entries)}
