"""Phrases as a tree of words, and the walk that finds the longest one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ehsaas.rules.entries import ANY_LANGUAGE, Entry, language_of
from ehsaas.rules.grammar import CONTRAST, INTENSIFIER, NEGATOR, Marker
from ehsaas.rules.lookup import COMMON, Hit
from ehsaas.rules.slots import END, WORD, SetWord, spelt_out
from ehsaas.rules.spellings import SPELT_ONE_WAY
from ehsaas.text.frequencies import english_zipf
from ehsaas.text.spelling import close_key, prepare_keys, spelling_key
from ehsaas.text.subwords import INFLECTS, Morphology
from ehsaas.text.words import ENGLISH, CommonWords, unstretched

# A name of the words that may stand inside any phrase.
_INTERRUPTS = "{interrupts}!"
_INNER_E = re.compile("(?<=.)(?:e|ai)(?!h|i?n?$)")


def phrase_key(word: str) -> str:
    """What a word answers to in a phrase: its key, but a short one keeps its e, since der is not dar."""
    key = spelling_key(word)
    return f"~{key}~e" if len(key) <= 3 and _INNER_E.search(close_key(word)) else f"~{key}"


@dataclass(slots=True)
class Node:
    following: dict[str, "Node"] = field(default_factory=dict)
    item: Entry | Marker | None = None
    last_item: Entry | Marker | None = None  # counts only at the end of a clause

    def add(self, names: Sequence[str], item: Entry | Marker) -> None:
        node, is_last = self, names[-1] == END
        for name in names[:-1] if is_last else names:
            node = node.following.get(name) or node.following.setdefault(name, Node())
        if is_last:
            node.last_item = node.last_item or item
        else:
            node.item = node.item or item


# A place in the tree, and the place in the text of a word that interrupted the phrase.
Walk = tuple[Node, int | None]


class Unit(NamedTuple):
    """A word or symbol as the matcher sees it."""

    names: tuple[str, ...]  # all that it answers to inside a phrase, most exact first
    opens: tuple[Walk, ...] = ()
    hit: Hit | None = None
    marker: Marker | None = None
    stops: bool = False  # ends a clause
    followed_by: frozenset[str] = frozenset()  # the names with which a phrase that it opens can go on
    before: int = 0  # of a hashtag's word: how many of the hashtag's characters lie on either side
    after: int = 0


class Phrases:
    """English words stand in the tree as they are spelt, and those of other languages by their keys."""

    def __init__(
        self,
        phrases: Sequence[tuple[list[str], Entry | Marker]],
        sets: Sequence[SetWord],
        morphology: Morphology,
        common_words: CommonWords,
    ) -> None:
        self._root, self._morphology, self._common_words = Node(), morphology, common_words
        varying = list(
            {word for words, item in phrases if item.language not in SPELT_ONE_WAY for word in words}
            | {word for _, word, column in sets if language_of(column) not in SPELT_ONE_WAY}
        )
        standard = [common_words.standard(word) or word for word in varying]
        prepare_keys(standard)
        self._keys = dict(zip(varying, map(phrase_key, standard), strict=True))
        self._used = {END}
        self._units: dict[tuple[str, ...], Unit] = {}
        for words, item in phrases:
            if item.language in (*SPELT_ONE_WAY, ANY_LANGUAGE):
                self._add(words, item)
            if item.language not in SPELT_ONE_WAY:
                self._add([self._keys[word] if word[0].isalpha() else word for word in words], item)
        self._slots: dict[str, list[str]] = {}
        for slot, word, column in sets:
            name = word if language_of(column) in SPELT_ONE_WAY else self._keys[word]
            self._slots.setdefault(name, []).append(slot)

    def _add(self, names: Sequence[str], item: Entry | Marker) -> None:
        for way in spelt_out(names):
            self._root.add(way, item)
            self._used.update(way)

    def names_of(self, folded: str, language: str) -> list[str]:
        """A word's spellings and keys, those of its stems, and the slots that it can fill."""
        spellings = unstretched(folded)
        plain, common = spellings[-1], self._common_words
        names = [folded, *spellings, common.standard(plain, ENGLISH) or plain]
        varying = [common.standard(plain) or plain, *spellings[:-1]]
        # The other words of a phrase vouch for a short stem, but a function word only inflects into another.
        is_common = plain in common
        for stem, affix, leaves_enough in self._morphology.affix_splits(plain):
            if affix.effect == INFLECTS and (not is_common or (leaves_enough and stem in common)):
                (names if affix.language == ENGLISH else varying).append(stem)
        if language == ENGLISH and english_zipf(plain) >= COMMON:
            names += [self._keys[name] for name in names if name in self._keys]
        else:
            names += map(phrase_key, varying)
        for name in [*filter(self._slots.__contains__, names)]:
            names += self._slots[name]
        return names

    def unit(
        self, names: Sequence[str], hit: Hit | None, marker: Marker | None, *, stops: bool = False
    ) -> Unit:
        """Most words have no name that a phrase uses, and so can share one unit."""
        used = tuple(filter(self._used.__contains__, names))
        if marker and marker.role in (NEGATOR, INTENSIFIER):
            used += (_INTERRUPTS,)
        if not (unit := self._units.get(used)):
            distinct = tuple(dict.fromkeys(used))
            nodes = [self._root.following[name] for name in distinct if name in self._root.following]
            seconds = frozenset([_INTERRUPTS]).union(*(node.following for node in nodes))
            unit = self._units[used] = Unit(
                distinct, tuple((node, None) for node in nodes), followed_by=seconds
            )
        return unit._replace(hit=hit, marker=marker, stops=stops) if hit or marker or stops else unit


class Phrase(NamedTuple):
    item: Entry | Marker
    last: int
    inside: int | None  # the place of a word that interrupts it, as in "maza nahi aaya"


def longest_phrase(units: Sequence[Unit], first: int, *, looks_inside: bool = True) -> Phrase | None:
    found = None
    walks: Sequence[Walk] = units[first].opens
    for place in range(first + 1, len(units)):
        unit = units[place]
        steps: list[Walk] = []
        for node, inside in walks:
            following = node.following
            for name in unit.names:
                if name in following and (name != WORD or not (looks_inside and _opens_entry(units, place))):
                    steps.append((following[name], inside))
        for node, inside in steps:
            item = node.last_item if node.last_item and _ends(units, place) else node.item
            if item and (inside is None or isinstance(item, Entry)):
                found = Phrase(item, place, inside)
                break
        if _INTERRUPTS in unit.names:
            steps += [(node, place) for node, inside in walks if inside is None]
        if not steps:
            break
        walks = steps
    return found


def _opens_entry(units: Sequence[Unit], place: int) -> bool:
    """A slot for any word must not swallow "fail ho gaya"."""
    phrase = longest_phrase(units, place, looks_inside=False) if units[place].opens else None
    return phrase is not None and isinstance(phrase.item, Entry) and phrase.item.weight > 0


def _ends(units: Sequence[Unit], last: int) -> bool:
    after = units[last + 1]  # a gap ends every post
    return after.stops or END in after.names or (after.marker is not None and after.marker.role == CONTRAST)
