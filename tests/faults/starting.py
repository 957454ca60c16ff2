"""Creations in the simulation. The start function waits, so that other steps come in between."""

import trio
from trio.testing import wait_all_tasks_blocked

from tests.faults.calls import require
from tests.faults.comparison import compare_creation
from tests.faults.hosts import Fate
from turnlog import OutcomeUnknown, TurnlogError, Unavailable


class Run:
    """One call of `run_creation` or `retry_creation`."""

    def __init__(self, host, operation_id):
        self.host, self.operation_id = host, operation_id
        self.scope, self.answer = trio.CancelScope(), None
        self.paused, self.returned, self._go_on = trio.Event(), trio.Event(), trio.Event()
        self._raises = False

    async def call(self, method):
        try:
            with self.scope:
                self.answer = await getattr(self.host.log, method)(self.operation_id, self._start)
        except TurnlogError as error:
            self.answer = error
        self.returned.set()
        self.paused.set()

    async def end(self, how):
        self._raises = how == "raises"
        if how == "is cancelled":
            self.scope.cancel()
        else:
            self._go_on.set()
        await self.returned.wait()

    async def _start(self, _):
        self.paused.set()
        await self._go_on.wait()
        if self._raises:
            raise RuntimeError("The agent did not start.")


class Starter:
    def __init__(self, simulation):
        self._simulation, self._model, self._random = (
            simulation,
            simulation.model,
            simulation.random,
        )
        self._runs = []

    async def step(self, host):
        """Begin a run or end one. No other command may be under way."""
        if self._runs and self._random.random() < 0.5:
            await self._end(self._runs.pop(self._random.randrange(len(self._runs))))
        elif unready := [id for id, c in self._model.creations.items() if c.phase != "ready"]:
            await self._begin(Run(host, self._random.choice(unready[-3:])))
        await wait_all_tasks_blocked()

    async def forget(self, gone):
        for run in [run for run in self._runs if run.host is gone]:
            self._runs.remove(run)
            await run.end("is cancelled")

    async def _begin(self, run):
        simulation, retry, fate = (
            self._simulation,
            self._random.random() < 0.5,
            self._simulation.fate(),
        )
        method = "retry_creation" if retry else "run_creation"
        if any((r.host, r.operation_id) == (run.host, run.operation_id) for r in self._runs):
            return
        simulation.steps.append((run.host.name, f"{method}({run.operation_id})", fate))
        simulation.totals["commands"] += 1
        compare_creation(simulation.read.creation(run.operation_id), self._model)
        with run.host.unattended(fate):
            simulation.nursery.start_soon(run.call, method)
            await run.paused.wait()
        starts = (
            fate.lands
            and Fate.VANISHES not in run.host.fates
            and self._apply(run, "begin_creation", retry=retry)
        )
        starts = starts and fate is Fate.COMMITS
        require("Whether the start function was called", not run.returned.is_set(), starts)
        if starts:
            simulation.totals[f"{method} done"] += 1
            self._runs.append(run)
        else:
            self._judge(run, fate)

    async def _end(self, run):
        how = self._random.choice(["returns", "returns", "raises", "is cancelled"])
        fate = Fate.COMMITS if how == "is cancelled" else self._simulation.fate()
        self._simulation.steps.append((run.host.name, f"start({run.operation_id}) {how}:", fate))
        with run.host.unattended(fate):
            await run.end(how)
        if how == "is cancelled":
            self._apply(run, "release_creation")
            return
        if fate.lands and Fate.VANISHES not in run.host.fates:
            self._apply(run, "end_creation", raised=how == "raises")
        self._judge(run, fate)

    def _judge(self, run, fate):
        failed = isinstance(run.answer, Unavailable | OutcomeUnknown)
        require(f"Whether the run failed ({run.answer!r})", failed, fate is not Fate.COMMITS)
        if failed:
            self._apply(run, "release_creation")
        else:
            compare_creation(run.answer, self._model)

    def _apply(self, run, name, **arguments):
        return self._model.apply(
            run.host.name, name, {"operation_id": run.operation_id} | arguments
        )
