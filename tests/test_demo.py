import subprocess
import sys

import turnlog
from tests.support import PROJECT

# The demo must run with the core alone, so these are made impossible to import.
EXTRAS = ["agents", "claude_agent_sdk", "mcp", "psycopg", "pydantic_ai"]


def test_the_demo_tells_its_story_afresh_with_the_core_alone(tmp_path, monkeypatch):
    for name in EXTRAS:
        (tmp_path / f"{name}.py").write_text("raise ImportError('not installed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    folder = tmp_path / "demo"
    folder.mkdir()
    with turnlog.open_blocking(folder / "demo.db") as earlier:
        earlier.create_session("lisbon", title="Left by an earlier run")

    command = [sys.executable, PROJECT / "docs/examples/demo.py", folder]
    demo = subprocess.run(command, capture_output=True, text=True)

    assert demo.returncode == 0, demo.stderr
    assert "turn t1 was sent again" in demo.stdout
    with turnlog.open_reader(folder / "demo.db") as read:
        seal = read.verify().seal
        assert [turn.id for turn in read.turns("lisbon")] == ["t1", "t2"]
        assert [copy.copy_kind for copy in read.copies("lisbon")] == ["retry", "branch"]
        assert [child.agent for child in read.children("lisbon")] == ["weather"]
        assert len(read.scratchpad("lisbon/weather", agent="weather").thoughts) == 1
        assert "seafood" not in str(read.context("lisbon-v2"))
        assert [row.kind for row in read.recovery()] == ["unknown_tool_call"]
    assert seal in demo.stdout
    assert seal in (folder / "report.html").read_text()
