"""Other people's files, where they are at hand."""

import json
import shutil

from tests.support import SAMPLES, needs_samples
from turnlog.domain.dialects import answers_in, calls_in, text_of

pytestmark = needs_samples


def take(importer, folder):
    """Import a read-only copy of some samples twice, and check that it is as it was."""
    copy = shutil.copytree(SAMPLES / folder, importer.folder / folder)
    before = {path: path.read_bytes() for path in copy.iterdir()}
    for path in (*before, copy):
        path.chmod(0o555)
    try:
        told = importer.run_twice(copy)
    finally:
        copy.chmod(0o755)
    assert {path: path.read_bytes() for path in copy.iterdir()} == before
    assert (told.skips, told.warnings) == ([], [])
    return told


def test_chat_samples_come_back_equal(importer):
    told = take(importer, "chat")
    assert (told.counts, told.messages) == ({"imported": 113}, 353)
    rows = [
        row for path in sorted(SAMPLES.glob("chat/*")) for row in path.read_bytes().splitlines()
    ]
    assert json.dumps(importer.transcripts()) == json.dumps(
        [json.loads(r)["messages"] for r in rows]
    )
    stored = [message for transcript in importer.transcripts() for message in transcript]
    assert [sum(len(find(m)) for m in stored) for find in (calls_in, answers_in)] == [103 + 5, 5]
    assert sum(session.turns for session in importer.read.sessions()) == 103 + 7 + 5


def test_the_chatgpt_sample_is_a_family_of_three_that_shows_the_second_joke(importer):
    take(importer, "chatgpt")
    assert importer.read.catalog().items[0].versions == 3
    assert importer.notes(importer.shown())[-1]["source"]["id"].startswith("f63b8e17")


def test_claude_code_samples(importer):
    assert take(importer, "claude-code").counts == {"imported": 3}
    (plain,) = importer.read.sessions(prefix="7f2abd2d")
    messages = importer.read.transcript(plain.id)
    replies = [message for message in messages if message["role"] == "assistant"]
    notes = [each for each in importer.notes(plain.id) if "model" in each]
    assert (plain.turns, plain.usage["output_tokens"]) == (2, 844)
    assert (len(replies), sum(len(each["source"]) for each in notes)) == (6, 13)
    calls = [call.id for reply in replies for call in calls_in(reply)]
    assert len(calls) == 4 and calls == [id for message in messages for id in answers_in(message)]

    parent, child = importer.read.sessions(prefix="88a8d761")
    assert (parent.messages, child.messages, child.parent_id) == (3, 2, parent.id)

    first, rewound = importer.read.family("s1")
    assert len({t.id for each in (first, rewound) for t in importer.read.turns(each.id)}) == 5
    summary, *rest = importer.read.context(rewound.id)
    assert "Summary: " in text_of(summary) and len(rest) == 2


def test_the_codex_sample(importer):
    take(importer, "codex")
    (session,) = importer.read.sessions()
    messages = importer.read.transcript(session.id)
    assert (session.turns, session.usage["output_tokens"]) == (2, 408)
    assert sum(message.get("role") == "user" for message in messages) == 3
    calls = [call.id for message in messages for call in calls_in(message)]
    assert len(calls) == 5 and calls == [id for message in messages for id in answers_in(message)]
    assert importer.read.context(session.id) == messages


def test_docker_agent_samples(importer):
    take(importer, "docker-agent")
    assert [(each.turns, each.messages) for each in importer.read.sessions()] == [(1, 4), (1, 2)]
