"""Chooses what clients ask for: mostly what makes sense now, and sometimes what no longer does."""

from collections import deque
from datetime import timedelta

from tests.faults.calls import Call
from tests.faults.comparison import EPOCH, compare_values
from tests.faults.mixes import THEMES, WEIGHTS
from tests.faults.model import sessions_named
from tests.faults.picking import Picker
from tests.faults.runners import RunnerCommands
from tests.support import assistant, call, result, system, user

_NEEDS_A_KEY = ("append", "think", "rewind", "stamp_transcript", "record", "commit")
_NEEDS_A_KEY += ("add_usage", "annotate", "put_state", "record_request")
_IN_BATCHES = (
    *("spawn_child", "update_session", "select_version", "put_state", "archive", "restore"),
    *("delete", "admit_turn", "finish_turn", "pause_turn", "add_usage", "append", "annotate"),
    *("rewind", "compact", "branch", "retry", "copy_for_retry", "think"),
)
_WITHOUT_HANDLES = ("reserve_creation", "dismiss_creation", "expire", "purge_owner")
OF_RUNNERS = tuple(name for name in vars(RunnerCommands) if not name.startswith("_"))
_OWNERS = ("u1", "u2")
_CROWD = 10  # With few sessions, hosts keep running into each other.


class Workload(Picker):
    """It has a method for each command, which gives arguments, or None if it has no use now."""

    def __init__(self, random, model, reader, directories, theme):
        super().__init__(random, model, reader)
        self._directories = directories
        self._recent = deque(maxlen=30)
        usual = [name for name, weight in WEIGHTS.items() for _ in range(round(weight * 10))]
        self._deck = THEMES[theme] if theme else usual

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
                if name == "emit":  # Sent again, it would be another delta.
                    return Call(name, arguments, None, self._handle(name, arguments))
                key = self._id("k") if keyed else None
                if name in OF_RUNNERS:
                    call = Call(name, arguments)
                else:
                    in_block = name == "admit_turn" and self._chance(0.4)
                    call = Call(name, arguments, key, self._handle(name, arguments), in_block)
                self._recent.append(call)
                return self._recent[-1]

    def _handle(self, name, arguments):
        """Some calls go through an owner's handle: mostly the right one."""
        if name in _WITHOUT_HANDLES or not self._chance(0.15):
            return None
        named = map(self._model.sessions.get, sessions_named(arguments))
        owner = next((session.owner for session in named if session), arguments.get("owner"))
        if "owner" in arguments:
            return owner
        return owner if self._chance(0.7) else self._pick(_OWNERS)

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
        if "messages" in changes and "notes" in earlier.arguments:
            changes["notes"] = None
        if earlier.name in ("commit", "record") or self._chance(0.8):
            return earlier
        return earlier._replace(arguments=earlier.arguments | changes)

    def create_session(self):
        return {"id": self._id("s"), "title": self._text(), "owner": self._pick([*_OWNERS, None])}

    def spawn_child(self):
        bound = [s.id.value for s in self._live if s.state == "bound"]
        child = self._pick(bound) if bound and self._chance(0.5) else self._id("s")
        parent = self._session(lambda s: s.active or self._chance(0.3))
        return {"parent_id": parent.id.value, "id": child, "title": self._text()}

    def update_session(self):
        tags = {"tags": self._pick([[], ["a"], ["b"], ["a", "b"]])}
        title = {"title": self._text()}
        return {"id": self._session().id.value} | self._pick([title, tags, title | tags])

    def select_version(self):
        return {"id": self._session(lambda s: len(s.family) > 1).id.value}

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
        """A batch around any one command, or one whose later commands build on its first."""
        new_id = self._id("s")
        if self._chance(0.5):
            name = self._pick(_IN_BATCHES)
            risky = getattr(self, name)()
            opening = [
                ("create_session", {"id": new_id}),
                ("append", {"session_id": new_id, "messages": [self._message(system)]}),
            ]
            thought = {"session_id": new_id, "thought": self._text(), "agent": "a"}
            return risky and {"steps": [*opening, (name, risky), ("think", thought)], "risky": 2}
        name = self._pick(["append", "admit_turn", "finish_turn", "record"])
        if (first := getattr(self, name)()) is None:
            return None
        id, turn_id = first["session_id"], first.get("turn_id")
        if name == "append":
            then = "rewind", {"session_id": id, "count": 1}
        elif name == "finish_turn":
            then = "add_usage", {"id": id, "turn_id": turn_id, "usage": self._usage()}
        elif name == "record" and not self._model.sessions[id].parent:
            then = "branch", {"source_id": id, "turn_id": turn_id, "target_id": new_id}
        else:
            then = "put_state", {"id": id, "values": {"x": self._text()}}
        return {"steps": [(name, first), then], "risky": 0}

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
            return self._about(session, message=bound.input.message, **ids)
        used = [turn.message_id.value for turn in session.admitted[-1:] if turn.message_id]
        message_id = self._pick([None, None, self._id("m"), self._id("m"), *used])
        if session.unsent.pending and self._chance(0.7):
            message_id = session.unsent.pending.id
        admission = {"turn_id": self._id("t"), "message": self._message(user)}
        admission |= {"deadline": self._deadline(), "notes": self._notes()}
        return self._about(session, **admission, message_id=message_id, queue=self._chance(0.4))

    def finish_turn(self):
        status = self._pick(["completed", "completed", "failed", "cancelled"])
        turn = self._turn()
        reason = None if status == "completed" else self._pick([None, self._text()])
        return turn and turn | {"status": status, "usage": self._usage(), "reason": reason}

    def emit(self):
        turn, text = self._turn(), self._text()
        return turn and turn | {"delta": text if self._chance(0.8) else {"progress": text}}

    def cancel_turn(self):
        turn = self._turn(self._pick(["running", "running", "waiting", "queued"]))
        return turn and {"id": turn.pop("session_id"), **turn, "reason": self._text()}

    def add_usage(self):
        turn = self._turn(self._pick(["running", "completed", "queued"]))
        return turn and {"id": turn.pop("session_id"), **turn, "usage": self._usage()}

    def pause_turn(self):
        return self._turn()

    def resume_turn(self):
        named = {"pause": self._pick([None, 1, 1, 2]), "deadline": self._deadline()}
        turn = self._turn("waiting")
        return turn and turn | named

    def retract_turn(self):
        return self._turn("queued")

    def start_queued_turn(self):
        return self._about(self._session(lambda s: s.queue))

    def ensure_session(self):
        known = self._session(lambda s: s.state == "stored")
        is_new = known.state == "bound" or self._chance(0.5)
        return {"session_id": self._id("s") if is_new else known.id.value}

    def send_turn(self):
        admission = self.admit_turn()
        if self._model.sessions[admission["session_id"]].state == "draft":
            return None
        how = {"when_busy": self._pick(["queue", "queue", "stop", "refuse"])}
        how |= {"runner": self._runner(), "attempts": self._pick([1, 2, 3])}
        said = {name: admission[name] for name in ("session_id", "turn_id", "message")}
        return said | how | {"is_closing": self._chance(0.1)}

    def start_sent(self):
        return self.start_queued_turn() | {"runner": self._runner()}

    def ask_for_answer(self):
        run = self.give_up()
        return run and run | {"client_calls": self._some_calls(run)}

    def answer_pause(self):
        if (asked := self._turn("waiting")) is None:
            return None
        turn = self._model.sessions[asked["session_id"]].own_turn(asked["turn_id"])
        calls, of_client = self._some_calls(asked), turn.client_calls
        approvals = {id: self._chance(0.5) for id in calls if id not in of_client}
        outputs = {id: self._id("output ") for id in calls if id in of_client}
        answer = {"pause": turn.pauses, "approvals": approvals, "outputs": outputs}
        return (turn.pauses and asked | answer | {"runner": self._runner()}) or None

    def close_declined(self):
        turn = self._turn()
        return turn and turn | {"call_ids": self._some_calls(turn)}

    def take_over(self):
        return self._about(self._session(lambda s: self._model.is_unattended(s.active)))

    def give_up(self):
        run = self._turn()
        turn = run and self._model.sessions[run["session_id"]].own_turn(run["turn_id"])
        return run | {"pauses": turn.pauses} if run and turn.runner else None

    def _runner(self):
        return "other" if self._chance(0.05) else "default"

    def _some_calls(self, about):
        calls = self._model.sessions[about["session_id"]].open_calls
        return tuple(call_id for call_id in calls if self._chance(0.6))

    def last_words(self):
        """How a block is left: the way, its last delta, and its usage."""
        how = self._pick(["returns", "returns", "raises", "is cancelled"])
        return how, self._text(), self._pick([None, self._usage()])

    def append(self):
        if self._chance(0.6) and (turn := self._turn()):
            session = self._model.sessions[turn["session_id"]]
            replies = [self._message(assistant), self._message(assistant), call(self._id("c"))]
            replies += [result(call_id) for call_id in session.open_calls][-1:]
            return turn | {"messages": [self._pick(replies)]}
        messages = self._messages()
        notes = [self._notes() for _ in messages]
        return self._about(messages=messages, group=self._chance(0.5), notes=notes)

    def annotate(self):
        entry = self._entry(self._session(lambda s: s.entries))
        return entry and entry | {"notes": {self._pick("xy"): self._pick([None, self._text()])}}

    def put_state(self):
        session = self._session()
        name, other = self._random.sample("xyz", 2)
        if session.state == "stored":
            compare_values(self._read, session)
        _, version = session.values.get(name, (None, None))
        expect = {name: version and version.value} if self._chance(0.6) else None
        values = {"values": {name: self._text()}, "remove": [other] * self._chance(0.2)}
        return {"id": session.id.value, **values, "expect": expect}

    def record_request(self):
        session, settings = self._session(), self._pick([None, {"model": "m"}, {"model": "n"}])
        sent = [self._message(system)] * self._chance(0.3) + session.messages[-4:]
        return {"id": session.id.value, "messages": sent, "settings": settings} if sent else None

    def redact(self):
        entry = self._entry(self._session(lambda s: s.source or self._chance(0.3)))
        message = entry and self._model.bodies[entry["entry_id"]].message
        if not message or message.keys() != {"role", "content"}:
            return None
        # Copies may share it, which the model does not follow. So `redact_text` never names it.
        other = message | {"content": self._text().replace(".", "")}
        return entry | {"replacement": self._pick([None, other])}

    def redact_text(self):
        session = self._session(lambda s: s.entries)
        asked = [m["content"] for m in session.messages if m["role"] == "user"]
        asked += [thought for pad in session.pads.values() for thought in pad]
        text = self._pick([text.partition(".")[0] + "." for text in asked if "." in text])
        return text and {"id": session.id.value, "text": text, "replacement": self._text()}

    hold = archive

    def release(self):
        held = [s for s in self._model.sessions.values() if s.held]
        return {"id": (self._pick(held) or self._session()).id.value}

    def expire(self):
        """Of the families that are still in use, it covers the few that have been idle longest."""
        idle = sorted(session.original.active_at for session in self._live)[:3]
        return {"before": EPOCH + timedelta(microseconds=self._pick(idle) + 1)}

    def purge_owner(self):
        return {"owner": self._pick(_OWNERS)}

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
        return operation | self.register_workspace() | {"owner": self._pick([*_OWNERS, None])}

    def dismiss_creation(self):
        operation_id = self._pick(list(self._model.creations)[-4:])
        return operation_id and {"operation_id": operation_id}


def _has_call(arguments):
    """The model takes a tool call's id to be unique, so a repeat must not store it twice."""
    in_steps = any(_has_call(step) for _, step in arguments.get("steps", ()))
    return in_steps or any("tool_calls" in message for message in arguments.get("messages", ()))
