"""The rule for saving a whole transcript. A letter is a message, and a capital a system one."""

import pytest

from tests.support import system, user
from turnlog.domain.values import jsontext
from turnlog.domain.values.baselines import Baseline, Stamp, digest_of, judge_save


def texts(letters):
    return [jsontext.encode(system(c) if c.isupper() else user(c)) for c in letters]


def digest(letters):
    return digest_of(texts(letters))


def read(letters, revision=5):
    return Baseline(revision=revision, digest=digest(letters), length=len(letters))


def judge(stored, offered, *, stamp=None, baseline=None, rewrite=False):
    return judge_save(
        texts(stored),
        texts(offered),
        stamp,
        baseline,
        stored_digest=digest(stored),
        rewrite=rewrite,
    )


@pytest.mark.parametrize(
    ("stored", "offered", "facts", "outcome"),
    [
        ("ab", "ab", {"stamp": Stamp(6, "other")}, "healed"),
        ("ab", "ab", {"stamp": Stamp(6, digest("ab"))}, "unchanged"),
        ("ab", "ab", {"stamp": Stamp(6, None)}, "unchanged"),
        ("ab", "ab", {"baseline": read("abc")}, "unchanged"),
        ("", "", {}, "unchanged"),
        ("a", "abcd", {"baseline": read("abc")}, "diverged"),
        ("a", "abcd", {"baseline": read("abc"), "rewrite": True}, "diverged"),
        ("ab", "abc", {}, "appended"),
        ("ab", "abc", {"baseline": read("a")}, "appended"),
        ("ab", "abc", {"baseline": read("ab"), "rewrite": True}, "appended"),
        ("ab", "ax", {"baseline": read("ab"), "rewrite": True}, "rewritten"),
        ("ab", "a", {"baseline": read("ab"), "rewrite": True}, "rewritten"),
        ("ab", "a", {"baseline": read("ab")}, "stale"),
        ("ab", "a", {"baseline": read("a"), "rewrite": True}, "stale"),
        ("ab", "", {}, "stale"),
        ("ab", "ax", {"baseline": read("ab")}, "diverged"),
        ("ab", "ax", {"rewrite": True}, "diverged"),
        ("Sa", "Ta", {}, "appended"),
        ("Sa", "Tab", {}, "appended"),
        ("Sab", "Ta", {}, "stale"),
        ("SUa", "SVab", {}, "diverged"),
        ("Sa", "xab", {}, "diverged"),
    ],
)
def test_the_first_matching_case_decides(stored, offered, facts, outcome):
    assert judge(stored, offered, **facts).outcome == outcome


@pytest.mark.parametrize(
    ("baseline", "stamp", "owns"),
    [
        (read("ab", revision=None), Stamp(9, "other"), True),
        (read("ab"), None, True),
        (read("ab"), Stamp(5, "other"), True),
        (read("ab"), Stamp(9, digest("ab")), True),
        (read("ab"), Stamp(9, "other"), False),
        (read("ab"), Stamp(9, None), False),
        (read("ay"), Stamp(5, digest("ab")), False),
        (read("ay", revision=None), None, False),
    ],
)
def test_only_an_owner_may_rewrite(baseline, stamp, owns):
    verdict = judge("ab", "ax", stamp=stamp, baseline=baseline, rewrite=True)
    assert verdict.outcome == ("rewritten" if owns else "diverged")


def test_the_verdict_says_how_much_is_shared_and_whether_the_lead_changed():
    assert judge("Sab", "Tax")[1:] == (2, True)
    assert judge("Sab", "Sax")[1:] == (2, False)


def test_key_order_makes_no_difference():
    verdict = judge_save(
        ['{"a":1,"b":2}'], ['{"b":2,"a":1}'], None, None, stored_digest="d", rewrite=False
    )
    assert verdict.outcome == "unchanged"
