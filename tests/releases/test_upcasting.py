import pytest

import turnlog
from turnlog.adapters.sql.mapper import stored_as_event
from turnlog.domain.aggregates.session_events import TurnPaused


def test_an_old_event_is_upcast_one_version_at_a_time(monkeypatch):
    renames = {1: ("turn", "turnId"), 2: ("turnId", "turn_id")}

    def upcast(version, fields):
        old, new = renames[version]
        return {new: fields[old]}

    monkeypatch.setattr(TurnPaused, "schema_version", 3)
    monkeypatch.setattr(TurnPaused, "upcast", upcast)
    assert stored_as_event("session:s", 5, "TurnPaused/1", '{"turn":"t1"}').turn_id == "t1"


def test_an_event_from_a_newer_release_is_refused_by_name():
    with pytest.raises(turnlog.UnsupportedFormat, match="TurnPaused/2"):
        stored_as_event("session:s", 5, "TurnPaused/2", '{"turn_id":"t1"}')
