"""What is kept beside a transcript: notes, named values, and the requests that a model was sent."""

from typing import NamedTuple

from tests.faults.model.state import Name, State, refuse
from turnlog import Conflict


class Request(NamedTuple):
    turn: object
    messages: list
    settings: dict | None
    redactions: int  # How many there had been when it was recorded.


class BesideRules(State):
    def annotate(self, id, entry_id, notes):
        self.writable(id)
        self.bodies[entry_id].merge(notes)
        return {"created": True}

    def put_state(self, id, values, remove=(), expect=None):
        session = self.writable(id)
        for name, wanted in (expect or {}).items():
            _, version = session.values.get(name, (None, None))
            refuse((Conflict, version is not None and (version.value or 0) != wanted))
            refuse((Conflict, version is None and wanted is not None))
        for name in remove:
            session.values.pop(name, None)
        session.values |= {name: (value, Name()) for name, value in values.items()}
        return {"created": True, "versions": {name: session.values[name][1] for name in values}}

    def record_request(self, id, messages, settings):
        session = self.writable(id)
        session.requests.append(Request(session.active, messages, settings, len(self.redacted)))
        return {"created": True}
