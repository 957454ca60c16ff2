"""How a tool call went, where only its messages tell."""

import pytest

from tests.support import assistant, call, result
from turnlog.adapters.report.calls import Calls
from turnlog.domain.dialects import UNKNOWN_OUTCOME, display_of
from turnlog.domain.dialects.base import DENIED

MCP = {"name": "f", "arguments": "{}", "server_label": "s"}
TOOL = {"toolCallId": "c", "toolName": "f"}


def mcp(approve):
    return [
        {"type": "mcp_approval_request", "id": "r"} | MCP,
        {"type": "mcp_approval_response", "approval_request_id": "r", "approve": approve},
    ]


def vercel(approved):
    asked = {"type": "tool-approval-request", "approvalId": "r", "toolCallId": "c"}
    decided = {"type": "tool-approval-response", "approvalId": "r", "approved": approved}
    return [
        assistant([{"type": "tool-call", "input": {}} | TOOL, asked]),
        {"role": "tool", "content": [decided]},
    ]


RAN = {"type": "mcp_call", "id": "m", "approval_request_id": "r", "output": "ok"} | MCP
DENIED_PART = {"type": "tool-f", "toolCallId": "c", "state": "output-denied", "input": {}}


@pytest.mark.parametrize(
    ("messages", "outcome", "approved"),
    [
        ([call("c"), result("c", f"The file says: {DENIED}")], "ran", None),
        ([call("c"), result("c", DENIED)], "declined", False),
        ([call("c"), result("c", UNKNOWN_OUTCOME)], "unknown", None),
        (mcp(False), "declined", False),
        (mcp(True), "unanswered", True),
        ([*mcp(True), RAN], "ran", True),
        (vercel(False), "declined", False),
        (vercel(True), "unanswered", True),
        ([{"id": "m", "role": "assistant", "parts": [DENIED_PART]}], "declined", False),
    ],
)
def test_only_a_call_with_a_real_result_ran(messages, outcome, approved):
    calls = Calls()
    for entry_id, message in enumerate(messages):
        calls.add_message(entry_id, 1, display_of(message).parts)
    assert [(each.outcome, each.approved) for each in calls.found] == [(outcome, approved)]
