"""People's answers as training data."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ehsaas.model.pool import Pool

BORROWED_WEIGHT = 0.5


@dataclass(frozen=True)
class Answer:
    post: int  # an index into the texts; a post's answers may conflict
    label: str
    borrowed: bool = False  # from another data set: it teaches, but says nothing of accuracy here
    marked: tuple[str, ...] = ()  # names the cue words that count, and that were marked on this post


@dataclass(frozen=True)
class Examples:
    """One row for each labelled post."""

    posts: NDArray[np.intp]
    texts: list[str]
    targets: NDArray[np.float32]  # each label's share of the post's answers
    duplicates: NDArray[np.integer]
    borrowed: NDArray[np.bool_]
    given_away: NDArray[np.bool_]  # a cue word holds its label, so no opinion of it is held out
    facts: frozenset[Hashable]  # the answers, in a form that outlasts a change in the posts' order
    borrowed_facts: frozenset[Hashable]

    @classmethod
    def of(cls, pool: Pool, answers: Sequence[Answer]) -> "Examples":
        columns = {label: column for column, label in enumerate(pool.labels)}
        answers = [answer for answer in answers if answer.label in columns]
        posts, rows = np.unique(np.array([answer.post for answer in answers], np.intp), return_inverse=True)
        votes = np.zeros((len(posts), len(columns)), np.float32)
        np.add.at(votes, (rows, np.array([columns[answer.label] for answer in answers], np.intp)), 1)
        return cls(
            posts,
            [pool.texts[post] for post in posts.tolist()],
            votes / votes.sum(axis=1, keepdims=True),
            pool.duplicates[posts],
            borrowed=np.bincount(rows, [not answer.borrowed for answer in answers]) == 0,
            given_away=np.isin(pool.duplicates[posts], _sole_sources(pool, answers)),
            facts=_facts(pool, [answer for answer in answers if not answer.borrowed]),
            borrowed_facts=_facts(pool, [answer for answer in answers if answer.borrowed]),
        )

    def __len__(self) -> int:
        return len(self.posts)

    @property
    def weights(self) -> NDArray[np.float32]:
        """Copies of one post are worth more than one, and much less than as many different posts."""
        copies = np.bincount(self.duplicates)[self.duplicates]
        return (np.where(self.borrowed, BORROWED_WEIGHT, 1) / np.sqrt(copies)).astype(np.float32)


def _sole_sources(pool: Pool, answers: Sequence[Answer]) -> list[int]:
    """The groups of duplicates without whose marks some cue word would not be there."""
    sources = defaultdict(set)
    for answer in answers:
        for word in answer.marked:
            sources[word].add(int(pool.duplicates[answer.post]))
    return [groups.pop() for groups in sources.values() if len(groups) == 1]


def _facts(pool: Pool, answers: Sequence[Answer]) -> frozenset[Hashable]:
    said = Counter([(pool.texts[answer.post], answer.label) for answer in answers])
    return frozenset([(fact, nth) for fact, times in said.items() for nth in range(times)])
