"""The forest member: a Random Forest on the mean word vector, the emotion counts and the code-switch flag."""

import warnings
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from uuid import uuid4

import numpy as np

from ehsaas.model.examples import Examples, Key
from ehsaas.model.inputs import Inputs
from ehsaas.model.links import Array
from ehsaas.model.members.member import Learned, Lesson, Member
from ehsaas.model.refits import Refitted
from ehsaas.model.trees import Trees

TREES = 100
ROWS_PER_TREE = 2000
SMALLEST_LEAF = 3


@dataclass(frozen=True)
class Forest:
    trees: Trees
    doubt: float  # the weight, beside the trees' 1, of a vote for `usual`, so that no label gets 0 or 1
    usual: Array
    stamp: str = field(default_factory=lambda: uuid4().hex)

    def probabilities(self, inputs: Inputs) -> Array:
        votes = self.trees.predict(inputs.vectors, inputs.emotions)
        return self.smoothed(votes / len(self.trees.roots))

    def smoothed(self, votes: Array) -> Array:
        return ((votes + self.doubt * self.usual) / (1 + self.doubt)).astype(np.float32)


class ForestMember(Member):
    usual_weight, needs = 0.2, ("vectors",)

    def __init__(self, members: Collection[str]) -> None:
        self._grown = Refitted[tuple[Forest, dict[Key, Array]]]("forest", growth=0.25)
        self._scored: tuple[Forest, Inputs, Array] | None = None
        self.slow_parts = [self._grown]

    def learn(self, lesson: Lesson) -> Learned | None:
        if lesson.vectors_coming or not lesson.examples.keys:
            return None
        examples = lesson.examples
        # In the background, the other cores are for whoever is labelling.
        work = partial(grow, lesson.labelled, examples, lesson.seed, cores=1 if lesson.background else -1)
        if not (grown := self._grown.refresh(lesson.basis, work, lesson.background, force=lesson.full)):
            self._scored = None
            return None
        forest, out_of_bag = grown
        if self._scored is None or self._scored[0] is not forest or self._scored[1] is not lesson.pool:
            self._scored = forest, lesson.pool, forest.probabilities(lesson.pool)
        pool, groups = self._scored[2], examples.duplicates.tolist()
        # A post labelled since the forest grew is held out as it is, unless its twin was there.
        grown_on = zip(groups, examples.keys, strict=True)
        twins = {group: out_of_bag[key] for group, key in grown_on if key in out_of_bag}
        return Learned(forest, pool, np.array(list(map(twins.get, groups, pool[examples.rows]))))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_scored": None}


def grow(inputs: Inputs, examples: Examples, seed: int, *, cores: int) -> tuple[Forest, dict[Key, Array]]:
    """The forest, and each example's probabilities from the trees that did not see it."""
    from sklearn.ensemble import RandomForestRegressor

    # Near-duplicates make one example, or a tree would have seen the twin of a post that it left out.
    _, first, example = np.unique(examples.duplicates, return_index=True, return_inverse=True)
    size, labels = len(first), examples.targets.shape[1]
    votes, weights = np.zeros((size, labels)), np.bincount(example, examples.weights)
    np.add.at(votes, example, examples.targets * examples.weights[:, None])
    # Squared error on the labels' shares is Gini impurity, and also takes a split vote.
    trees = RandomForestRegressor(
        TREES,
        max_features="sqrt",
        min_samples_leaf=SMALLEST_LEAF if size > 20 * SMALLEST_LEAF else 1,
        max_samples=min(size, ROWS_PER_TREE),
        oob_score=True,
        n_jobs=cores,
        random_state=seed,
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Some inputs do not have OOB scores|R\^2 score|A column-vector y")
        trees.fit(np.hstack([inputs.vectors, inputs.emotions])[first], votes / weights[:, None], weights)
    # A little of the labels' shares, and a part that is even and shrinks as the answers grow.
    even = 0.01 + 10 / size
    usual = (0.05 * votes.sum(axis=0) / weights.sum() + even / max(labels, 2)) / (0.05 + even)
    forest = Forest(Trees.of([each.tree_ for each in trees.estimators_]), 0.05 + even, usual)
    out_of_bag = forest.smoothed(trees.oob_prediction_.reshape(votes.shape))[example]
    return forest, dict(zip(examples.keys, out_of_bag, strict=True))
