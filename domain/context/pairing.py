"""Which call a result answers."""

from dataclasses import dataclass

from turnlog.domain.dialects import Answer, Call, CallKind


@dataclass(slots=True, eq=False)
class PairedCall:
    """A call, the number of the reply that made it, and how far it has been answered."""

    call: Call
    reply: int
    results: int = 0
    closed: bool = False

    @property
    def awaited(self) -> bool:
        """Whether the provider would refuse to go on without a result."""
        return not self.results and self.call.kind is not CallKind.BACKGROUND


class Pairing:
    """A result answers the nearest earlier call with its id.

    Where an id is missing, the tool's name is used, and calls of one reply are answered in order.
    A result with neither answers the latest reply. A closed call takes no second result.
    """

    def __init__(self) -> None:
        self._nearest: dict[tuple[str, str], list[PairedCall]] = {}

    def add(self, call: Call, reply: int) -> PairedCall:
        paired = PairedCall(call, reply)
        for key in (("id", call.id), ("name", call.name), ("reply", str(reply))):
            same = self._nearest.get(key)
            if same and same[0].reply == reply:
                same.append(paired)
            else:
                self._nearest[key] = [paired]
        return paired

    def nearest(self, call_id: str) -> PairedCall | None:
        found = self._nearest.get(("id", call_id))
        return found[0] if found else None

    def answer(self, answer: Answer, latest_reply: int) -> PairedCall | None:
        """Give a result to the open call that it answers, if there is one."""
        for paired in self._candidates(answer, latest_reply):
            if not paired.closed:
                paired.results += 1
                paired.closed = answer.final and paired.call.kind is not CallKind.BACKGROUND
                return paired
        return None

    def _candidates(self, answer: Answer, latest_reply: int) -> list[PairedCall]:
        named = self._nearest.get(("name", answer.name), []) if answer.name else []
        if answer.id:
            return self._nearest.get(("id", answer.id)) or [c for c in named if not c.call.id]
        latest = self._nearest.get(("reply", str(latest_reply)), [])
        return named or [c for c in latest if not (c.call.name and answer.name)]
