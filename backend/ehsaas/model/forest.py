"""The forest member: a Random Forest on the mean word vector, the emotion counts and the code-switch flag."""

import warnings
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from ehsaas.model.examples import Examples
from ehsaas.model.inputs import Inputs

TREES = 100
ROWS_PER_TREE = 2000
SMALLEST_LEAF = 3


@dataclass(frozen=True)
class Forest:
    trees: Any
    doubt: NDArray[np.floating]  # added to each label's share of the votes
    out_of_bag: dict[str, NDArray[np.floating]]  # by text
    stamp: str = field(default_factory=lambda: uuid4().hex)

    def probabilities(self, inputs: Inputs) -> NDArray[np.floating]:
        rows = _fused(inputs)
        # The same as `predict_proba`, whose dispatch to each tree takes ten times as long for one post.
        votes = np.zeros((len(rows), self.trees.n_classes_))
        for each in self.trees.estimators_:
            votes += each.tree_.predict(rows)
        return _smoothed(votes / TREES, self.trees.classes_, self.doubt)


def grow(inputs: Inputs, examples: Examples, seed: int, *, cores: int) -> Forest:
    from sklearn.ensemble import RandomForestClassifier

    # Near-duplicates make one example, or a tree would have seen the twin of a post that it left out.
    _, first, example = np.unique(examples.duplicates, return_index=True, return_inverse=True)
    size, labels = len(first), examples.targets.shape[1]
    votes = np.zeros((size, labels))
    np.add.at(votes, example, examples.targets * examples.weights[:, None])
    trees = RandomForestClassifier(
        TREES,
        min_samples_leaf=SMALLEST_LEAF if size > 20 * SMALLEST_LEAF else 1,
        max_samples=min(size, ROWS_PER_TREE),
        oob_score=True,
        n_jobs=cores,
        random_state=seed,
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Some inputs do not have OOB scores|The number of unique classes")
        trees.fit(_fused(inputs)[first], votes.argmax(axis=1))
    doubt = 0.05 * votes.sum(axis=0) / votes.sum() + (0.01 + 10 / size) / labels
    out_of_bag = _smoothed(trees.oob_decision_function_, trees.classes_, doubt)[example]
    return Forest(trees, doubt, dict(zip(examples.texts, out_of_bag, strict=True)))


def _fused(inputs: Inputs) -> NDArray[np.float32]:
    return np.hstack([inputs.vectors, inputs.emotions])


def _smoothed(
    votes: NDArray[np.floating], seen: NDArray[np.integer], doubt: NDArray[np.floating]
) -> NDArray[np.floating]:
    """A column for every label, seen or not, and none of them zero."""
    probabilities = np.tile(doubt, (len(votes), 1))
    probabilities[:, seen] += votes
    return (probabilities / probabilities.sum(axis=1, keepdims=True)).astype(np.float32)
