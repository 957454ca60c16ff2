"""Small sources that are easy to misread, each with the result that it must give."""

import json

import pytest

from tests.adapters.importers.sources import CASES, texts
from tests.support import assistant, system, user

COMMAND, SHELL = "<command-name>/clear</command-name>", "<bash-input>make test</bash-input>"
CLEARED = ["Caveat: local commands follow.", COMMAND, "Fix the parser", "Fixed", SHELL]
FOUR_TURNS = [f"{kind}{number}" for number in "1234" for kind in "QA"]


@pytest.mark.parametrize(
    ("name", "transcript", "context"),
    [
        (
            "queued-prompt",
            ["Build the site", "", "built", "Use the green theme too", "Built, in green."],
            None,
        ),
        ("second-compact", FOUR_TURNS, ["SUM2", "Q4", "A4"]),
        ("preserved-segment", FOUR_TURNS[:6], ["SUM of Q1 only", *FOUR_TURNS[2:6]]),
        ("shell-after-clear", [*CLEARED, "<bash-stdout>ok</bash-stdout>"], None),
        ("same-parent-replies", ["Build", "On it", "", "built", "Built"], None),
        ("glued-line", FOUR_TURNS[:4], None),
    ],
)
def test_a_claude_code_session_is_one_whole_version(importer, name, transcript, context):
    told = importer.run_twice(CASES / f"{name}.jsonl")
    assert (told.failed, told.warnings) == (False, [])
    assert importer.versions(name) == [transcript]
    assert texts(importer.read.context(name)) == (context or transcript)


def test_look_alike_records_with_gemini_parts_give_every_message(importer):
    path = CASES / "gemini-parts-in-claude-records.jsonl"
    importer.run_twice(path)
    written = [json.loads(line)["message"] for line in path.read_text().splitlines()]
    assert importer.transcripts() == [written]
    assert importer.read.session(path.stem).turns == 1


def test_a_damaged_row_leaves_the_sound_ones(importer):
    assert importer.run_twice(CASES / "corrupt-row.db").failed
    assert importer.versions("x") == [["Q", "A"]]


def test_a_title_is_what_the_person_typed(importer):
    importer.run_twice(CASES / "ide-title.jsonl")
    assert importer.read.session("ide-title").title == "Rename the bed class"


def test_a_warm_up_alone_is_no_conversation(importer):
    assert importer.run_twice(CASES / "warmup-only").counts == {"unused": 1}
    assert importer.read.position() == 0


def test_branches_stay_apart(importer):
    importer.run_twice(CASES / "advanced-branches.db")
    assert importer.versions("trip") == [
        ["Where?", "Rome", "By train?", "Yes, train"],
        ["Where?", "Rome", "By plane?", "Yes, plane"],
    ]


@pytest.mark.parametrize(
    ("name", "context"),
    [
        ("anthropic-system.json", [system("Answer in French"), user("Hi"), assistant("Salut")]),
        ("capital-roles.jsonl", [user("Q"), assistant("A")]),
        ("citation-markers.json", [user("Tea?"), assistant("Try Assam tea.")]),
        ("thoughts.json", [user("q"), assistant("a")]),
    ],
)
def test_a_context_is_fit_to_send_as_it_is(importer, name, context):
    importer.run_twice(CASES / name)
    assert importer.read.context(importer.shown()) == context
    assert importer.read.session(importer.shown()).turns == 1


def test_thoughts_are_shown_and_the_model_is_noted(importer):
    importer.run_twice(CASES / "thoughts.json")
    assert importer.said("thoughts") == ["q", "Weighing\nHm", "Thought for 2s", "a"]
    assert importer.notes("thoughts")[-1]["model"] == "o3"


@pytest.mark.parametrize("first", ["one.jsonl", "two.jsonl", "."])
def test_a_summary_line_goes_with_its_leaf_and_is_purged_with_it(importer, first):
    told = importer.run(CASES / "foreign-title" / first)
    assert bool(told.warnings) == (first == "two.jsonl")
    importer.run_twice(CASES / "foreign-title")
    assert [each.title for each in importer.read.sessions()] == ["Tax return", "about bikes"]
    importer.log.purge("one")
    assert "Tax return" not in str(importer.read.events(bodies=True))


def test_conversations_are_listed_by_their_own_times(importer):
    def talk(day):
        return {"title": day, "messages": [user(day) | {"created_at": f"2025-03-{day}"}]}

    importer.take([talk("02"), talk("03"), talk("01")])
    assert [item.title for item in importer.read.catalog().items] == ["03", "02", "01"]
