import json
import os
import signal
import subprocess
import sys

import pytest
from mcp import Client, MCPError, StdioServerParameters
from typer.testing import CliRunner

import turnlog
from tests.adapters.frameworks.support import host
from turnlog.adapters.cli.app import app
from turnlog.adapters.frameworks.mcp import think_server

TURNLOG = ["-m", "turnlog.adapters.cli"]


def server(*arguments):
    return StdioServerParameters(
        command=sys.executable, args=[*TURNLOG, "mcp", *arguments], env=dict(os.environ)
    )


async def think(client, **arguments):
    result = await client.call_tool("think", arguments)
    return result.is_error, result.content[0].text


async def test_thoughts_outlive_a_restart_of_the_server(target):
    async with Client(server(target, "--session", "s")) as client:
        [tool] = (await client.list_tools()).tools
        assert (tool.name, list(tool.input_schema["properties"])) == ("think", ["thought"])
        assert await think(client, thought="first") == (False, "Thoughts:\nfirst")
    async with Client(server(target, "--session", "s")) as client:
        assert await think(client, thought="second") == (False, "Thoughts:\nfirst\nsecond")
    async with host(target) as log:
        assert (await log.read.scratchpad("s", agent="mcp")).text == "Thoughts:\nfirst\nsecond"


async def test_the_model_cannot_choose_the_conversation():
    async with host(":memory:") as log:
        for session_id in ("mine", "other"):
            await log.create_session(session_id)
        before = await log.read.position()
        async with Client(think_server(log, "mine", agent="a")) as client:
            for arguments in ({"thought": "hm", "session_id": "other"}, {}, {"thought": 1}):
                is_error, text = await think(client, **arguments)
                assert is_error and "string" in text
            with pytest.raises(MCPError, match="no tool"):
                await client.call_tool("read", {})
        assert await log.read.position() == before


async def test_a_child_thinks_under_its_root_until_that_is_deleted():
    async with host(":memory:") as log:
        await log.create_session("root")
        await log.think("child", "lone \ud800", agent="a", root_id="root")
        async with Client(think_server(log, "child", agent="a", root_id="root")) as client:
            assert await think(client, thought="hm") == (False, "Thoughts:\nlone \ufffd\nhm")
            await log.delete("root")
            is_error, text = await think(client, thought="late")
            assert is_error and "deleted" in text


@pytest.mark.parametrize(
    ("options", "code"),
    [
        (["--session", "gone"], "deleted"),
        (["--session", "gone", "--root", "root"], "deleted"),
        (["--session", "s", "--root", "missing"], "not_found"),
        (["--session", "root", "--root", "other"], "ownership"),
        (["--session", "s", "--root", "child"], "ownership"),
        (["--session", "s", "--agent", ""], "invalid_input"),
    ],
)
def test_a_server_whose_every_call_would_fail_does_not_start(tmp_path, options, code):
    path = tmp_path / "log.db"
    with turnlog.open_blocking(path) as log:
        for session_id in ("root", "other", "gone"):
            log.create_session(session_id)
        log.spawn_child("root", "child")
        log.delete("gone")
    result = CliRunner().invoke(app, ["mcp", str(path), *options])
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"({code})" in result.stderr


def test_an_interrupt_ends_a_waiting_server_without_a_traceback(tmp_path):
    command = [sys.executable, *TURNLOG, "mcp", tmp_path / "log.db", "--session", "s"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
        print(json.dumps(ping), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["id"] == 1
        process.send_signal(signal.SIGINT)
        assert (process.wait(120), process.stderr.read()) == (-signal.SIGINT, "")


def test_without_the_extra_the_command_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    monkeypatch.delitem(sys.modules, "turnlog.adapters.frameworks.mcp")
    result = CliRunner().invoke(app, ["mcp", str(tmp_path / "log.db"), "--session", "s"])
    assert result.exit_code == 1
    assert "pip install 'turnlog[mcp]'" in result.stderr
    assert list(tmp_path.iterdir()) == []
