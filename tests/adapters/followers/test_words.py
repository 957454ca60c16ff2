"""What counts as a word, and what a snippet shows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turnlog.adapters.followers import words
from turnlog.adapters.followers.words import SearchQuery, terms_of


@pytest.mark.parametrize(
    ("query", "text", "found"),
    [
        ("strasse", "Die Straße", True),
        ("ΟΔΟΣ", "μια οδός", True),
        ("istanbul", "İSTANBUL", True),
        ("cat", "concatenate cats", False),
        ("cat", "bobcat, cat", True),
        ("weather", "get_weather()", True),
        ("python", "我用Python写", True),
        ("python写", "我用Python写", True),
        ("京北", "北京 北京", False),
        ("かき", "かぎ", False),
        ("서울", "서울에서 만나요", True),
        ("किताब", "यह किताब।", True),
        ("कि", "यह किताब", False),
        ("שלום", "שָׁלוֹם", True),
        ("🎉", "done🎉", True),
    ],
)
def test_a_query_finds_whole_words_or_substrings_of_unspaced_scripts(query, text, found):
    assert (SearchQuery(query).snippet_of(text) is not None) == found
    assert SearchQuery(query).terms <= set(terms_of(text).split()) or not found


@given(st.text("aé\u0301ß _-'北京タｶﾞ한कि🎉\0", max_size=12) | st.text(), st.data())
def test_the_index_keeps_every_term_of_a_query_that_finds_a_text(text, data):
    query = SearchQuery(text[data.draw(st.slices(len(text)))])
    if query.terms and query.snippet_of(text) is not None:
        assert query.terms <= set(terms_of(text).split())


@pytest.mark.parametrize("filler", ["plain ", "Straße e\u0301e\u0301 ", "北京"])
def test_a_snippet_is_one_short_line_around_the_match(filler):
    snippet = SearchQuery("needle").snippet_of(f"{filler * 300}\nNeedle\n{filler * 300}")
    assert snippet[0] == snippet[-1] == "…"
    assert " Needle " in snippet[:50]
    assert len(snippet) <= 162


def test_a_snippet_far_into_an_accented_text_folds_it_only_twice(monkeypatch):
    text, folded, fold = "Straße e\u0301 ﬁn " * 2000 + "needle" + " é" * 200, [], words.fold
    query = SearchQuery("needle")
    monkeypatch.setattr(words, "fold", lambda part: folded.append(len(part)) or fold(part))
    assert 30 < query.snippet_of(text).index("needle") <= 41
    assert sum(folded) <= 2 * len(text)
