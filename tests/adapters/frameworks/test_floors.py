"""`make test` runs each framework at the lowest version that its extra allows."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support import PROJECT


@pytest.mark.parametrize(
    "extra", ["openai-agents", "pydantic-ai", "claude-agent", "langgraph", "adk", "mcp"]
)
def test_a_frameworks_floor_is_the_version_that_is_pinned(extra):
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    lines = (PROJECT / "constraints.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if "==" in line)
    [requirement] = map(Requirement, project["optional-dependencies"][extra])
    [floor] = requirement.specifier
    assert Version(floor.version) == Version(pins[requirement.name])
