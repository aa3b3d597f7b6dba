"""People's answers to one question as training data."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ehsaas.core import Answer, Choice, ExternalLabel, Question
from ehsaas.model.links import Matrix
from ehsaas.model.pool import PoolFeatures

EXTERNAL_WEIGHT = 0.5
Key = int | str  # a post's id, or the text of an external label


@dataclass(frozen=True)
class Examples:
    """One row for each labelled post."""

    question: Question
    keys: list[Key]
    rows: NDArray[np.intp]  # in the pool
    targets: NDArray[np.float32]  # the share of the post's answers that chose each label
    shown: NDArray[np.floating]  # the share that were given with a suggestion ticked
    accepted: NDArray[np.floating]  # the share that left it as it was
    duplicates: NDArray[np.integer]
    external: NDArray[np.bool_]
    given_away: NDArray[np.bool_]  # a cue word holds its label, so it cannot be held out
    facts: frozenset[Hashable] = (
        frozenset()
    )  # the answers, in a form that outlasts a change in the posts' order
    external_facts: frozenset[Hashable] = frozenset()

    @classmethod
    def of(
        cls,
        question: Question,
        answers: Sequence[Answer],
        external: Sequence[ExternalLabel],
        pool: PoolFeatures,
        places: Mapping[Key, int],
    ) -> "Examples":
        """Choices that the question does not allow are left out."""
        name, size = question.name, len(question.labels)
        ticks = ticks_of(question, {each.labels for each in answers} | {each.labels for each in external})
        answers = [a for a in answers if a.question == name and a.labels in ticks and a.post in places]
        ours = [(answer.post, answer.labels, pool.texts[places[answer.post]]) for answer in answers]
        theirs = [(e.text, e.labels) for e in external if e.question == name and e.labels in ticks]
        said: list[tuple[Any, ...]] = [*ours, *theirs]
        given = np.array([places[each[0]] for each in said], np.intp)
        rows, first, example = np.unique(given, return_index=True, return_inverse=True)
        votes = np.zeros((len(rows), size), np.float32)
        np.add.at(votes, example, np.array([ticks[each[1]] for each in said], np.float32).reshape(-1, size))
        counts, answered = np.bincount(example).astype(np.float32), example[: len(ours)]
        shown = np.bincount(answered, [each.suggested is not None for each in answers], len(rows))
        accepted = np.bincount(answered, [each.suggested == each.labels for each in answers], len(rows))
        return cls(
            question,
            [said[place][0] for place in first.tolist()],
            rows,
            votes / counts[:, None],
            shown / counts,
            accepted / counts,
            pool.duplicates[rows],
            external=first >= len(ours),
            given_away=np.isin(pool.duplicates[rows], _sole_sources(answers, pool.duplicates[given])),
            facts=_facts(ours),  # with the text, since an edit makes an answer another fact
            external_facts=_facts(theirs),
        )

    @classmethod
    def of_targets(
        cls, question: Question, rows: NDArray[np.intp], targets: Matrix, pool: PoolFeatures
    ) -> "Examples":
        """Posts whose labels are no person's."""
        none, never = np.zeros(len(rows)), np.zeros(len(rows), bool)
        return cls(question, rows.tolist(), rows, targets, none, none, pool.duplicates[rows], never, never)

    def take(self, some: NDArray[np.intp]) -> "Examples":
        arrays: dict[str, Any] = {
            name: it[some] for name, it in vars(self).items() if isinstance(it, np.ndarray)
        }
        return replace(self, keys=[self.keys[each] for each in some], **arrays)

    def folds(self, most: int, seed: int) -> list[NDArray[np.bool_]]:
        """Near-duplicates share a fold. An external label is in none, unless it repeats one of ours."""
        groups = np.random.default_rng(seed).permutation(np.unique(self.duplicates[~self.external]))
        return [np.isin(self.duplicates, groups[fold::most]) for fold in range(min(most, len(groups)))]

    @property
    def weights(self) -> NDArray[np.float32]:
        """Copies of one post are worth more than one, and much less than as many different posts."""
        copies = np.bincount(self.duplicates)[self.duplicates]
        return (np.where(self.external, EXTERNAL_WEIGHT, 1) / np.sqrt(copies)).astype(np.float32)


def ticks_of(question: Question, choices: Iterable[Choice]) -> dict[Choice, NDArray[np.bool_]]:
    """A row of ticks for each choice that the question allows."""
    allowed = (each for each in choices if set(each) <= set(question.labels))
    return {each: np.isin(question.labels, each) for each in allowed if question.multiple or len(each) == 1}


def _sole_sources(answers: Sequence[Answer], groups: NDArray[np.integer]) -> list[int]:
    """The groups of duplicates without whose marks some cue word would not be there."""
    sources = defaultdict(set)
    for answer, group in zip(answers, groups.tolist(), strict=False):
        for word in answer.cues:
            sources[word].add(group)
    return [groups.pop() for groups in sources.values() if len(groups) == 1]


def _facts(said: Sequence[Hashable]) -> frozenset[Hashable]:
    return frozenset([(fact, nth) for fact, times in Counter(said).items() for nth in range(times)])
