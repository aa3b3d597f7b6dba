"""From the blend's probabilities to a label, and an honest confidence in it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]

# 0 suggests the likeliest label, which starves the rare ones; 1 treats all labels as equally common.
FAVOUR_RARE = 0.5
_EVEN_POSTS = 50
# The line bends at these log-odds. A queue that asks about ambiguous posts leaves few labels above the bend,
# so there the line stays cautious until labels say otherwise, whatever they say below it.
BEND = 0.5
USUAL_LINE, LINE_SPREAD = np.array([0.0, 1.0, -0.2]), np.array([0.25, 0.15, 0.2])


@dataclass(frozen=True)
class Calibration:
    favour: Array  # per label
    line: Array  # intercept, slope and bend: from the blend's log-odds of the chosen label to the true ones

    @classmethod
    def fit(cls, pool: Array, held_out: Array, targets: Array, *, favour_rare: bool) -> "Calibration":
        shares = pool.sum(axis=0) + _EVEN_POSTS / pool.shape[1]
        usual = cls(shares ** (-FAVOUR_RARE * favour_rare), USUAL_LINE)
        chosen, terms = usual._choose(held_out)
        right, line = targets[np.arange(len(chosen)), chosen], USUAL_LINE
        for _ in range(20):
            expected = _logistic(terms @ line)
            gradient = terms.T @ (expected - right) + (line - USUAL_LINE) / LINE_SPREAD**2
            # A fixed bound on the curvature: slower than Newton's step, but it never overshoots.
            line = line - np.linalg.solve(terms.T @ terms / 4 + np.diag(LINE_SPREAD**-2), gradient)
        return replace(usual, line=line)

    def apply(self, probabilities: Array) -> Array:
        """Rows that sum to 1, whose largest entry is the chosen label's chance of being right."""
        size = probabilities.shape[1]
        if size == 1:
            return probabilities
        chosen, terms = self._choose(probabilities)
        place = np.arange(len(chosen)), chosen
        confidence = np.clip(_logistic(terms @ self.line), 1.02 / size, 0.995)
        rest = probabilities.astype(float) + 1e-12
        rest[place] = 0
        rest *= ((1 - confidence) / rest.sum(axis=1))[:, None]
        # Where a rare label was favoured, the others are evened out until none of them is above it.
        even, highest = (1 - confidence) / (size - 1), rest.max(axis=1)
        evening = np.maximum(highest - 0.99 * confidence, 0) / np.maximum(highest - even, 1e-12)
        rest += evening[:, None] * (even[:, None] - rest)
        rest[place] = confidence
        return rest

    def _choose(self, probabilities: Array) -> tuple[NDArray[np.intp], Array]:
        chosen = (probabilities * self.favour).argmax(axis=1)
        chance = np.clip(probabilities[np.arange(len(chosen)), chosen], 1e-4, 1 - 1e-4)
        odds = np.log(chance / (1 - chance))
        return chosen, np.stack([np.ones(len(odds)), odds, np.maximum(odds - BEND, 0)], axis=1)


def _logistic(values: Array) -> Array:
    return 1 / (1 + np.exp(-values))
