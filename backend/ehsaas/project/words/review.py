"""What a manager sees of a project's words, and does to them."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ehsaas.errors import EhsaasError, Remedy
from ehsaas.files.table import quoted
from ehsaas.model.collector import without_collection
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.typed import label_meant
from ehsaas.project.words.cues import every_label, project_words
from ehsaas.project.words.forms import MOST_WORDS, shape_fault
from ehsaas.project.words.proposals import Proposer
from ehsaas.store.words import ProjectWord, WordState, key_of, save_decisions, stored_decisions

HEAVIEST = 5
_WORDS = "words"


class _Listing(NamedTuple):
    basis: tuple[object, ...]
    own: dict[str, ProjectWord]
    proposed: dict[str, ProjectWord]
    proposer: Proposer


@dataclass(frozen=True)
class WordReview:
    records: Records

    @cached_property
    def own(self) -> dict[str, ProjectWord]:
        return self._kept.own if self._kept.basis == self._basis else project_words(self.records)

    @cached_property
    def proposed(self) -> dict[str, ProjectWord]:
        if self._kept.basis == self._basis:
            return self._kept.proposed
        records, lexicon, earlier = self.records, self.records.site.lexicon, self._kept.proposer
        labels = {place: choice[0] for place, choice in enumerate(records.given) if choice}
        settled = {key for key, word in self.own.items() if word.state != WordState.IGNORED}
        proposer = copy(earlier) if earlier.lexicon_stamp == lexicon.stamp else Proposer(lexicon.stamp)
        with without_collection():
            found = proposer.propose(records.post_words, labels, lexicon, besides=settled) if labels else []
        proposed = {word.key: word for word in found}
        records.cache.keep(_WORDS, _Listing(self._basis, self.own, proposed, proposer))
        return proposed

    @cached_property
    def _kept(self) -> _Listing:
        """The worker leaves it ready, since to read even one post takes half a second of loading."""
        return self.records.cache.latest(_WORDS) or _Listing((), {}, {}, Proposer(""))

    @cached_property
    def _basis(self) -> tuple[object, ...]:
        """All that the words depend on."""
        records = self.records
        votes = [
            (it.task, records.pool.text(it.task), it.choices, it.cues, it.unsure) for it in records.votes
        ]
        decisions = stored_decisions(records.site.db, records.project.name)
        return votes, decisions, records.questions, records.question, records.site.lexicon.stamp

    def words(self) -> list[ProjectWord]:
        return sorted((self.own | self.proposed).values(), key=lambda word: list(WordState).index(word.state))

    def approve(self, forms: Sequence[str], label: str | None = None) -> list[ProjectWord]:
        approved = []
        for form in map(_checked, forms):
            word = self.own.get(key_of(form))
            if word is None or word.state == WordState.IGNORED:
                word = self.proposed.get(key_of(form), word)
            if word is None:
                raise EhsaasError(
                    f"{quoted(form)} is not marked or proposed in this project.", Remedy.ADD_WORD
                )
            chosen = label or word.label
            if chosen is None:
                raise EhsaasError(f"{quoted(form)} has no label yet.", Remedy.NAME_LABEL)
            spellings = tuple(each for each in word.forms if not shape_fault(each)) or (form,)
            approved.append(
                replace(word, forms=spellings, label=self.label(chosen), state=WordState.APPROVED)
            )
        return self._save(approved)

    def reject(self, forms: Sequence[str]) -> list[ProjectWord]:
        words = [
            ProjectWord(key_of(form), (form,), None, WordState.REJECTED) for form in map(_checked, forms)
        ]
        return self._save([replace(self.own.get(word.key, word), state=WordState.REJECTED) for word in words])

    def add(self, forms: Sequence[str], label: str, weight: float = 1.0) -> list[ProjectWord]:
        if not 0 <= weight <= HEAVIEST:
            raise EhsaasError(f"The weight must be a number from 0 to {HEAVIEST}, not {weight:g}.")
        label, added = self.label(label), dict[str, ProjectWord]()
        for form in map(_checked, forms):
            key = key_of(form)
            earlier = added.get(key) or self.own.get(key)
            kept = earlier.forms if earlier and earlier.counts and earlier.label == label else ()
            added[key] = ProjectWord(key, tuple(dict.fromkeys([*kept, form])), label, WordState.ADDED, weight)
        return self._save(list(added.values()))

    def label(self, typed: str) -> str:
        return label_meant(typed, every_label(self.records))

    def _save(self, words: list[ProjectWord]) -> list[ProjectWord]:
        save_decisions(self.records.site.db, self.records.project.name, words)
        return words


def _checked(typed: str) -> str:
    form = " ".join(typed.split())
    if fault := shape_fault(form):
        raise EhsaasError(
            f"{quoted(form)} is {fault}. Give a word, an emoji, or a phrase of up to {MOST_WORDS} words."
        )
    return form
