import pytest

from tests.adapters.cli.story import tell_mishaps, tell_story


@pytest.fixture
def story(tmp_path):
    return tell_story(tmp_path / "story.db")


@pytest.fixture
def mishaps(tmp_path):
    return tell_mishaps(tmp_path / "mishaps.db")
