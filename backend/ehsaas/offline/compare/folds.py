"""Which posts a model learns from, and which it is scored on. No near-duplicate is on both sides."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedGroupKFold

from ehsaas.errors import EhsaasError

UNLABELLED = -1


@dataclass(frozen=True)
class Fold:
    train: NDArray[np.intp]
    test: NDArray[np.intp]


def cross_validation(
    labels: NDArray[np.intp], duplicates: NDArray[np.integer], *, folds: int, seed: int
) -> list[Fold]:
    posts = np.flatnonzero(labels != UNLABELLED)
    distinct, commonest = len(set(duplicates[posts])), np.bincount(labels[posts], minlength=1).max()
    if min(distinct, commonest) < folds:
        raise EhsaasError(
            f"{len(posts):,} labelled posts, {distinct:,} of them distinct, are too few for {folds} folds. "
            "Label more, or lower --folds."
        )
    splitter = StratifiedGroupKFold(folds, shuffle=True, random_state=seed)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        splits = list(splitter.split(posts, labels[posts], duplicates[posts]))
    return [_checked(Fold(posts[train], posts[test]), labels) for train, test in splits if len(test)]


def given_test(labels: NDArray[np.intp], duplicates: NDArray[np.integer], *, first_test: int) -> Fold:
    """Every test post is kept, so that scores compare with published ones. Its twins are left out."""
    posts = np.flatnonzero(labels != UNLABELLED)
    train, test = posts[posts < first_test], posts[posts >= first_test]
    if not len(test):
        raise EhsaasError("The test file has no labelled post.")
    return _checked(Fold(train[~np.isin(duplicates[train], duplicates[test])], test), labels)


def oversampled(train: NDArray[np.intp], labels: NDArray[np.intp], *, seed: int) -> NDArray[np.intp]:
    """The training posts, with random repeats until every label is as common as the commonest."""
    random = np.random.default_rng(seed)
    by_label = [train[labels[train] == label] for label in np.unique(labels[train])]
    most = max(map(len, by_label))
    return np.concatenate([train, *(random.choice(posts, most - len(posts)) for posts in by_label)])


def _checked(fold: Fold, labels: NDArray[np.intp]) -> Fold:
    if len(set(labels[fold.train])) < 2:
        raise EhsaasError(
            "With the test posts and their near-duplicates set aside, fewer than two labels are left "
            "to learn from. Label more posts."
        )
    return fold
