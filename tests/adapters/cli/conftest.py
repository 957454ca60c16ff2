import pytest

from tests.adapters.cli.story import tell_story


@pytest.fixture
def story(tmp_path):
    return tell_story(tmp_path / "story.db")
