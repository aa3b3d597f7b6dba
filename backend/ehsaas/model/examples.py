"""People's answers as training data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Answer:
    post: int  # an index into the texts; a post's answers may conflict
    label: str
    random: bool = False  # the post was drawn at random, as an audit is
    borrowed: bool = False  # from another data set: it teaches, but says nothing of accuracy here


@dataclass(frozen=True)
class Examples:
    """One row for each labelled post."""

    posts: NDArray[np.intp]
    targets: NDArray[np.float32]  # each label's share of the post's answers
    random: NDArray[np.bool_]
    borrowed: NDArray[np.bool_]
    facts: Counter[tuple[str, str]]  # texts with their labels, which outlast a change in the posts' order

    @classmethod
    def of(cls, texts: Sequence[str], answers: Sequence[Answer], labels: Sequence[str]) -> "Examples":
        columns = {label: column for column, label in enumerate(labels)}
        answers = [answer for answer in answers if answer.label in columns]
        posts, rows = np.unique(np.array([answer.post for answer in answers], np.intp), return_inverse=True)
        votes = np.zeros((len(posts), len(labels)), np.float32)
        np.add.at(votes, (rows, np.array([columns[answer.label] for answer in answers], np.intp)), 1)
        return cls(
            posts,
            votes / votes.sum(axis=1, keepdims=True),
            random=np.bincount(rows, [answer.random for answer in answers]) > 0,
            borrowed=np.bincount(rows, [not answer.borrowed for answer in answers]) == 0,
            facts=Counter([(texts[answer.post], answer.label) for answer in answers]),
        )

    def __len__(self) -> int:
        return len(self.posts)
