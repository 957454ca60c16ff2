"""Named JSON values beside a transcript."""

from turnlog.domain.aggregates.session_events import StateRemoved, StateSet
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.keys import Effect
from turnlog.domain.errors import Conflict
from turnlog.domain.values.frozen import Verbatim


class StatePut(Result):
    """The version that each value now has. A name never has the same version twice."""

    versions: dict[str, int]


class PutState(Command[StatePut]):
    """`values` are JSON texts. `expect` has versions, or None for a name that must be absent."""

    emits = (StateSet, StateRemoved)

    values: Verbatim[dict[str, str]]
    remove: tuple[str, ...] = ()
    expect: Verbatim[dict[str, int | None]] = {}  # noqa: RUF012

    @property
    def size(self) -> tuple[int, int]:
        return len(self.values) + len(self.remove), sum(map(len, self.values.values()))

    def effects(self) -> list[Effect]:
        removed = [Effect(StateRemoved, {"name": name}) for name in sorted(self.remove)]
        return removed + [
            Effect(StateSet, {"name": name}, value) for name, value in sorted(self.values.items())
        ]

    def repeat(self, d: Decision) -> StatePut:
        set_then = (event for event in d.earlier if isinstance(event, StateSet))
        return StatePut(created=False, versions={e.name: e.originator_version for e in set_then})

    def decide(self, d: Decision) -> StatePut:
        session, versions = d.writable(self.subject), {}
        for name, expected in self.expect.items():
            if (found := d.index.state_version(session.id, name)) != expected:
                raise Conflict(
                    f"The value {name!r} of {session.id!r} is {_described(found)}, not "
                    f"{_described(expected)}. Read it again, and decide anew."
                )
        for name in sorted(self.remove):
            session = d.emit(session, StateRemoved, name=name)
        for name, value in sorted(self.values.items()):
            session = d.emit(session, StateSet, name=name, body=value)
            versions[name] = session.version
        return StatePut(created=bool(d.events), versions=versions)


def _described(version: int | None) -> str:
    return "absent" if version is None else f"at version {version}"
