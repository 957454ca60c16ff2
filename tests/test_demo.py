import os
import subprocess
import sys

import turnlog
from tests.support import PROJECT

EXTRAS = ["agents", "claude_agent_sdk", "mcp", "psycopg", "pydantic_ai"]


def run_demo(folder, missing):
    """What the demo prints when the `missing` packages cannot be imported."""
    for name in missing:
        (folder.parent / f"{name}.py").write_text("raise ImportError('not installed')")
    environment = os.environ | {"PYTHONPATH": f"{folder.parent}:{PROJECT}"}
    command = [sys.executable, PROJECT / "docs/examples/demo.py", folder]
    demo = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert demo.returncode == 0, demo.stderr
    return demo.stdout


def test_the_demo_tells_its_story_afresh_and_proves_one_conversation(tmp_path):
    folder = tmp_path / "demo"
    folder.mkdir()
    with turnlog.open_blocking(folder / "demo.db") as earlier:
        earlier.create_session("lisbon", title="Left by an earlier run")
        turnlog.generate_key(folder / "demo.key", origin="example.com/demo")
        earlier.read.sign(folder / "demo.key")

    printed = run_demo(folder, missing=EXTRAS)

    assert "turn t1 was sent again" in printed
    with turnlog.open_reader(folder / "demo.db") as read:
        seal = read.verify().seal
        assert [turn.id for turn in read.turns("lisbon")] == ["t1", "t2"]
        assert [copy.copy_kind for copy in read.copies("lisbon")] == ["retry", "branch"]
        assert [child.agent for child in read.children("lisbon")] == ["weather"]
        assert len(read.scratchpad("lisbon/weather", agent="weather").thoughts) == 1
        assert "seafood" not in str(read.context("lisbon-v2"))
        assert [row.kind for row in read.recovery()] == ["unknown_tool_call"]
    assert seal in printed
    assert seal in (folder / "report.html").read_text()
    checked = printed.partition("OK: example.com/demo signed")[2]
    assert "Plan a weekend in Lisbon." in checked and "The train from Rossio" in checked
    assert "seafood" not in (folder / "proof.jsonl").read_text()


def test_with_the_core_alone_the_demo_says_what_a_proof_needs(tmp_path):
    printed = run_demo(tmp_path / "demo", missing=[*EXTRAS, "cryptography"])

    assert "pip install 'turnlog[proofs]'" in printed
    assert (tmp_path / "demo/report.html").exists()
