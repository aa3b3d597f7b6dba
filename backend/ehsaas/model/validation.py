"""Cross-validation of the linear member: how free its n-grams should be, and its held-out opinions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ehsaas.model.examples import Examples
from ehsaas.model.linear import Problem

FOLDS = 5
USUAL_FREEDOM = 2.0
OTHER_FREEDOMS = (3.5, 1.2)
# Another freedom is chosen if it lowers the held-out log loss by this much, in all and per post.
LEAST_GAIN, LEAST_GAIN_PER_POST = 1.0, 0.005
ENOUGH_TO_CHOOSE = 1000


@dataclass(frozen=True)
class Validation:
    freedom: float
    held_out: dict[str, NDArray[np.floating]]  # by text


def validate(problem: Problem, examples: Examples, seed: int) -> Validation:
    """Near-duplicates share a fold. Borrowed posts teach in every fold, unless they repeat one of ours."""
    own = ~examples.borrowed
    groups = np.random.default_rng(seed).permutation(np.unique(examples.duplicates[own]))
    folds = [np.isin(examples.duplicates, groups[fold::FOLDS]) for fold in range(min(FOLDS, len(groups)))]
    for_choosing = int(np.ceil(FOLDS * ENOUGH_TO_CHOOSE / max(own.sum(), 1)))

    def held_out(freedom: float, some: list[NDArray[np.bool_]]) -> NDArray[np.floating]:
        probabilities = np.zeros(examples.targets.shape, np.float32)
        for fold in some:
            probabilities[fold] = problem.without(fold, freedom)
        return probabilities

    def loss(probabilities: NDArray[np.floating]) -> float:
        return -float(np.vdot(examples.targets[judged], np.log(probabilities[judged] + 1e-9)))

    freedom, best = USUAL_FREEDOM, held_out(USUAL_FREEDOM, folds[:for_choosing])
    judged = own & best.any(axis=1)
    for other in OTHER_FREEDOMS:
        tried = held_out(other, folds[:for_choosing])
        if loss(best) - loss(tried) > max(LEAST_GAIN, LEAST_GAIN_PER_POST * judged.sum()):
            freedom, best = other, tried
            break
    best += held_out(freedom, folds[for_choosing:])
    return Validation(freedom, {examples.texts[row]: best[row] for row in np.flatnonzero(own)})
