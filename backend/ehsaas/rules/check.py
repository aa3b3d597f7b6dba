"""Faults in a lexicon that loads: duplicates, conflicts, and collisions with letters and common words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ehsaas.rules.entries import Entry
from ehsaas.rules.groups import NO_GROUP
from ehsaas.rules.initials import INITIALS
from ehsaas.rules.lexicon import Lexicon
from ehsaas.rules.slots import END, NUMBER, WORD, as_required, is_slot
from ehsaas.rules.spellings import is_home_language
from ehsaas.text.frequencies import english_zipf, hindi_zipf
from ehsaas.text.spelling import close_keys
from ehsaas.text.words import ENGLISH, HINDI

# Zipf frequencies: from which a word is common in the other language, and too common to be a strong cue.
_COLLIDES, _EVERYDAY = 4.5, 6.0
_WEAK = 0.4
_LETTERS_AND_STOPS = re.compile("[a-z][a-z .:,;/&]*")


@dataclass(frozen=True)
class Finding:
    place: str
    kind: str  # duplicate, conflict, opposite, slot, letter, initials, collision or look-alike
    message: str

    @property
    def is_fault(self) -> bool:
        """The other kinds need a linguist's eye, but may be meant."""
        return self.kind not in ("initials", "collision", "look-alike")


def check(lexicon: Lexicon) -> list[Finding]:
    spoken = [(" ".join(lexicon.units.words_of(entry.form)), entry) for entry in lexicon.entries]
    return [
        *_repeats(spoken),
        *_concepts(lexicon),
        *_slots(spoken, lexicon),
        *_letters(spoken),
        *_collisions(spoken),
        *_look_alikes(spoken),
    ]


def _repeats(spoken: list[tuple[str, Entry]]) -> Iterator[Finding]:
    first: dict[tuple[str, str], Entry] = {}
    for words, entry in spoken:
        earlier = first.setdefault((words, entry.language), entry)
        if not words:
            yield Finding(entry.place, "conflict", f"{entry.form!r} holds nothing that can be matched.")
        elif earlier is not entry:
            kind = "duplicate" if earlier.group == entry.group else "conflict"
            yield Finding(entry.place, kind, f"{_named(entry)} repeats {_named(earlier)} of {earlier.place}.")


def _concepts(lexicon: Lexicon) -> Iterator[Finding]:
    first: dict[str, Entry] = {}
    rows = {entry.place: entry for entry in lexicon.entries}.values()
    for row in rows:
        earlier = first.setdefault(row.concept, row)
        if earlier.group != row.group:
            message = (
                f"the concept {row.concept!r} is {row.group} here, but {earlier.group} in {earlier.place}."
            )
            yield Finding(row.place, "conflict", message)
    for row in rows:
        if row.opposite and row.opposite not in first:
            yield Finding(row.place, "opposite", f"there is no concept named {row.opposite!r}.")


def _slots(spoken: list[tuple[str, Entry]], lexicon: Lexicon) -> Iterator[Finding]:
    known = {WORD, NUMBER, END, *(member.slot for member in lexicon.word_sets)}
    for form, entry in spoken:
        words = form.split()
        slots = [word for word in words if is_slot(word)]
        needed = [word for word in words if word != END and not (word in slots and word[0] == "[")]
        if unknown := [slot for slot in slots if as_required(slot) not in known]:
            yield Finding(entry.place, "slot", f"grammar/word-sets.tsv has no set for {unknown[0]}.")
        elif END in words[:-1] or "[end]" in words:
            yield Finding(entry.place, "slot", f"in {_named(entry)}, {END} must come last.")
        elif slots and len(needed) < 2:
            yield Finding(entry.place, "slot", f"{_named(entry)} needs two words that are always there.")


def _letters(spoken: list[tuple[str, Entry]]) -> Iterator[Finding]:
    for form, entry in spoken:
        if entry.group == NO_GROUP:
            continue
        letters = sum(map(str.isalpha, form)) if _LETTERS_AND_STOPS.fullmatch(form) else 0
        if letters == 1:
            yield Finding(entry.place, "letter", f"{_named(entry)} matches the plain letter {form[0]}.")
        elif form and entry.form.count("*") > form.count("*"):
            yield Finding(entry.place, "letter", f"{_named(entry)} loses a star, and matches {form!r}.")
        elif letters == INITIALS and entry.weight > _WEAK:
            yield Finding(entry.place, "initials", f"{_named(entry)} may be someone's initials.")


def _collisions(spoken: list[tuple[str, Entry]]) -> Iterator[Finding]:
    for word, entry in spoken:
        if not (word.isascii() and word.isalpha()) or entry.group == NO_GROUP or entry.weight <= _WEAK:
            continue
        zipfs = {ENGLISH: english_zipf(word), HINDI: hindi_zipf(word)}
        own = zipfs.pop(entry.language, 0)
        other = max(zipfs, key=zipfs.__getitem__)
        if own >= _EVERYDAY:
            yield Finding(entry.place, "collision", f"{_named(entry)} is an everyday word; weigh it less.")
        elif zipfs[other] >= max(_COLLIDES, own) and is_home_language(entry.language):
            yield Finding(entry.place, "collision", f"{_named(entry)} is a common word in {other.title()}.")


def _look_alikes(spoken: list[tuple[str, Entry]]) -> Iterator[Finding]:
    varying = [(word, entry) for word, entry in spoken if word.isascii() and entry.language == HINDI]
    first: dict[str, tuple[str, Entry]] = {}
    for key, (word, entry) in zip(close_keys([word for word, _ in varying]), varying, strict=True):
        other, earlier = first.setdefault(key, (word, entry))
        if other != word and earlier.group != entry.group and NO_GROUP not in (earlier.group, entry.group):
            message = f"{_named(entry)} sounds like {_named(earlier)} of {earlier.place}."
            yield Finding(entry.place, "look-alike", message)


def _named(entry: Entry) -> str:
    return f"{entry.form!r} ({entry.group})"
