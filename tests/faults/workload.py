"""Chooses what clients ask for: mostly what makes sense now, and sometimes what no longer does."""

from collections import deque
from itertools import count

from tests.faults.calls import Call
from tests.faults.model.transcripts import Seen
from tests.support import assistant, call, result, system, user

WEIGHTS = {
    **{"create_session": 3, "spawn_child": 3, "update_session": 1, "archive": 1, "restore": 2},
    **{"delete": 1, "purge": 0.3, "think": 8, "commit": 1, "recover": 1, "dismiss_call": 1},
    **{"admit_turn": 14, "finish_turn": 12, "pause_turn": 1, "resume_turn": 2},
    **{"retract_turn": 1, "start_queued_turn": 2},
    **{"append": 16, "record": 2, "rewind": 3, "compact": 3},
    **{"save_transcript": 5, "stamp_transcript": 2, "keep_branch": 1, "discard_branch": 1},
    **{"branch": 2, "retry": 2, "copy_for_retry": 2, "abandon_copy": 1},
    **{"save_input": 5, "restore_input": 1, "discard_input": 1, "acknowledge_input": 1},
    **{"begin_submission": 2, "settle_submission": 1},
    **{"register_workspace": 0.5, "merge_workspace": 0.1, "remove_workspace": 0.2},
    **{"reserve_creation": 0.7, "dismiss_creation": 0.3},
}
_NEEDS_A_KEY = ("append", "think", "rewind", "stamp_transcript", "record", "commit")
_CROWD = 10  # With few sessions, hosts keep running into each other.
_ODD_TEXT = ("", "", "", "", "", " \0", " \ud800", " é\n🙂")


class Workload:
    """It has a method for each command, which gives arguments, or None if it has no use now."""

    def __init__(self, random, model, reader, directories, *, even):
        self._random, self._model, self._read = random, model, reader
        self._directories = directories
        self._numbers = count(1)
        self._recent = deque(maxlen=30)
        self._seen = {}
        usual = [name for name, weight in WEIGHTS.items() for _ in range(round(weight * 10))]
        self._deck = [*WEIGHTS, "admit_turn", "admit_turn"] if even else usual

    def next_call(self):
        if self._recent and self._chance(0.1):
            return self._repeat(self._pick(self._recent))
        self._live = [s for s in self._model.live() if s.id.value]
        while True:
            name = self._pick(self._deck) if self._live else "create_session"
            if len(self._live) > _CROWD and self._chance(0.1):
                name = "delete"
            if (arguments := getattr(self, name)()) is not None:
                keyed = self._chance(0.5 if name in _NEEDS_A_KEY else 0.1) or _has_call(arguments)
                self._recent.append(Call(name, arguments, self._id("k") if keyed else None))
                return self._recent[-1]

    def _repeat(self, earlier):
        """Usually the same call again, and now and then its ids with other content."""
        other = {
            "message": self._message(user),
            "messages": [self._message(assistant)],
            "thought": self._text(),
            "title": self._text(),
            "settings": {"model": self._text()},
        }
        changes = {field: value for field, value in other.items() if field in earlier.arguments}
        if earlier.name in ("commit", "record") or self._chance(0.8):
            return earlier
        return earlier._replace(arguments=earlier.arguments | changes)

    def create_session(self):
        return {"id": self._id("s"), "title": self._text(), "owner": self._pick(["u1", "u2", None])}

    def spawn_child(self):
        bound = [s.id.value for s in self._live if s.state == "bound"]
        child = self._pick(bound) if bound and self._chance(0.5) else self._id("s")
        return {"parent_id": self._session().id.value, "id": child, "title": self._text()}

    def update_session(self):
        return {"id": self._session().id.value, "title": self._text()}

    def archive(self):
        return {"id": self._session().id.value}

    def restore(self):
        return {"id": self._session(lambda s: s.family[0].archived).id.value}

    def delete(self):
        return {"id": self._session().id.value, "force": self._chance(0.6)}

    purge = delete

    def think(self):
        session, thought = self._session(), {"thought": self._text(), "agent": self._pick("ab")}
        if self._chance(0.1):
            return {"session_id": self._id("s"), "root_id": session.id.value} | thought
        root = self._pick([None, None, session.root, session.root, self._session()])
        return {"session_id": session.id.value, "root_id": root and root.id.value} | thought

    def commit(self):
        last = {"messages": [self._message(assistant)], "turn_id": None} | (self._turn() or {})
        opening = {"new_id": self._id("s"), "opening": [self._message(system)]}
        return opening | self._about() | last

    def recover(self):
        return {}

    def dismiss_call(self):
        session = self._session(lambda s: s.open_calls)
        call_id = self._pick(list(session.open_calls))
        return call_id and self._about(session, call_id=call_id)

    def admit_turn(self):
        session = self._session(lambda s: not s.active or self._chance(0.4))
        if session.state == "draft" and (bound := session.first_turn).id.value:
            ids = {"turn_id": bound.id.value, "message_id": bound.message_id.value}
            return self._about(session, message=bound.input, **ids)
        used = [turn.message_id.value for turn in session.admitted[-1:] if turn.message_id]
        message_id = self._pick([None, None, self._id("m"), self._id("m"), *used])
        if session.unsent.pending and self._chance(0.7):
            message_id = session.unsent.pending.id
        admission = {"turn_id": self._id("t"), "message": self._message(user)}
        return self._about(session, **admission, message_id=message_id, queue=self._chance(0.4))

    def finish_turn(self):
        status = self._pick(["completed", "completed", "failed", "cancelled"])
        turn = self._turn()
        return turn and turn | {"status": status, "usage": {"tokens": next(self._numbers)}}

    def pause_turn(self):
        return self._turn()

    def resume_turn(self):
        return self._turn("waiting")

    def retract_turn(self):
        return self._turn("queued")

    def start_queued_turn(self):
        return self._about(self._session(lambda s: s.queue))

    def append(self):
        if self._chance(0.6) and (turn := self._turn()):
            session = self._model.sessions[turn["session_id"]]
            replies = [self._message(assistant), self._message(assistant), call(self._id("c"))]
            replies += [result(call_id) for call_id in session.open_calls][-1:]
            return turn | {"messages": [self._pick(replies)]}
        return self._about(messages=self._messages(), group=self._chance(0.5))

    def record(self):
        return self._about(messages=[self._message(user), *self._replies()], turn_id=self._id("t"))

    def rewind(self):
        return self._about(count=self._pick([1, 1, 2, 3, 8]))

    def compact(self):
        session, turn_id = self._past_turn()
        summary = self._message(assistant)
        return turn_id and self._about(session, summary_message=summary, through_turn=turn_id)

    def save_transcript(self):
        session = self._session(lambda s: s.id.value in self._seen or self._chance(0.3))
        if (seen := self._look_at(session)) is None:
            return None
        kept = seen.messages[: max(1, len(seen.messages) - self._pick([0, 0, 1, 2]))]
        messages = kept + (self._messages() if self._chance(0.7) else [])
        baseline = seen if self._chance(0.9) else None
        return self._about(session, messages=messages, baseline=baseline, rewrite=self._chance(0.5))

    def stamp_transcript(self):
        session = self._session(lambda s: s.id.value in self._seen)
        digest = self._look_at(session) if self._chance(0.8) else None
        return self._about(session, writer="mirror", digest=digest)

    def keep_branch(self):
        branch = self._pick([s for s in self._live if s.made_by[0] == "diverge"])
        return branch and {"branch_id": branch.id.value}

    discard_branch = keep_branch

    def branch(self):
        source, turn_id = self._past_turn()
        revision = source.revision if self._chance(0.3) else None
        copy = {"source_id": source.id.value, "turn_id": turn_id, "target_id": self._id("s")}
        return turn_id and copy | {"expected_revision": revision}

    def retry(self):
        copy = self.branch()
        return copy and copy | {"message": self._pick([None, self._message(user)])}

    copy_for_retry = retry

    def abandon_copy(self):
        target = self._pick([s for s in self._live if s.first_turn])
        return target and {"target_id": target.id.value}

    def save_input(self):
        session = self._session()
        revision = max(0, session.unsent.revision - self._chance(0.2))
        return self._about(session, content={"text": self._text()}, revision=revision)

    def restore_input(self):
        session = self._session(lambda s: s.unsent.conflicts)
        conflict_id = self._pick([copy.id.value for copy in session.unsent.conflicts])
        return conflict_id and self._about(session, conflict_id=conflict_id)

    discard_input = restore_input

    def acknowledge_input(self):
        session = self._session(lambda s: s.unsent.content)
        return self._about(session, revision=session.unsent.revision)

    def begin_submission(self):
        return self.acknowledge_input() | {"submission_id": self._id("m")}

    def settle_submission(self):
        session = self._session(lambda s: s.unsent.pending)
        last = self._pick(list(session.unsent.submissions)[-1:])
        return last and self._about(session, submission_id=last, accepted=self._chance(0.5))

    def register_workspace(self):
        return {"directory": self._pick(self._directories)}

    remove_workspace = register_workspace

    def merge_workspace(self):
        return self.register_workspace() | {"into": self._pick(self._directories)}

    def reserve_creation(self):
        operation = {"operation_id": self._id("op"), "settings": {"model": self._text()}}
        return operation | self.register_workspace()

    def dismiss_creation(self):
        operation_id = self._pick(list(self._model.creations)[-4:])
        return operation_id and {"operation_id": operation_id}

    def _session(self, suits=bool):
        if self._chance(0.04) or not self._live:
            return self._pick(list(self._model.sessions.values())[-25:])
        return self._pick([s for s in self._live if suits(s)] or self._live)

    def _about(self, session=None, **arguments):
        return {"session_id": (session or self._session()).id.value} | arguments

    def _turn(self, status="running"):
        session = self._session(lambda s: any(t.status == status for t in s.admitted))
        known = [turn for turn in session.admitted if turn.id.value and not turn.inferred]
        suited = [turn for turn in known if turn.status == status]
        turn = self._pick(suited if suited and self._chance(0.9) else known[-3:])
        return turn and self._about(session, turn_id=turn.id.value)

    def _past_turn(self):
        session = self._session(lambda s: s.entries)
        return session, self._pick([turn.id.value for turn in session.turns])

    def _look_at(self, session):
        """What a writer last read of a session, which may be long out of date."""
        id = session.id.value
        if session.state == "stored" and (id not in self._seen or self._chance(0.6)):
            self._seen[id] = Seen(self._read.baseline(id), session.messages)
        return self._seen.get(id)

    def _messages(self):
        return [self._message(self._pick([user, assistant])), *self._replies()]

    def _replies(self):
        return [self._message(assistant) for _ in range(self._pick([0, 1, 1, 2]))]

    def _message(self, role):
        return role(self._text())

    def _text(self):
        return self._id("text ") + self._pick(_ODD_TEXT)

    def _id(self, prefix):
        return f"{prefix}{next(self._numbers)}"

    def _pick(self, options):
        return self._random.choice(options) if options else None

    def _chance(self, probability):
        return self._random.random() < probability


def _has_call(arguments):
    """The model takes a tool call's id to be unique, so a repeat must not store it twice."""
    return any("tool_calls" in message for message in arguments.get("messages", ()))
