"""Ways to take a word apart: affixes, inflections, compounds and Sandhi, by the lexicon's tables."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from ehsaas.text.scripts import fold
from ehsaas.text.tables import read_table
from ehsaas.text.word_caches import Recent

INFLECTS, DERIVES, NEGATES, JOINS = "inflects", "derives", "negates", "joins"
_SHORTEST_MEMBER, _SHORTEST_REST = 3, 2


@dataclass(frozen=True)
class Affix:
    text: str
    is_prefix: bool
    language: str
    effect: str
    restores: tuple[str, ...]  # what the stem may end in once the affix is off
    shortest_stem: int


class Split(NamedTuple):
    """A guess at a word's make-up. It means something only if `stem` turns out to be a known word."""

    stem: str
    affix: Affix
    leaves_enough: bool  # of the word, by the affix's `shortest_stem`

    @property
    def parts(self) -> tuple[str, str]:
        return (self.affix.text, self.stem) if self.affix.is_prefix else (self.stem, self.affix.text)


# Each end of a suffix, and then each start of a prefix, with the affixes that it is the whole of.
_Edges = tuple[dict[str, list[Affix]], dict[str, list[Affix]]]


class Morphology:
    def __init__(self, folder: Traversable) -> None:
        self.affixes: dict[tuple[bool, str], list[Affix]] = {}
        columns = ("affixes", "language", "effect", "restore", "shortest_stem")
        for row in read_table(folder / "grammar" / "affixes.tsv", columns):
            for written in row.items("affixes"):
                if written.startswith("_") == written.endswith("_"):
                    raise row.fault(f"write a prefix as un_ and a suffix as _ness, not {written!r}.")
                affix = Affix(
                    fold(written.strip("_")),
                    written.endswith("_"),
                    row.required("language").lower(),
                    row.choice("effect", (INFLECTS, DERIVES, NEGATES)),
                    tuple(fold(ending.strip("_")) for ending in row.items("restore")) or ("",),
                    int(row.number("shortest_stem", highest=20)),
                )
                self.affixes.setdefault((affix.is_prefix, affix.text), []).append(affix)
        self.sandhi = [
            (fold(row.required("joined")), fold(row["first_ends"]), fold(row["second_starts"]))
            for row in read_table(
                folder / "grammar" / "sandhi.tsv", ("joined", "first_ends", "second_starts")
            )
        ]

    @cached_property
    def affix_splits(self) -> Callable[[str], list[Split]]:
        """Gives a folded word less one affix, longest stem first."""
        return Recent(partial(_splits, _edges(self.affixes, (INFLECTS, DERIVES, NEGATES)))).__getitem__

    def derivations(self, word: str) -> list[Split]:
        """Those of its splits that leave enough, and are no inflections."""
        splits = _splits(self._deriving, word)
        return splits and [split for split in splits if split.leaves_enough]

    @cached_property
    def _deriving(self) -> _Edges:
        return _edges(self.affixes, (DERIVES, NEGATES))

    @cached_property
    def _joints(self) -> dict[str, list[tuple[str, str, str]]]:
        """The Sandhi rules by the first letter of the joint."""
        return {rule[0][:1]: [it for it in self.sandhi if it[0][:1] == rule[0][:1]] for rule in self.sandhi}

    def __getstate__(self) -> dict[str, Any]:
        return {"affixes": self.affixes, "sandhi": self.sandhi}

    def compounds(self, word: str) -> Iterator[tuple[str, str]]:
        """The folded word as two, side by side or with the Sandhi at their joint undone."""
        for cut in range(len(word) - _SHORTEST_MEMBER, _SHORTEST_MEMBER - 2, -1):
            first, second = word[:cut], word[cut:]
            yield first, second
            for joined, first_ends, second_starts in self._joints.get(second[0], ()):
                if second.startswith(joined):
                    yield first + first_ends, second_starts + second[len(joined) :]


def _edges(affixes: Mapping[tuple[bool, str], list[Affix]], effects: Collection[str]) -> _Edges:
    edges: _Edges = {}, {}
    for (is_prefix, text), alike in affixes.items():
        if wanted := [affix for affix in alike if affix.effect in effects]:
            for size in range(1, len(text)):
                edges[is_prefix].setdefault(text[:size] if is_prefix else text[-size:], [])
            edges[is_prefix][text] = wanted
    return edges


def _splits(edges: _Edges, word: str) -> list[Split]:
    splits, (endings, beginnings), new = [], edges, tuple.__new__
    for size in range(1, len(word)):
        suffixes, prefixes = endings.get(word[-size:]), beginnings.get(word[:size])
        if suffixes is prefixes is None:
            break
        for affix in (*(suffixes or ()), *(prefixes or ())):
            rest = word[size:] if affix.is_prefix else word[:-size]
            if (leaves_enough := len(rest) >= affix.shortest_stem) or len(rest) >= _SHORTEST_REST:
                for ending in ("",) if affix.is_prefix else affix.restores:
                    if ending != "single":
                        splits.append(new(Split, (rest + ending, affix, leaves_enough)))
                    elif rest[-1:] == rest[-2:-1]:
                        splits.append(new(Split, (rest[:-1], affix, leaves_enough)))
    return splits
