"""Turn blocks in the simulation. Each stays open while other steps come in between."""

import trio

from tests.faults.calls import Mismatch, require
from turnlog import Conflict, Deleted, OutcomeUnknown, TurnlogError, Unavailable


class AgentFailed(Exception):
    pass


class Block:
    """One `log.turn`, and then a `log.finishing` for each queued turn that it is handed."""

    def __init__(self, model, host, call, scope):
        self.host, self.scope, self.is_inside, self.ran = host, scope, False, []
        self._model, self._call = model, call
        self._session_id = call.arguments["session_id"]

    async def run(self, answered):
        """`answered` hears how the admission went."""
        call, turn = self._call, None
        log = self.host.log.for_owner(call.owner) if call.owner else self.host.log
        try:
            async with log.turn(**call.arguments, key=call.key) as turn:
                answered(turn)
                require("started", turn.started, turn.created and turn.status == "running")
                if turn.started:
                    await self._work(turn)
            while turn.next_turn:
                async with log.finishing(self._session_id, turn.next_turn.id) as turn:
                    await self._work(turn)
        except TurnlogError as error:
            if turn is None:
                answered(error)
            elif not isinstance(error, Unavailable | OutcomeUnknown):
                raise Mismatch(f"The block of {call} raised {error!r}") from error
        except AgentFailed:
            pass

    def leave(self, how, delta, usage):
        self._turn.usage = usage
        if how == "is cancelled":
            self.scope.cancel()
        else:
            self._last_words = how, delta
            self._go_on.set()

    @property
    def should_stop(self):
        return self._model.sessions[self._session_id].gone or self.ran[-1][0].has_ended

    @property
    def owes_an_end(self):
        left = self.ran[:-1] if self.is_inside else self.ran
        gone = self._model.sessions[self._session_id].gone
        return not gone and any(turn.is_run(self.host.name, pauses=0) for turn, _ in left)

    async def _work(self, turn):
        own = self._model.sessions[self._session_id].own_turn(turn.turn_id)
        self.ran.append((own, own.rings_at))
        self._turn, self._go_on, self.is_inside = turn, trio.Event(), True
        try:
            await self._go_on.wait()
            how, delta = self._last_words
            await self._emit(turn, delta)
            own.owed = self._model.emitted_on(self.host.name, self._session_id)
            if how == "raises":
                raise AgentFailed
        except trio.Cancelled:
            overdue = own.deadline and self._model.elapsed >= min(own.rings_at, self.ran[-1][1])
            if not (self.scope.cancel_called or self.should_stop or overdue):
                raise Mismatch(f"The block of {own.id} was stopped for no reason") from None
            raise
        finally:
            self.is_inside = False

    async def _emit(self, turn, delta):
        try:
            refusal = await turn.emit(delta)
        except (Conflict, Deleted) as error:
            refusal = error
        if refusal is None:
            asked = {"session_id": self._session_id, "turn_id": turn.turn_id, "delta": delta}
            self._model.apply(self.host.name, "emit", asked)
