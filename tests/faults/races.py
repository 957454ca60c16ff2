"""For each thing that a commit checks, a story that goes wrong without that check.

A story chooses the steps of a simulation, and the model judges them as it does any others.
"""

import tempfile
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path

from tests.adapters.audit.traces import stored_bytes
from tests.faults.calls import Call, Mismatch
from tests.faults.hosts import Fate
from tests.faults.model.transcripts import Seen
from tests.faults.simulation import Simulation
from tests.support import assistant, sql, user
from turnlog.adapters.sql.database import CommitInDoubt

SECRET = "The secret."


def tellings(story, new_target):
    """Yield a function for each moment at which the rival can commit. It gives any failure."""
    totals = Counter()

    def tell(reads):
        with tempfile.TemporaryDirectory() as folder:
            told = Story(new_target(), Path(folder), story, reads)
            failure = told.run()
        totals.update(told.totals)
        return failure

    for reads in count():
        totals.clear()
        yield partial(tell, reads)
        if not totals["races"] or (reads and totals["rivals after a decision"]):
            return


class Story(Simulation):
    """No fault comes by chance. A rival commits after `reads` of the requests of a decision.

    With 0, or too many, it commits between that decision and its commit.
    """

    def __init__(self, target, folder, tell, reads):
        super().__init__(target, 0, folder, encrypted=tell is erasures)
        self._tell, self._reads, self._rival = tell, reads, None
        self._fault_rate = self._slow_reads = self._deafness = 0

    async def _take_steps(self, _):
        self.a, self.b, self.c = self._hosts
        await self.do(self.c, create_session(id="s"))
        await self._tell(self)
        await self._conclude()
        kept = [b.message for s in self.model.everyone() if not s.purged for b in s.included]
        if SECRET not in str(kept) and SECRET.encode() in stored_bytes(self._target):
            raise Mismatch("Erased text is still stored")

    async def do(self, host, *calls):
        for call in calls:
            await self._send_call(host, call)
            await self._drain(host)

    async def race(self, call, rival):
        """Host `a` sends the call. Its rival is a call on host `b`, or any function."""
        if isinstance(rival, Call):
            await self._send_call(self.b, rival)
            rival = self.commit_on_b
        self.totals["races"] += 1
        self._rival, self._reads_left = rival, count(self._reads, -1)
        await self._send_call(self.a, call)
        if self._rival:
            self.totals["rivals after a decision"] += 1
            self._let_the_rival_in()
        await self._rest()
        await self._drain(self.b)
        await self._drain(self.a)

    def commit_on_b(self):
        self._commit_now(self.b, Fate.COMMITS, heard=True)

    async def in_doubt(self, call):
        """Gives the call's repeat, and a function that lets its commit arrive after all."""
        await self._send_call(self.b, call)
        really_commit, on_its_way = self.b._really_commit, []

        def time_out(changes):
            on_its_way.extend(changes)
            raise CommitInDoubt("It timed out")

        self.b._really_commit = time_out
        [(pending, *_)] = self.b.commit(Fate.COMMITS)
        self.b._really_commit = really_commit
        del self._calls[pending.sleeper]
        await self._rest()

        def arrive():
            really_commit(on_its_way)
            self._judge.hear(self.b.name, call, Fate.LANDS_UNHEARD, pending.error, pending.result)

        return call._replace(key=pending.error.key), arrive

    def first_entry(self, id):
        return {"id": id, "entry_id": self._workload._entry(self.model.sessions[id])["entry_id"]}

    def _commit_between_reads(self):
        if self._rival and next(self._reads_left) == 1:
            with self._noting_failure():
                self._let_the_rival_in()

    def _let_the_rival_in(self):
        rival, self._rival = self._rival, None
        rival()


def _calls(name, **usual):
    def build(key=None, **arguments):
        return Call(name, usual | arguments, key)

    return build


create_session = _calls("create_session")
append = _calls("append", session_id="s", messages=[assistant("Noted")])
record = _calls("record", session_id="s", turn_id="t", messages=[user(SECRET)])
admit = _calls("admit_turn", session_id="s", turn_id="t", message=user("Hello"))
finish = _calls("finish_turn", session_id="s", turn_id="t", status="completed", usage={"tokens": 1})
branch = _calls("branch", source_id="s", turn_id="t", target_id="b")
retry = _calls("retry", source_id="s", turn_id="t", target_id="v2")
think = _calls("think", session_id="s", agent="a", thought="Hmm")
spawn = _calls("spawn_child", parent_id="s", id="child")
delete = _calls("delete", id="s", force=True)
purge = _calls("purge", id="s", force=True)
redact = _calls("redact", replacement=None)
save_input = _calls("save_input", session_id="s", content={"text": "Hello"}, revision=0)


async def stream(story):
    await story.race(append(), append())


async def epoch(story):
    sql(story._target, "UPDATE turnlog_sessions SET owner = 'u1'")
    await story.do(story.a, Call("restore", {"id": "s"}))
    await story._rebuild(story.b)
    await story.do(story.a, append()._replace(owner="u1"))


async def erasures(story):
    await story.do(story.a, record())
    await story.do(story.b, redact(**story.first_entry("s")))
    await story.do(story.a, append())
    await story.do(story.b, redact(**story.first_entry("s"), replacement=user("Gone")))


async def new_key(story):
    await story.do(story.a, append(key="k"), append(key="k"))


async def no_receipt(story):
    restore = Call("restore", {"id": "s"}, "k")
    await story.do(story.a, restore, Call("archive", {"id": "s"}), restore)


async def no_creation(story):
    where = {"directory": story._directories[0]}
    reservation = where | {"operation_id": "op", "settings": {}, "owner": "u1"}
    await story.do(
        story.b, Call("register_workspace", where), Call("reserve_creation", reservation)
    )
    id = story.read.creation("op").session_id
    await story.do(story.a, create_session(id=id, owner="u2"))


async def no_attempt(story):
    register = Call("register_workspace", {"directory": story._directories[0]})
    await story.race(*await story.in_doubt(register))


async def new_turn(story):
    await story.do(story.a, admit(), finish(), admit())


async def new_turn_in_lineage(story):
    own = {"session_id": "b", "turn_id": "own"}
    await story.do(story.a, record(), branch(), admit(**own), finish(**own), admit(**own))


async def new_message_id(story):
    await story.do(story.a, admit(message_id="m"), finish(), admit(turn_id="t2", message_id="m"))


async def new_submission(story):
    named = {"session_id": "s", "submission_id": "m"}
    begin = Call("begin_submission", named | {"revision": 1})
    reject = Call("settle_submission", named | {"accepted": False})
    await story.do(story.a, save_input(), begin, reject, admit(message_id="m"))


async def members(story):
    await story.race(delete(), spawn())


async def children(story):
    await story.do(story.c, spawn())
    await story.race(delete(id="child"), spawn(parent_id="child", id="grandchild"))


async def copies(story):
    await story.do(story.c, record())
    await story.race(purge(), branch())


async def purged(story):
    await story.do(story.c, record(), branch())
    await story.race(purge(), purge(id="b"))


async def family(story):
    await story.do(story.c, record(), retry(), Call("select_version", {"id": "s"}))
    await story.race(Call("select_version", {"id": "s"}), append(session_id="v2"))


async def holds(story):
    await story.do(story.c, record(), branch())
    await story.race(redact(**story.first_entry("s")), Call("hold", {"id": "b"}))


async def body(story):
    await story.do(story.c, record(), branch())
    await story.race(retry(), redact(**story.first_entry("b")))


async def no_redaction(story):
    await story.do(story.c, record(), branch())
    seen = Seen(story.read.baseline("s"), [user(SECRET)])
    saving = {"session_id": "s", "baseline": seen, "rewrite": True}
    save = Call("save_transcript", saving | {"messages": [assistant("Hello"), user(SECRET)]})
    await story.race(save, redact(**story.first_entry("b")))


async def input(story):
    await story.do(story.c, save_input())
    ours, theirs = (save_input(content={"text": text}, revision=1) for text in ("Ours", "Theirs"))
    await story.race(ours, theirs)


async def _emit_on_b(story, delta):
    await story.do(story.c, admit())
    await story._send_call(
        story.b, Call("emit", {"session_id": "s", "turn_id": "t", "delta": delta})
    )
    await story._pass(1)


async def last_delta(story):
    await _emit_on_b(story, "Hi")
    await story.race(finish(), story.commit_on_b)


async def deltas(story):
    await _emit_on_b(story, {"progress": SECRET})
    await story.race(purge(), story.commit_on_b)


async def alive(story):
    await story.do(story.b, admit())
    await story.kill(story.b)
    await story.do(story.a, admit(turn_id="t2"))


async def before(story):
    await story.do(story.b, admit(deadline=10))
    story.jump_clock(60)
    await story.do(story.a, admit(turn_id="t2"))


async def orphans(story):
    await story.do(story.b, admit(deadline=10))
    await story.race(Call("recover", {}), lambda: story.jump_clock(60))
