"""What the lexicon says of one word: as typed, respelt, or taken apart."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from ehsaas.rules.entries import ANY_LANGUAGE, Entry
from ehsaas.rules.grammar import Marker
from ehsaas.rules.groups import NO_GROUP
from ehsaas.rules.spellings import ESTABLISHED, Listed, Spellings, is_home_language
from ehsaas.text.frequencies import either_zipf, english_zipf, hindi_zipf
from ehsaas.text.subwords import DERIVES, JOINS, NEGATES, Morphology, Split
from ehsaas.text.words import ENGLISH, HINDI, LONGEST_WORD, CommonWords, unstretched

# The Zipf frequency from which a word is too common to be read as another language's, or as a compound.
COMMON = 4.0
_SHORTEST_HEAD = 4


class Hit(NamedTuple):
    entry: Entry
    parts: tuple[str, ...] = ()
    how: str = ""  # "respelt" or an effect from subwords; empty if found as typed
    needs: str = ""  # a language that the post must show, as the word is also a common one of another


class Lookup:
    def __init__(
        self,
        entries: Spellings[Entry],
        markers: Spellings[Marker],
        morphology: Morphology,
        common_words: CommonWords,
    ) -> None:
        self._entries, self._markers = entries, markers
        self._morphology, self._common_words = morphology, common_words

    def exact(self, symbol: str) -> Entry | None:
        return next(iter(self._entries.exact(symbol)), None)

    def marker(self, folded: str, language: str) -> Marker | None:
        found = self._whole(self._markers, folded, language)
        return found[0] if found and not _needs(found[0].language, folded) else None

    def entry(self, folded: str, language: str) -> Hit | None:
        found = self._whole(self._entries, folded, language)
        whole = found and Hit(found[0], how=found[1], needs=_needs(found[0].language, folded))
        plain = unstretched(folded)[-1]
        if (whole and not whole.needs) or plain in self._common_words or len(plain) > LONGEST_WORD:
            return whole
        return next(self.splits(plain, language), whole)

    def splits(self, folded: str, language: str) -> Iterator[Hit]:
        """Readings of the word as a listed stem with affixes, or as a compound; the likeliest first."""
        if not folded[0].isalpha():
            return
        splits = [split for split in self._morphology.affix_splits(folded) if split.leaves_enough]
        yield from self._with_listed_stems(splits, folded, language)
        if either_zipf(folded) >= COMMON:
            return
        for stem, affix, _ in splits:
            deeper = self._morphology.derivations(stem)
            for inner in self._with_listed_stems(deeper, stem, affix.language) if deeper else ():
                fits = inner.entry.language == affix.language and not affix.effect == inner.how == NEGATES
                if fits and self._may_be(affix.language, folded, language):
                    parts = (affix.text, *inner.parts) if affix.is_prefix else (*inner.parts, affix.text)
                    how = NEGATES if NEGATES in (affix.effect, inner.how) else DERIVES
                    yield inner._replace(parts=parts, how=how)
        yield from self._compounds(folded)

    def _with_listed_stems(self, splits: list[Split], folded: str, language: str) -> Iterator[Hit]:
        for split in splits:
            affix = split.affix
            if (
                self._entries.has_like(split.stem)
                and self._may_be(affix.language, folded, language)
                and (entry := self._stem(split, loosely=either_zipf(folded) < ESTABLISHED))
            ):
                yield Hit(entry, split.parts, affix.effect, _needs(affix.language, folded))

    def _compounds(self, folded: str) -> Iterator[Hit]:
        if english_zipf(folded) or hindi_zipf(folded) >= COMMON:
            return
        for parts in filterfalse(self._entries.forms.keys().isdisjoint, self._morphology.compounds(folded)):
            for head, other in (parts, parts[::-1]):
                # Many names end in a short word by chance.
                shortest = _SHORTEST_HEAD - (not head.isascii()) + (0 if head == parts[0] else 2)
                if len(head) < shortest or len(other) < 3:
                    continue
                for entry in self._entries.exact(head):
                    zipf = english_zipf(other) if entry.language == ENGLISH else hindi_zipf(other)
                    is_word = zipf >= (ESTABLISHED if len(other) > 3 else COMMON + 1)
                    is_cue = entry.group != NO_GROUP and is_home_language(entry.language)
                    if is_cue and (is_word or self._entries.exact(other)):
                        yield Hit(entry, parts, JOINS)

    def _whole(self, words: Spellings[Listed], folded: str, language: str) -> tuple[Listed, str] | None:
        spellings: Sequence[str] = unstretched(folded)
        if spellings[0] != folded:
            spellings = (folded, *spellings)
        for spelling in spellings:
            if listed := words.exact(spelling):
                fitting = [item for item in listed if self._fits(item.language, spelling, language)]
                if fitting:
                    return _nearest(fitting, language), ""
        for spelling in spellings:
            if spelling in self._common_words:
                listed = words.exact(self._common_words.standard(spelling, language))
                return (listed[0], "respelt") if listed else None
        for spelling in spellings[-2:] if len(folded) <= LONGEST_WORD else ():
            may_be = words.may_respell(spelling) and self._may_be(HINDI, spellings[-1], language)
            if may_be and (respelt := list(words.respelt(spelling))):
                return _nearest(respelt, language), "respelt"
        return None

    def _stem(self, split: Split, *, loosely: bool) -> Entry | None:
        """The entry for a split's stem. A well-known word needs its stem spelt just as listed."""
        stem, language = split.stem, split.affix.language
        if stem in self._common_words and not self._entries.exact(stem):
            return None
        found: Iterable[Entry] = self._entries.exact(stem)
        if loosely and not found and language != ENGLISH and len(stem) >= _SHORTEST_HEAD:
            found = self._entries.sounding_like(stem)
        return next((entry for entry in found if entry.language in (language, ANY_LANGUAGE)), None)

    def _fits(self, listed_as: str, folded: str, language: str) -> bool:
        """A word spelt as listed matches, unless it is here a common word of the other language."""
        if {listed_as, language} != {HINDI, ENGLISH}:
            return True
        if folded in self._common_words:
            return False
        hindi, english = hindi_zipf(folded), english_zipf(folded)
        if language == HINDI:
            return hindi < max(COMMON, english)
        return english < max(COMMON, hindi) or hindi < ESTABLISHED

    def _may_be(self, wanted: str, folded: str, language: str) -> bool:
        """Whether a word tagged `language` may be respelt or split by the rules of `wanted`."""
        if not folded.isascii():
            return True
        if wanted == ENGLISH:
            return language == ENGLISH or hindi_zipf(folded) < max(ESTABLISHED, english_zipf(folded))
        return english_zipf(folded) <= max(hindi_zipf(folded), 0 if language == ENGLISH else COMMON)


def _nearest(items: list[Listed], language: str) -> Listed:
    """A project's cue, or else the word's own language, or else a home language."""
    return min(
        items,
        key=lambda item: (
            item.language != ANY_LANGUAGE,
            item.language != language,
            not is_home_language(item.language),
        ),
    )


def _needs(language: str, folded: str) -> str:
    if is_home_language(language):
        return ""
    return language if either_zipf(folded) >= ESTABLISHED else ""
