import pytest

from tests.adapters.importers.sources import chatgpt
from tests.faults.test_fuzzing_importers import SOURCES

TALK = [("q", "root", "user"), ("a", "q", "assistant")]


def sessions_of(importer, owner):
    return [session for session in importer.read.sessions() if session.owner == owner]


@pytest.mark.parametrize("name", SOURCES)
def test_each_owner_gets_all_of_a_source_and_touches_nobody_elses(importer, name):
    value, written = SOURCES[name]
    path = importer.write(written(value))
    first = importer.run(path, owner="u1")
    before = sessions_of(importer, "u1")
    for owner in (None, "u2"):
        assert importer.run_twice(path, owner=owner) == first
        sizes = sorted(session.messages for session in sessions_of(importer, owner))
        assert sizes == sorted(session.messages for session in before)
    assert importer.run(path, owner="u1").counts.keys() == {"already_there"}
    assert sessions_of(importer, "u1") == before


def test_one_owners_growth_and_purge_leave_the_others_conversation(importer_on_each_database):
    importer = importer_on_each_database
    for owner in ("u1", "u2"):
        importer.take([chatgpt(TALK[0])], owner=owner)
    importer.take([chatgpt(*TALK)], owner="u1")
    (one,), (two,) = sessions_of(importer, "u1"), sessions_of(importer, "u2")
    assert (one.messages, two.messages) == (2, 1)
    importer.log.purge(one.id)
    assert importer.take([chatgpt(*TALK)], owner="u1").counts == {"deleted": 1}
    assert importer.take([chatgpt(*TALK)], owner="u2").counts == {"extended": 1}


@pytest.mark.parametrize("owner", [None, "u2"])
def test_a_source_that_names_another_owners_session_does_not_reach_it(importer, owner):
    importer.take([chatgpt(TALK[0])], owner="u1")
    (theirs,) = sessions_of(importer, "u1")
    assert importer.take([chatgpt(*TALK, id=theirs.id)], owner=owner).counts == {"imported": 1}
    assert sessions_of(importer, "u1") == [theirs]
