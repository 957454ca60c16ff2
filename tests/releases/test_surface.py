import json

import pytest

from tests.releases.surface import PINS, events, pinned

WHEN_BROKEN = {
    "api": "Programs rely on these. Keep them, and add beside them.",
    "command_line": "Scripts rely on these. Keep them, and add beside them.",
    "migrations": "A released migration never changes. Undo the edit, and add a new migration.",
}


@pytest.mark.parametrize("pin", WHEN_BROKEN)
def test_nothing_that_was_released_has_changed(pin):
    assert sorted(set(pinned(pin)) - set(PINS[pin]())) == [], WHEN_BROKEN[pin]


def test_a_released_event_changes_only_with_a_new_version():
    def name_and_version(line):
        name, _, version = line.split()[0].partition("/")
        return name, int(version)

    def is_extended(old, new):
        """A field with a default may be added, since a stored event without it reads as before."""
        before, after = (json.loads(line.partition(" ")[2]) for line in (old, new))
        added = [shape for name, shape in after.items() if name not in before]
        return before.items() <= after.items() and all(" = " in shape for shape in added)

    today = {name_and_version(line)[0]: line for line in events()}
    for line in pinned("events"):
        name, version = name_and_version(line)
        assert name_and_version(today[name])[1] > version or is_extended(line, today[name]), (
            f"Stored logs hold {name}/{version}. Keep it, or raise its schema_version and upcast."
        )


@pytest.mark.parametrize("pin", PINS)
def test_everything_public_is_pinned(pin):
    new = sorted(set(PINS[pin]()) - set(pinned(pin)))
    assert new == [], "If this is to be kept for good, run: python -m tests.releases.surface"
