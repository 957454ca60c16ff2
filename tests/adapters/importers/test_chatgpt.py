from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import turnlog
from tests.adapters.importers.sources import Importer, chatgpt, texts
from tests.benchmarks.exports import write_chatgpt_export
from tests.support import user
from turnlog.domain.dialects import display_of

TREE = [
    ("q1", "root", "user"),
    ("a1", "q1", "assistant"),
    ("q2", "a1", "user"),
    ("a2", "q2", "assistant"),
    ("edit", "a1", "user"),
    ("a3", "edit", "assistant"),
    ("again", "edit", "assistant"),
]
VERSIONS = [["q1", "a1", "q2", "a2"], ["q1", "a1", "edit", "a3"], ["q1", "a1", "edit", "again"]]


def parts(*given):
    return {"content": {"content_type": "text", "parts": list(given)}}


@pytest.mark.parametrize("current", ["a2", "a3", "again"])
def test_edits_and_regenerations_are_retries_and_the_current_one_shows(
    importer_on_each_database, current
):
    importer = importer_on_each_database
    importer.take([chatgpt(*TREE, current=current)])
    assert importer.versions("c") == VERSIONS
    assert [each.copy_kind for each in importer.read.family("c")] == [None, "retry", "retry"]
    (item,) = importer.read.catalog().items
    assert (item.title, item.preview, item.turns) == ("Trip", current, 2)
    assert importer.read.recovery() == []


def test_siblings_with_identical_text_are_two_versions(importer):
    twins = [(name, "q1", "assistant", parts("Same")) for name in "xy"]
    importer.take([chatgpt(TREE[0], *twins)])
    assert importer.versions("c") == [["q1", "Same"], ["q1", "Same"]]


def test_the_sources_own_times_are_kept(importer):
    importer.take([chatgpt(*TREE[:2])])
    assert importer.read.session("c").created_at == datetime.fromtimestamp(1_699_999_999, UTC)
    assert [e.time.timestamp() for e in importer.read.entries("c")] == [
        1_700_000_000,
        1_700_000_001,
    ]


def test_a_chain_5000_deep_imports_in_order_whatever_the_order_of_its_keys(importer):
    names = ["root", *map(str, range(5000))]
    nodes = [(names[n + 1], names[n], "assistant" if n % 2 else "user") for n in range(5000)]
    conversation = chatgpt(*nodes)
    conversation["mapping"] = dict(reversed(conversation["mapping"].items()))
    importer.take([conversation])
    assert importer.said("c") == names[1:]
    assert importer.read.session("c").turns == 2500


def test_hidden_nodes_are_kept_and_start_no_turn(importer):
    about = {"content": {"content_type": "user_editable_context", "user_profile": "I cycle"}}
    nodes = [("s", "root", "system", parts("")), ("me", "s", "user", about), ("q", "me", "user")]
    importer.take([chatgpt(*nodes)])
    assert importer.said("c") == ["", "I cycle", "q"]
    assert [turn.start for turn in importer.read.turns("c")] == [2]


def test_a_tool_call_is_paired_with_its_result_and_nothing_of_a_node_is_lost(importer):
    picture = parts({"asset_pointer": "file-1"}, "What is this?")
    code = {"recipient": "python", "content": {"content_type": "code", "text": "1+1"}}
    nodes = [("q", "root", "user", picture), ("run", "q", "assistant", code), ("2", "run", "tool")]
    conversation = chatgpt(*nodes)
    importer.take([conversation])
    asked, called, answered = importer.read.context("c")
    assert asked == user("What is this?")
    assert importer.notes("c")[0]["source"] == conversation["mapping"]["q"]["message"]
    assert called["tool_calls"][0]["function"] == {"name": "python", "arguments": "1+1"}
    assert (answered["tool_call_id"], answered["content"]) == ("run", "2")


def test_a_prompt_that_is_blank_in_the_log_gains_its_placeholder(importer, monkeypatch):
    image = parts({"content_type": "image_asset_pointer", "asset_pointer": "file-1"})
    export = [chatgpt(("q", "root", "user", image), ("a", "q", "assistant"))]
    with monkeypatch.context() as patch:
        patch.setattr("turnlog.adapters.importers.sources.chatgpt._placeholder", lambda source: "")
        importer.take(export)
    importer.run_twice(importer.write(export))
    assert importer.versions("c") == [["[file-1]", "a"]]


def test_images_attachments_thoughts_and_tools_read_as_what_they_are(importer):
    image = parts({"content_type": "image_asset_pointer", "asset_pointer": "file-1"})
    thoughts = {"content": {"content_type": "thoughts", "thoughts": [{"content": "Hm"}]}}
    nodes = [
        ("q1", "root", "user", image),
        ("t", "q1", "assistant", thoughts),
        ("run", "t", "assistant", {"recipient": "python"}),
        ("2", "run", "tool", {"author": {"role": "tool", "name": "python"}}),
        ("q2", "2", "user", {"metadata": {"attachments": [{"name": "lease.pdf"}]}}),
    ]
    importer.take([chatgpt(*nodes)])
    whole = [entry.message | entry.notes for entry in importer.read.entries("c")]
    shown = [part for each in whole for part in display_of(each).parts]
    assert [(part.kind, part.text, part.name, part.call_id) for part in shown] == [
        ("attachment", "file-1", "image", ""),
        ("reasoning", "Hm", "", ""),
        ("call", "run", "python", "run"),
        ("result", "2", "python", "run"),
        ("words", "q2", "", ""),
        ("attachment", "lease.pdf", "file", ""),
    ]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Yes \ue200cite\ue202turn0a\ue202turn0b\ue201, it is", "Yes, it is"),
        ("\ue203Quoted.\ue204 \ue200filecite\ue202turn0file1\ue201\ue206", "Quoted."),
        ('Buy \ue200product_entity\ue202["turn0p","Kettle"]\ue201', "Buy Kettle"),
        ("See \ue200url\ue202the map\ue202turn0a\ue201", "See the map"),
        ("Odd \ue200entity\ue202{}\ue201", "Odd"),
        ("Cut short \ue200cite\ue202tu", "Cut short"),
        ("A stray \ue200mark\nand more", "A stray mark\nand more"),
    ],
)
def test_markers_give_way_to_the_words_that_the_app_shows(importer, written, shown):
    importer.take([chatgpt(TREE[0], (*TREE[1], parts(written)))])
    assert importer.said("c") == ["q1", shown]
    assert importer.notes("c")[1]["source"]["content"]["parts"] == [written]


def test_a_tools_message_that_answers_no_call_is_shown_but_not_sent(importer):
    importer.take([chatgpt(TREE[0], ("file", "q1", "tool"), ("a", "file", "assistant"))])
    assert importer.said("c") == ["q1", "file", "a"]
    assert texts(importer.read.context("c")) == ["q1", "a"]


def test_a_later_export_adds_only_what_is_new_and_an_earlier_one_nothing(importer):
    importer.take([chatgpt(*TREE[:4], update_time=1.7e9)])
    later = chatgpt(*TREE, current="a2", title="Lisbon", update_time=1.8e9)
    later["mapping"]["a1"]["message"]["field_of_a_later_year"] = True
    assert importer.take([later]).counts == {"extended": 1}
    assert importer.take([chatgpt(*TREE[:4], update_time=1.7e9)]).counts == {"already_there": 1}
    assert importer.versions("c") == VERSIONS
    assert importer.shown() == "c"
    assert {version.title for version in importer.read.family("c")} == {"Lisbon"}


@pytest.mark.parametrize(
    "gained",
    [
        parts({"asset_pointer": "file-1"}, "a1"),
        {"status": "finished_successfully", "metadata": {"citations": ["A guidebook"]}},
    ],
    ids=["image", "citations"],
)
def test_a_reply_that_gained_more_than_text_is_completed_in_place(importer, gained):
    begun = {"status": "in_progress"}
    for state in (begun, begun | gained, begun):
        importer.take([chatgpt(TREE[0], (*TREE[1], state))])
    (version,) = importer.read.family("c")
    _, reply = importer.notes(version.id)
    assert reply["source"] | gained == reply["source"]


def test_a_regeneration_in_an_export_with_other_fields_is_added_once(importer):
    importer.take([chatgpt(*TREE[:2])])
    later = chatgpt(("q1", "root", "user", {"channel": None}), TREE[1], ("b", "q1", "assistant"))
    importer.take([later])
    assert importer.versions("c") == [["q1", "a1"], ["q1", "b"]]


@pytest.mark.parametrize("current", ["a1", "root", "missing"])
def test_a_current_node_that_is_no_leaf_loses_no_version(importer, current):
    importer.take([chatgpt(*TREE, current=current)])
    assert importer.versions("c") == VERSIONS


@pytest.mark.parametrize("secret", ["q1", "call", "a1", "a2"])
def test_a_redacted_message_is_not_brought_back_and_the_conversation_still_grows(importer, secret):
    nodes = [
        TREE[0],
        ("call", "q1", "assistant"),
        *((a, "call", "assistant") for a in ("a1", "a2")),
    ]
    importer.take([chatgpt(*nodes)])
    versions = [version.id for version in importer.read.family("c")]
    holder = next(id for id in versions if secret in importer.said(id))
    importer.log.redact(
        holder, importer.read.entries(holder)[importer.said(holder).index(secret)].id
    )
    first, second = importer.versions("c")
    assert importer.take([chatgpt(*nodes)]).counts == {"already_there": 1}
    assert importer.take([chatgpt(*nodes, ("q2", "a2", "user"))]).warnings == []
    assert importer.versions("c") == [first, [*second, "q2"]]


def test_a_title_given_in_the_log_outlasts_later_exports(importer):
    importer.take([chatgpt(*TREE[:2])])
    importer.log.update_session("c", title="Mine")
    importer.take([chatgpt(*TREE[:4], title="Theirs")])
    assert importer.read.session("c").title == "Mine"


def test_an_archived_conversation_is_archived_and_can_still_grow(importer):
    importer.take([chatgpt(*TREE[:4], is_archived=True)])
    importer.take([chatgpt(*TREE, is_archived=True)])
    assert importer.read.session("c").archived
    assert importer.versions("c") == VERSIONS


def test_a_session_of_the_logs_own_with_the_same_id_is_untouched(importer):
    importer.log.create_session("c")
    importer.log.append("c", [user("Mine")])
    told = importer.take([chatgpt(*TREE[:2])])
    assert "Another session has its id" in told.warnings[0]
    assert [texts(each) for each in importer.transcripts()] == [["Mine"], ["q1", "a1"]]


def test_a_conversation_that_is_there_twice_is_imported_once(importer):
    told = importer.take([chatgpt(*TREE[:2]), chatgpt(*TREE[:2])])
    assert told.counts == {"imported": 1, "already_there": 1}


def test_a_bad_conversation_leaves_nothing_behind_and_stops_no_other(importer):
    looped = chatgpt(*TREE, id="looped")
    looped["mapping"]["q1"]["parent"] = "a1"
    huge = chatgpt(*TREE, ("big", "again", "user", parts("x" * 2**24)), id="huge")
    told = importer.run(importer.write([looped, chatgpt(*TREE[:2]), huge, 7]))
    assert [session.id for session in importer.read.sessions()] == ["c"]
    skips = "\n".join(told.skips)
    assert "line 1, item 1: Its nodes form a loop" in skips
    assert "item 3: Message 5 is past the limit message_bytes" in skips
    assert "item 4: It is not a ChatGPT conversation" in skips


def test_a_generated_export_imports_whole(importer):
    path = importer.folder / "conversations.json"
    written = write_chatgpt_export(path, 1.2)
    reached = []
    told = importer.run(path, progress=lambda done, total: reached.append(done / total))
    assert told.counts == {"imported": written}
    assert reached == sorted(reached) and 0 < reached[0] < reached[-1] == 1


@st.composite
def trees(draw):
    nodes = []
    for number in range(draw(st.integers(1, 9))):
        parent = draw(st.sampled_from(["root", *(node[0] for node in nodes)][::-1]))
        nodes.append((f"n{number}", parent, draw(st.sampled_from(["user", "assistant", "system"]))))
    return nodes


def paths(nodes):
    through = {"root": []}
    for name, parent, _ in nodes:
        through[name] = [*through[parent], name]
    return sorted(through[name] for name, *_ in nodes if name not in {node[1] for node in nodes})


@settings(max_examples=40)
@given(nodes=trees(), data=st.data())
def test_any_tree_gives_a_version_for_each_leaf_however_it_grew(tmp_path_factory, nodes, data):
    earlier = nodes[: data.draw(st.integers(1, len(nodes)))]
    with turnlog.open_blocking(":memory:") as log:
        importer = Importer(log, tmp_path_factory.mktemp("tree"))
        for state in (earlier, nodes):
            told = importer.take([chatgpt(*state)])
            assert (told.skips, told.warnings) == ([], [])
            assert sorted(importer.versions("c")) == paths(state)
            assert importer.said(importer.shown())[-1] == state[-1][0]
        assert log.read.verify().ok


@pytest.mark.parametrize(
    ("parts", "attachments", "placeholder"),
    [
        ([{"asset_pointer": "sediment://file_2"}], [], "[file_2]"),
        ([{"asset_pointer": "sediment://f"}, ""], [{"id": "f", "name": "oak.png"}], "[oak.png]"),
        ([""], [{"id": "f", "name": "lease.pdf"}], "[lease.pdf]"),
    ],
)
def test_a_prompt_that_is_only_a_file_names_it(importer, parts, attachments, placeholder):
    fields = {"content": {"parts": parts}, "metadata": {"attachments": attachments}}
    importer.take([chatgpt(("q", "root", "user", fields), ("a", "q", "assistant"))])
    assert texts(importer.read.context("c")) == [placeholder, "a"]
