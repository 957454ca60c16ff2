"""The actor that serializes one root's commands, and decides them from cached state."""

from collections.abc import Callable
from typing import cast

from turnlog.adapters.actors.alarm import Alarm
from turnlog.adapters.actors.ticket import Order
from turnlog.adapters.sql.proposals import Proposal, Steps
from turnlog.adapters.sql.store import Store
from turnlog.domain.decision import A, Decision
from turnlog.domain.index import Index


class _NeedsDatabase(Exception):
    pass


class CachedState:
    """The aggregates as this host last committed them. It never touches the disk."""

    def __init__(self, store: Store) -> None:
        self.host, self._cache = store.database.host_id, store.cache

    @property
    def index(self) -> Index:
        raise _NeedsDatabase

    def load(self, kind: type[A], stream: str) -> A:
        found = self._cache.get(stream)
        if found is None:
            raise _NeedsDatabase
        return cast("A", found)


class RootActor:
    """Takes the orders in its mailbox, in turn, and takes no more until those are answered."""

    def __init__(
        self, state: CachedState, submit: Callable[["RootActor", list[Order], int], None]
    ) -> None:
        self.mailbox: list[Order] = []
        self._state, self._submit = state, submit
        self._committing = self._retired = False
        self._alarm = Alarm()

    @property
    def idle(self) -> bool:
        return not (self.mailbox or self._committing)

    def send(self, order: Order) -> None:
        self.mailbox.append(order)
        if not self._committing and len(self.mailbox) == 1:
            self._alarm.ring()

    def answered(self) -> None:
        self._committing = False
        if self.mailbox:
            self._alarm.ring()

    def retire(self) -> None:
        self._retired = True
        self._alarm.ring()

    async def run(self) -> None:
        while True:
            await self._alarm.wait()
            if self._retired:
                return
            self._take_mail()

    def _take_mail(self) -> None:
        """Apart from `run`, whose locals would keep the last orders alive while it waits."""
        posted, self.mailbox = self.mailbox, []
        orders = [order for order in posted if order.take()]
        if orders:
            self._decide(orders[0])  # The rest depend on how this one goes.
        self._committing = bool(orders)
        self._submit(self, orders, len(posted) - len(orders))

    def _decide(self, proposal: Proposal) -> None:
        """The committer checks a decision under the log's lock, and makes those left open.

        That takes in every refusal and every bug, so none is answered from outdated state.
        """
        if isinstance(proposal.command, Steps):
            return
        decision = Decision(self._state)
        try:
            proposal.result = decision.run(proposal.command)
        except Exception:
            return
        proposal.decision = decision
