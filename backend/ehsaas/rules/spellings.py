"""Finding a listed word under the spelling that someone typed. A false match costs more than a miss."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from ehsaas.rules.entries import ANY_LANGUAGE, Entry
from ehsaas.rules.grammar import Marker
from ehsaas.text.frequencies import english_zipf, hindi_word, hindi_zipf
from ehsaas.text.scripts import fold
from ehsaas.text.spelling import close_key, close_keys, spelling_key, spelling_keys
from ehsaas.text.words import ENGLISH, HINDI

Listed = TypeVar("Listed", Entry, Marker)

# The Zipf frequency from which a spelling is taken to be a word in its own right.
ESTABLISHED = 3.3
_SPELT_ONE_WAY = (ENGLISH, "emoji")


class Spellings(Generic[Listed]):
    """Single words by their folded form and, where spelling varies, by their keys. The first listed wins."""

    def __init__(self, words: Sequence[tuple[str, Listed]]) -> None:
        self._exact: dict[str, list[Listed]] = {}
        self._close: dict[str, list[tuple[str, Listed]]] = {}
        self._loose: dict[str, list[tuple[str, Listed]]] = {}
        for folded, item in words:
            self._exact.setdefault(folded, []).append(item)
        varying = [(folded, item) for folded, item in words if _varies(folded, item.language)]
        forms = [folded for folded, _ in varying]
        for close, loose, word in zip(close_keys(forms), spelling_keys(forms), varying, strict=True):
            self._close.setdefault(close, []).append(word)
            self._loose.setdefault(loose, []).append(word)

    def exact(self, folded: str) -> Sequence[Listed]:
        return self._exact.get(folded, ())

    def respelt(self, folded: str) -> Iterator[Listed]:
        """Words that `folded` is another spelling of, nearest first."""
        loose = spelling_key(folded)
        if loose not in self._loose:
            return
        close = close_key(folded)
        own = _standard(folded)
        for form, item in self._close.get(close, ()):
            if folded.isascii() and form.isascii():
                if len(close) >= 3:
                    yield item
            elif own == _standard(form) if own else len(close) >= 5:
                yield item
        for form, item in self._loose[loose]:
            if (len(loose) >= 3 and own == _standard(form)) if own else len(loose) >= 5:
                yield item


def _varies(folded: str, language: str) -> bool:
    if language == ANY_LANGUAGE:
        return folded[0].isalpha() and english_zipf(folded) < ESTABLISHED
    return language not in _SPELT_ONE_WAY


def _standard(folded: str) -> str:
    """The well-known Hindi word that this spells, if any; short and long i and u count as one."""
    if hindi_zipf(folded) < ESTABLISHED:
        return ""
    word = hindi_word(folded) if folded.isascii() else None
    return (fold(word.text) if word else folded).replace("ी", "ि").replace("ू", "ु")


def is_home_language(language: str) -> bool:
    """Whether a post in Roman letters may be assumed to hold this language."""
    return language in (HINDI, ANY_LANGUAGE, *_SPELT_ONE_WAY)
