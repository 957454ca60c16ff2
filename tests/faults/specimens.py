"""A small, sound source in each format that can be imported, for the fuzzer to spoil."""

import json

from tests.support import assistant, call, result, system, user

TIME = "2025-01-02T03:04:05Z"
MESSAGES = [
    system("Be brief"),
    user("one"),
    call("c"),
    result("c"),
    assistant("two"),
    user("three"),
]
CHAT = [{"title": "A", "created_at": TIME, "messages": MESSAGES}, {"messages": MESSAGES[1:3]}]


def _node(id, parent, children, role, **more):
    content = {"content_type": "text", "parts": [f"text {id}"]}
    message = {"author": {"role": role}, "content": content, "create_time": 1.7e9, **more}
    return id, {"id": id, "parent": parent, "children": children, "message": role and message}


CHATGPT = [
    {
        "id": "conversation",
        "title": "A",
        "create_time": 1.7e9,
        "update_time": 1.8e9,
        "is_archived": True,
        "current_node": "answer",
        "mapping": dict(
            [
                _node("root", None, ["ask", "edit"], None),
                _node("ask", "root", ["call", "again"], "user"),
                _node("call", "ask", ["result"], "assistant", recipient="python"),
                _node("result", "call", ["answer"], "tool"),
                _node("answer", "result", [], "assistant"),
                _node("again", "ask", [], "assistant"),
                _node("edit", "root", [], "user"),
            ]
        ),
    }
]


def _record(uuid, parent, role, content, **more):
    message = {"role": role, "content": content}
    if role == "assistant":
        message |= {"id": f"reply-{uuid[0]}", "usage": {"input_tokens": 3}}
    link = {"uuid": uuid, "parentUuid": parent, "sessionId": "session", "timestamp": TIME}
    return {"type": role, **link, "message": message, **more}


_TASK = {"type": "tool_use", "id": "c", "name": "Task", "input": {"prompt": "look"}}
_RESULT = {"type": "tool_result", "tool_use_id": "c", "content": "found"}
CLAUDE_CODE = [
    {"type": "summary", "summary": "A", "leafUuid": "f"},
    _record("a", None, "user", "one"),
    _record("b1", "a", "assistant", [{"type": "text", "text": "two"}]),
    _record("b2", "b1", "assistant", [_TASK]),
    _record("x", None, "user", "look", isSidechain=True, agentId="helper"),
    _record("y", "x", "assistant", "found", isSidechain=True),
    _record("c", "b2", "user", [_RESULT], toolUseResult={"agentId": "helper"}),
    _record("d", "c", "user", "rewound"),
    _record("e", "c", "user", "three"),
    {"type": "system", "subtype": "compact_boundary", "uuid": "z", "logicalParentUuid": "e"},
    _record("s", "z", "user", "So far", isCompactSummary=True),
    _record("f", "s", "assistant", "four"),
]

_ITEMS = [{"message": {"agentName": "root", "message": message}} for message in MESSAGES]
_SUB_SESSION = {"sub_session": {"id": "child", "created_at": TIME, "messages": _ITEMS[1:3]}}
_SUMMARY = {"summary": "So far", "first_kept_entry": 6}
DOCKER_AGENT = [
    {
        "id": "session",
        "title": "A",
        "created_at": TIME,
        "messages": [*_ITEMS[:3], _SUB_SESSION, *_ITEMS[3:], _SUMMARY],
    }
]

# A database is its tables: for each, the column names and then the rows.
DOCKER_AGENT_DATABASE = {
    "sessions": [
        ["id", "title", "created_at", "parent_id", "messages"],
        ["session", "A", TIME, None, None],
        ["child", "B", TIME, "session", json.dumps(_ITEMS[1:3])],
    ],
    "session_items": [
        ["session_id", "position", "item_type", "message_json", "subsession_id", "summary_text"],
        *(["session", n, "message", message, None, None] for n, message in enumerate(MESSAGES)),
        ["session", 6, "subsession", None, "child", None],
        ["session", 7, "summary", None, None, "So far"],
    ],
    "think_scratchpad": [
        ["root_id", "session_id", "agent_name", "toolset_key", "seq", "thought"],
        ["session", "session", "root", "cfg:0", 1, "hm"],
        ["session", "never stored", "root", "cfg:0", 1, "hm"],
    ],
}
OPENAI_AGENTS_DATABASE = {
    "agent_sessions": [["session_id", "created_at"], ["session", TIME]],
    "agent_messages": [
        ["id", "session_id", "message_data", "created_at"],
        *([n, "session", message, TIME] for n, message in enumerate(MESSAGES)),
    ],
}
