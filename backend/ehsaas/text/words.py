"""What can be said of a word out of context: its key, its script and the language it leans to."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources.abc import Traversable
from typing import NamedTuple

from ehsaas.shipped import shipped
from ehsaas.text.frequencies import english_zipf, hindi_word, hindi_zipf
from ehsaas.text.scripts import DEVANAGARI, ROMAN, fold, script_of
from ehsaas.text.spelling import spelling_key
from ehsaas.text.tables import read_table
from ehsaas.text.word_caches import Recent

HINDI, ENGLISH = "hindi", "english"
# A lead in Zipf points past which a word's neighbours cannot change its language.
SURE = 1.5
# The most that a function word of both languages (to, is, me) may lean by itself.
_SHARED = 0.5
LONGEST_WORD = 60
_UNLISTED, _PLAINLY_ENGLISH = 2.2, 2.8
_LAUGH = re.compile(r"(h[aei])\1{3,}h?")
_STRETCH = re.compile(r"(\D)\1{2,}")
_REPEATS = re.compile(r"(.)\1\1|h[aei]h[aei]h", re.DOTALL)  # either of the two


class Word(NamedTuple):
    key: str
    script: str
    language: str  # empty where the neighbours decide
    lean: float  # towards Hindi if positive, English if negative
    devanagari: str = ""


class CommonWords:
    """Function words and chat spellings, which frequency lists get wrong: h is है, u is you."""

    def __init__(self, folder: Traversable) -> None:
        self.listed: dict[str, dict[str, str]] = {}
        for row in read_table(folder / "grammar" / "common-words.tsv", ("word", "language", "spellings")):
            for spelling in row.items("spellings"):
                languages = self.listed.setdefault(fold(spelling), {})
                languages.setdefault(row.required("language").lower(), row.required("word"))
        words = [word for languages in self.listed.values() for word in languages.values()]
        self._known = {*self.listed, *map(fold, words)}

    def __contains__(self, folded: str) -> bool:
        return folded in self._known

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CommonWords) and self.listed == other.listed

    def __hash__(self) -> int:
        return len(self.listed)

    def standard(self, folded: str, language: str = HINDI) -> str:
        """The folded word that a listed spelling stands for in that language; else empty."""
        return fold(self.listed[folded].get(language, "")) if folded in self.listed else ""

    def describe(self, text: str) -> Word:
        script, folded = script_of(text), fold(text)
        if script != ROMAN:
            key = spelling_key(folded) or folded or text
            return Word(key, script, HINDI if script == DEVANAGARI else script, 0)
        if len(folded) > LONGEST_WORD:
            return Word(spelling_key(folded), script, "", 0)
        spellings = unstretched(folded)
        for spelling in spellings:
            if spelling in self.listed:
                return self._listed(spelling)
        english_zipfs, hindi = list(map(english_zipf, spellings)), hindi_word(spellings[-1])
        zipf = max(english_zipfs)
        english = spellings[english_zipfs.index(zipf)]
        lean = max(hindi.zipf if hindi else 0, _UNLISTED) - max(zipf, _UNLISTED)
        if hindi is None and zipf >= _PLAINLY_ENGLISH:
            lean = -SURE
        language = HINDI if lean >= SURE else ENGLISH if lean <= -SURE else ""
        key = spelling_key(english if lean < 0 else spellings[-1])
        return Word(key, script, language, max(-SURE, min(SURE, lean)), hindi.text if hindi else "")

    def _listed(self, spelling: str) -> Word:
        words = self.listed[spelling]
        language, word = next(iter(words.items()))
        if len(words) > 1:
            lead = hindi_zipf(self.standard(spelling)) - english_zipf(self.standard(spelling, ENGLISH))
            return Word(
                spelling_key(word), ROMAN, "", max(-_SHARED, min(_SHARED, lead / 2)), words.get(HINDI, "")
            )
        lean = {HINDI: SURE, ENGLISH: -SURE}.get(language, 0)
        return Word(spelling_key(word), ROMAN, language, lean, words.get(HINDI, ""))


@cache
def shipped_common_words() -> CommonWords:
    return CommonWords(shipped("lexicon"))


def _unstretched(folded: str) -> Sequence[str]:
    """The word itself or, if letters are stretched, what it may stand for: good and god for goood."""
    if not _REPEATS.search(folded):
        return (folded,)
    folded = _LAUGH.sub(r"\1\1\1", folded)
    if not _STRETCH.search(folded):
        return (folded,)
    last_single = _STRETCH.sub(lambda run: run[1] if run.end() == len(folded) else run[1] * 2, folded)
    return tuple(dict.fromkeys([_STRETCH.sub(r"\1\1", folded), last_single, _STRETCH.sub(r"\1", folded)]))


unstretched: Callable[[str], Sequence[str]] = Recent(_unstretched).__getitem__
