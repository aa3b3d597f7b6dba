"""How common a word is in English and in Hindi, from wordfreq's lists, read when first needed."""

import gzip
import re
from functools import cache
from importlib.metadata import distribution
from itertools import islice
from math import inf
from typing import NamedTuple

import msgpack
from rapidfuzz.distance import Levenshtein

from ehsaas.text.scripts import fold, romanise
from ehsaas.text.spelling import spelling_key, spelling_keys
from ehsaas.text.word_caches import Recent

_DEVANAGARI_WORD = re.compile("[\u0900-\u0963]+")
_LAST_A = re.compile("aa(?<!aaa)a*+$", re.MULTILINE)
_RAREST_ENGLISH = 2.0
# People leave letters out far more readily than they add or change them. In tenths of a Zipf point.
_LEFT_OUT, _ADDED, _CHANGED = 4, 10, 10
_DOUBLED = (("chchh", "ch"), ("cch", "ch"), ("chh", "ch"), ("iy", "i"), ("ye", "e"), ("yi", "i"))
_ALIKE = (("ee", "i"), ("oo", "u"), ("w", "v"), ("z", "j"), ("ph", "f"), ("q", "k"), *_DOUBLED)


class HindiWord(NamedTuple):
    """The Devanagari word that a Roman spelling most likely stands for, and its Zipf frequency as spelt."""

    text: str
    zipf: float
    distance: float  # from its usual Roman spelling; 1 or more if a letter was added or changed


def _zipfs(name: str, rarest: float = 0) -> dict[str, float]:
    """A list is a header, and then the words of each hundredth of a Zipf point, from 9 down.

    wordfreq's own reader takes five times as long, most of it to import code for other languages.
    """
    path = distribution("wordfreq").locate_file(f"wordfreq/data/{name}.msgpack.gz")
    zipfs: dict[str, float] = {}
    with gzip.open(str(path)) as file:
        bands = msgpack.Unpacker(file)
        bands.read_array_header()
        for band, words in enumerate(islice(bands, 1, 1 + round((9 - rarest) * 100))):
            zipfs |= dict.fromkeys(words, 9 - band / 100)
    return zipfs


@cache
def _english() -> dict[str, float]:
    return _zipfs("large_en", _RAREST_ENGLISH)


@cache
def hindi_words() -> dict[str, float]:
    """Devanagari words as spelt, commonest first, with their Zipf frequencies."""
    return {word: zipf for word, zipf in _zipfs("small_hi").items() if _DEVANAGARI_WORD.fullmatch(word)}


@cache
def _hindi_folded() -> dict[str, float]:
    folded = fold("\n".join(hindi_words())).split("\n")
    return dict(zip(reversed(folded), reversed(hindi_words().values()), strict=True))


@cache
def _hindi_by_key() -> dict[str, list[tuple[str, str, float]]]:
    """Each word with its usual Roman spelling and its frequency, commonest first."""
    words = hindi_words()
    roman = romanise(fold("\n".join(words)))
    index: dict[str, list[tuple[str, str, float]]] = {}
    listed = zip(words, _typed(roman).split("\n"), words.values(), strict=True)
    for key, word in zip(spelling_keys(roman.split("\n")), listed, strict=True):
        index.setdefault(key, []).append(word)
    return index


def english_zipf(folded: str) -> float:
    """3 is once in a million words, 6 once in a thousand; 0 where the word is not listed."""
    return _english().get(folded, 0.0)


def hindi_zipf(folded: str) -> float:
    """As `english_zipf`, for Hindi in either script."""
    if not folded.isascii():
        return _hindi_folded().get(folded, 0.0)
    word = hindi_word(folded)
    return word.zipf if word else 0.0


def either_zipf(folded: str) -> float:
    """In the language in which the word is commoner."""
    return max(english_zipf(folded), hindi_zipf(folded))


def _hindi_word(folded: str) -> HindiWord | None:
    if not (candidates := _hindi_by_key().get(spelling_key(folded))):
        return None
    typed, best, likeliest = _typed(folded), None, -inf
    for word, usual, zipf in candidates:
        if zipf <= likeliest:
            break
        distance = Levenshtein.distance(typed, usual, weights=(_LEFT_OUT, _ADDED, _CHANGED)) / 10
        if zipf - distance > likeliest:
            best = HindiWord(word, likeliest := zipf - distance, distance)
    return best


hindi_word = Recent(_hindi_word).__getitem__


def _typed(roman: str) -> str:
    """Words, one a line, without the choices of letter that say nothing about which word is meant."""
    for one, other in _ALIKE:
        if one in roman:
            roman = roman.replace(one, other)
    return _LAST_A.sub("a", roman) if "aa" in roman else roman
