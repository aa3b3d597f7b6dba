"""The lexicon: a folder of tables, and the reading of a text by them."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from importlib.resources.abc import Traversable
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from ehsaas.errors import EhsaasError
from ehsaas.rules.entries import Cue, Entry, read_entries
from ehsaas.rules.grammar import Marker, read_contractions, read_markers
from ehsaas.rules.groups import Group, read_aliases, read_ambiguous_names, read_groups
from ehsaas.rules.matcher import find
from ehsaas.rules.reading import Reading
from ehsaas.rules.scoring import Scorer, has_contrast
from ehsaas.rules.slots import SetWord, read_word_sets
from ehsaas.rules.units import Units
from ehsaas.shipped import shipped
from ehsaas.text.subwords import Morphology
from ehsaas.text.tables import is_table
from ehsaas.text.token_table import TokenTable
from ehsaas.text.tokens import Tokeniser, tokeniser_for
from ehsaas.text.words import CommonWords


@dataclass(frozen=True, eq=False)
class Lexicon:
    stamp: str  # changes when, and only when, the content does
    entries: tuple[Entry, ...] = field(repr=False)
    group_table: Mapping[str, Group] = field(repr=False)
    aliases: Mapping[str, str] = field(repr=False)
    ambiguous_names: frozenset[str] = field(repr=False)
    markers: tuple[Marker, ...] = field(repr=False)
    word_sets: tuple[SetWord, ...] = field(repr=False)
    contractions: Mapping[str, tuple[str, ...]] = field(repr=False)
    morphology: Morphology = field(repr=False)
    common_words: CommonWords = field(repr=False)
    files: Mapping[str, bytes] = field(repr=False)  # the tables as written, for a saved model to carry
    cues: tuple[Cue, ...] = ()

    @staticmethod
    def load(folder: Path | None = None) -> "Lexicon":
        """The lexicon in `folder`, or the shipped one. It is read again only if a file has changed."""
        folder = Path(folder or shipped("lexicon"))
        if not (folder / "words").is_dir():
            raise EhsaasError(
                f"{folder} is not a lexicon: it has no words folder. "
                f"Start from a copy of {shipped('lexicon')}."
            )
        files = [(path, path.stat()) for path in sorted(folder.resolve().rglob("[!.~]*.tsv"))]
        return _load(folder, tuple((path, stat.st_mtime_ns, stat.st_size) for path, stat in files))

    @cached_property
    def groups(self) -> tuple[str, ...]:
        return tuple(self.group_table)

    def with_cues(self, cues: Sequence[Cue]) -> "Lexicon":
        """This lexicon and a project's words. A cue overrides an entry or an earlier cue of its form."""
        return _with_cues(self, tuple(cues)) if cues else self

    def read(self, text: str) -> Reading:
        """For many texts, `read_all` is several times quicker."""
        return next(self.read_all([text]))

    def read_all(self, texts: Iterable[str]) -> Iterator[Reading]:
        return chain.from_iterable(map(self.read_table, self.tokeniser.tables(texts)))

    def read_table(self, table: TokenTable) -> list[Reading]:
        readings, columns = [], self._columns
        scores, negated = np.zeros((2, len(table.texts), len(self.groups)))
        for post, (text, found) in enumerate(zip(table.texts, find(table, self.units), strict=True)):
            matches = self._scorer(text, found)
            cue_scores: dict[str, float] = {}
            for match in matches:
                if match.label:
                    cue_scores[match.label] = cue_scores.get(match.label, 0.0) + match.gain
                elif match.score < 0:
                    negated[post, columns[match.group]] -= match.score
                if match.counts_for:
                    scores[post, columns[match.counts_for]] += match.gain
            readings.append(
                Reading(
                    table, post, tuple(matches), scores[post], negated[post], cue_scores, has_contrast(found)
                )
            )
        return readings

    @cached_property
    def units(self) -> Units:
        items: list[Entry | Marker] = [*map(Entry.of, reversed(self.cues)), *self.entries, *self.markers]
        return Units(items, self.word_sets, self.contractions, self.morphology, self.common_words)

    @cached_property
    def tokeniser(self) -> Tokeniser:
        return tokeniser_for(self.common_words)

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(self.group_table, {entry.concept: entry.group for entry in self.entries})

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {group: column for column, group in enumerate(self.groups)}

    def __getstate__(self) -> dict[str, Any]:
        """Indexes and word caches are rebuilt on first use."""
        return {part.name: getattr(self, part.name) for part in fields(self)}


def _stamp(*content: object) -> str:
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]


@lru_cache(maxsize=4)
def _load(folder: Path, _versions: tuple[tuple[Path, int, int], ...]) -> Lexicon:
    return read_lexicon(folder)


def read_lexicon(folder: Traversable) -> Lexicon:
    """From a folder on disk or in an archive."""
    aliases, ambiguous = read_aliases(folder), read_ambiguous_names(folder)
    groups = read_groups(folder, set(aliases.values()))
    entries, markers = tuple(read_entries(folder, groups)), tuple(read_markers(folder))
    word_sets = tuple(read_word_sets(folder))
    contractions, morphology, common_words = (
        read_contractions(folder),
        Morphology(folder),
        CommonWords(folder),
    )
    stamp = _stamp(
        [entry[:-1] for entry in entries],
        [marker._replace(place="") for marker in markers],
        (groups, aliases, contractions, morphology.affixes, morphology.sandhi, common_words.listed),
        (sorted(ambiguous), word_sets),
    )
    files = {
        f"{inner}/{path.name}".lstrip("/"): path.read_bytes()
        for inner in ("", "grammar", "words")
        for path in sorted(filter(is_table, (folder / inner if inner else folder).iterdir()), key=str)
    }
    grammar = markers, word_sets, contractions, morphology, common_words
    return Lexicon(stamp, entries, groups, aliases, ambiguous, *grammar, files)


@lru_cache(maxsize=8)
def _with_cues(lexicon: Lexicon, cues: tuple[Cue, ...]) -> Lexicon:
    return replace(lexicon, stamp=_stamp(lexicon.stamp, cues), cues=lexicon.cues + cues)
