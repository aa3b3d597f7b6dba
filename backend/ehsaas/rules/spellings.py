"""Finding a listed word under the spelling that someone typed. A false match costs more than a miss."""

import re
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from rapidfuzz.distance import Levenshtein

from ehsaas.rules.entries import ANY_LANGUAGE, Entry
from ehsaas.rules.grammar import Marker
from ehsaas.rules.initials import is_acronym
from ehsaas.text.frequencies import english_zipf, hindi_word, hindi_zipf
from ehsaas.text.scripts import fold
from ehsaas.text.spelling import close_key, close_keys, spelling_key, spelling_keys
from ehsaas.text.words import ENGLISH, HINDI

Listed = TypeVar("Listed", Entry, Marker)

# The Zipf frequency from which a spelling is taken to be a word in its own right.
ESTABLISHED = 3.3
# Lengths of key: a shorter one than the first fits too many words, and a long one fits by itself.
_SHORT, _LONG = 3, 5
SPELT_ONE_WAY = (ENGLISH, "emoji")
# Initials and masked words have no sound that another spelling could share.
_NOT_PRONOUNCED = re.compile(r"[b-df-hj-np-tv-z]{1,4}|.*\*")


class Spellings(Generic[Listed]):
    """Single words by their folded form and, where spelling varies, by their keys. The first listed wins."""

    def __init__(self, words: Sequence[tuple[str, Listed]]) -> None:
        self.forms: dict[str, list[Listed]] = {}
        self._close: dict[str, list[tuple[str, Listed]]] = {}
        self._loose: dict[str, list[tuple[str, Listed]]] = {}
        for folded, item in words:
            self.forms.setdefault(folded, []).append(item)
        varying = [(folded, item) for folded, item in words if _varies(folded, item)]
        forms = [folded for folded, _ in varying]
        for close, loose, word in zip(close_keys(forms), spelling_keys(forms), varying, strict=True):
            self._close.setdefault(close, []).append(word)
            self._loose.setdefault(loose, []).append(word)

    def exact(self, folded: str) -> Sequence[Listed]:
        return self.forms.get(folded, ())

    def has_like(self, folded: str) -> bool:
        """A quick test that most words fail: whether `exact` or `sounding_like` may give anything."""
        return folded in self.forms or close_key(folded) in self._close

    def may_respell(self, folded: str) -> bool:
        """The same for `respelt`."""
        return spelling_key(folded) in self._loose or close_key(folded) in self._close

    def sounding_like(self, folded: str) -> Iterator[Listed]:
        """Words with the same sounds, vowels included. Roman blurs द and ड, so other scripts need more."""
        close = close_key(folded)
        for form, item in self._close.get(close, ()):
            if folded.isascii() and form.isascii():
                if len(close) >= _SHORT:
                    yield item
            elif _standard(folded) == _standard(form) if _standard(folded) else len(close) >= _LONG:
                yield item

    def respelt(self, folded: str) -> Iterator[Listed]:
        """Words that `folded` is another spelling of, nearest first."""
        yield from self.sounding_like(folded)
        loose = spelling_key(folded)
        for form, item in self._loose.get(loose, ()):
            if own := _standard(folded):
                if len(loose) >= _SHORT and own == _standard(form):
                    yield item
            elif len(loose) >= _LONG or (len(loose) > _SHORT and _one_vowel_apart(folded, form)):
                yield item


def _one_vowel_apart(typed: str, listed: str) -> bool:
    return typed.isascii() and Levenshtein.distance(close_key(typed), close_key(listed)) <= 1


def _varies(folded: str, item: Entry | Marker) -> bool:
    if item.language in SPELT_ONE_WAY or is_acronym(item.form) or _NOT_PRONOUNCED.fullmatch(folded):
        return False
    return item.language != ANY_LANGUAGE or (folded[0].isalpha() and english_zipf(folded) < ESTABLISHED)


def _standard(folded: str) -> str:
    """The well-known Hindi word that this spells, if any; short and long i and u count as one."""
    if hindi_zipf(folded) < ESTABLISHED:
        return ""
    word = hindi_word(folded) if folded.isascii() else None
    if word and word.distance >= 1:
        return ""
    return (fold(word.text) if word else folded).replace("ी", "ि").replace("ू", "ु")


def is_home_language(language: str) -> bool:
    """Whether a post in Roman letters may be assumed to hold this language."""
    return language in (HINDI, ANY_LANGUAGE, *SPELT_ONE_WAY)
