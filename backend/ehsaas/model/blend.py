"""The members' opinions as one."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ehsaas.model.solver import softmax

Opinions = Mapping[str, NDArray[np.floating]]

# The linear member starts as the lexicon, so the blend does too.
USUAL_WEIGHTS = {"lexicon": 0.0, "forest": 0.2, "linear": 1.0}
WEIGHT_SPREAD = 0.2
BIAS_SPREAD = 0.2


@dataclass(frozen=True)
class Blend:
    """A weighted product of the members' probabilities."""

    weights: dict[str, float]
    biases: NDArray[np.floating]

    @classmethod
    def fit(cls, held_out: Opinions, targets: NDArray[np.floating]) -> "Blend":
        """The weights that suit the held-out opinions. With few of those, they stay near the usual ones."""
        names, size = list(held_out), targets.shape[1]
        usual = np.array([USUAL_WEIGHTS[name] if "linear" in names else 1 / len(names) for name in names])
        centre = np.concatenate([usual, np.zeros(size)])
        spread = np.repeat([WEIGHT_SPREAD, BIAS_SPREAD], [len(names), size])
        logs = np.log(np.maximum(np.array(list(held_out.values()), float), 1e-9))

        def loss(values: NDArray[np.floating]) -> tuple[float, NDArray[np.floating]]:
            blended = softmax(np.tensordot(values[: len(names)], logs, 1) + values[len(names) :])
            errors, strayed = blended - targets, (values - centre) / spread
            gradient = np.concatenate([np.tensordot(logs, errors, 2), errors.sum(axis=0)])
            return strayed @ strayed / 2 - np.vdot(targets, np.log(blended)), gradient + strayed / spread

        best = centre
        if len(targets):
            from scipy.optimize import minimize

            bounds = [(0, None)] * len(names) + [(None, None)] * size
            best = minimize(loss, centre, jac=True, method="L-BFGS-B", bounds=bounds).x
        return cls(dict(zip(names, best.tolist(), strict=False)), best[len(names) :])

    def probabilities(self, opinions: Opinions) -> NDArray[np.floating]:
        logs = (weight * np.log(np.maximum(opinions[name], 1e-9)) for name, weight in self.weights.items())
        return softmax(sum(logs, self.biases))
