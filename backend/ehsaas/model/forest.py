"""The forest member: a Random Forest on the mean word vector, the emotion counts and the code-switch flag."""

import warnings
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from ehsaas.model.inputs import Inputs

TREES = 100
ROWS_PER_TREE = 3000
SMALLEST_LEAF = 3


def fuse(inputs: Inputs) -> NDArray[np.float32]:
    return np.hstack([inputs.vectors, inputs.emotions])


@dataclass(frozen=True)
class Forest:
    trees: Any
    shares: NDArray[np.floating]  # of the labels that it was grown on
    out_of_bag: dict[str, NDArray[np.floating]]  # by text
    stamp: str = field(default_factory=lambda: uuid4().hex)

    def probabilities(self, inputs: Inputs) -> NDArray[np.floating]:
        rows = fuse(inputs)
        votes = self.trees.predict_proba(rows) if len(rows) else np.zeros((0, 1))
        return _smoothed(votes, self.trees.classes_, self.shares)


def grow(
    rows: NDArray[np.float32],
    targets: NDArray[np.float32],
    texts: list[str],
    duplicates: NDArray[np.integer],
    seed: int,
) -> Forest:
    from sklearn.ensemble import RandomForestClassifier

    # Near-duplicates make one example, or a tree would have seen the twin of a post that it left out.
    _, first, example = np.unique(duplicates, return_index=True, return_inverse=True)
    votes = np.zeros((len(first), targets.shape[1]))
    np.add.at(votes, example, targets)
    trees = RandomForestClassifier(
        TREES,
        min_samples_leaf=SMALLEST_LEAF if len(first) > 20 * SMALLEST_LEAF else 1,
        max_samples=min(len(first), ROWS_PER_TREE),
        oob_score=True,
        random_state=seed,
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Some inputs do not have OOB scores|The number of unique classes")
        trees.fit(rows[first], votes.argmax(axis=1))
    shares = (targets.sum(axis=0) + 1) / (targets.sum() + targets.shape[1])
    out_of_bag = _smoothed(trees.oob_decision_function_, trees.classes_, shares)[example]
    return Forest(trees, shares, dict(zip(texts, out_of_bag, strict=True)))


def _smoothed(
    votes: NDArray[np.floating], seen: NDArray[np.integer], shares: NDArray[np.floating]
) -> NDArray[np.floating]:
    """A column for every label, seen or not, and none of them zero."""
    probabilities = np.tile(0.05 * shares, (len(votes), 1))
    probabilities[:, seen] += votes
    return (probabilities / probabilities.sum(axis=1, keepdims=True)).astype(np.float32)
