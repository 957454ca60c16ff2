"""What a word is. The scan and both indexes ask this module, so that they agree."""

import re
import struct
import unicodedata
from zlib import crc32

# Scripts that put no spaces between words: Thai, Lao, Myanmar, Khmer, kana, Han. Also Hangul,
# which joins particles to its words, and emoji. A query finds any substring of these.
_UNSPACED = (
    "\u0e01-\u0eff\u1000-\u1049\u1780-\u17d3\u3005-\u3007\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff\uac00-\ud7a3"
    "\u2600-\u27bf\U0001f300-\U0001faff"
)
_INDIC = "\u0900-\u0963\u0966-\u0df3"  # Their vowel signs are marks, which `\w` leaves out.
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[{_INDIC}])"
_WORD = re.compile(f"{_LETTER}+")
_RUN = re.compile(f"[{_UNSPACED}]+")
_ACCENT = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f"
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670"  # Hebrew and Arabic vowel points
    "\u00ad\ufe00-\ufe0f]"  # Soft hyphens and variation selectors
)
_STROKED = dict(zip("øłđħı", "oldhi", strict=True))  # Unicode does not decompose these.
_ASCII_GAPS = bytes(code if chr(code).isalnum() else 32 for code in range(256))
_SNIPPET_LENGTH, _LEAD_IN = 160, 40


def fold(text: str) -> str:
    """The text without case or accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    for stroked, plain in _STROKED.items():
        bare = bare.replace(stroked, plain)
    return unicodedata.normalize("NFC", bare)


def terms_of(text: str) -> str:
    """What an index keeps of a text, with spaces between: the terms of any query that finds it."""
    folded = fold(text)
    if folded.isascii():
        return _checksums(set(folded.encode().translate(_ASCII_GAPS).split()))
    found = set(_WORD.findall(folded))
    for run in _RUN.findall(folded):
        found.update(run, _pairs(run))
    return _checksums({word.encode() for word in found})


def label(kind: str, value: str) -> str:
    """A term that no word gives, by which an index narrows to an owner or a session."""
    return f"{kind}{crc32(value.encode()):08x}"


class SearchQuery:
    """The words that a text must all hold. Whatever else the query has only separates them."""

    def __init__(self, query: str, *, as_typed: bool = False) -> None:
        """`as_typed` lets a word that ends the query match any word that starts with it."""
        folded = fold(query)
        self._unfinished = {
            m[0] for m in _WORD.finditer(folded) if as_typed and m.end() == len(folded)
        }
        self._words, self._runs = set(_WORD.findall(folded)), set(_RUN.findall(folded))
        self.is_empty = not (self._words or self._runs)
        pieces = (self._words - self._unfinished).union(
            *(_pairs(run) or [run] for run in self._runs)
        )
        self.terms = set(_checksums({piece.encode() for piece in pieces}).split())

    def snippet_of(self, text: str) -> str | None:
        """A line of the text around its first match, or None if it lacks any of the words."""
        folded, starts = fold(text), []
        for piece in (*self._runs, *self._words):
            is_whole = piece not in self._unfinished
            start = (
                folded.find(piece) if piece in self._runs else _find_word(folded, piece, is_whole)
            )
            if start < 0:
                return None
            starts.append(start)
        first = min(starts)
        return _line_at(text, first if text.isascii() else _before_folding(text, first))


def _before_folding(text: str, offset: int) -> int:
    """Folding can change lengths. Each step folds half as much as the one before."""
    low, high = 0, len(text)
    while high - low > 1:
        middle = (low + high) // 2
        if (length := len(fold(text[low:middle]))) <= offset:
            low, offset = middle, offset - length
        else:
            high = middle
    return low


def _find_word(folded: str, word: str, is_whole: bool) -> int:
    start = folded.find(word)
    while rest := start >= 0 and _WORD.match(folded, start):
        if (rest[0] == word or not is_whole) and not (
            start and _WORD.match(folded, start - 1, start)
        ):
            return start
        start = folded.find(word, rest.end())
    return -1


def _line_at(text: str, match: int) -> str:
    start = max(match - _LEAD_IN, 0) if len(text) > _SNIPPET_LENGTH else 0
    if start:
        start = text.find(" ", start, match) + 1 or start
    end = start + _SNIPPET_LENGTH
    line = " ".join(text[start:end].split())
    return f"{'…' if start else ''}{line}{'…' if end < len(text) else ''}"


def _pairs(run: str) -> list[str]:
    return [run[n : n + 2] for n in range(len(run) - 1)]


def _checksums(words: set[bytes]) -> str:
    """Terms are checksums, so any word fits either database, and none of their files spells it.

    Two words may share one. That is harmless, since every candidate's text is checked.
    """
    return struct.pack(f">{len(words)}I", *map(crc32, words)).hex(" ", 4)
