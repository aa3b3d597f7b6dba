"""The members' opinions as one."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ehsaas.model.solver import softmax

Opinions = Mapping[str, NDArray[np.floating]]

# The linear member starts as the lexicon, so the blend does too.
USUAL_WEIGHTS = {"lexicon": 0.0, "forest": 0.2, "linear": 0.8}
WEIGHT_SPREAD = 0.1


@dataclass(frozen=True)
class Blend:
    """A weighted product of the members' probabilities."""

    weights: dict[str, float]

    @classmethod
    def fit(cls, held_out: Opinions, targets: NDArray[np.floating]) -> "Blend":
        """The weights that suit the held-out opinions. With few of those, they stay near the usual ones."""
        usual = np.array([USUAL_WEIGHTS[name] if "linear" in held_out else 1 for name in held_out], float)
        usual /= usual.sum()
        weights = usual
        if len(targets) and len(held_out) > 1:
            from scipy.optimize import minimize

            logs = np.array([_logs(opinion) for opinion in held_out.values()], float)

            def loss(weights: NDArray[np.floating]) -> tuple[float, NDArray[np.floating]]:
                blended, strayed = softmax(np.tensordot(weights, logs, 1)), (weights - usual) / WEIGHT_SPREAD
                gradient = np.tensordot(logs, blended - targets, 2) + strayed / WEIGHT_SPREAD
                return strayed @ strayed / 2 - np.vdot(targets, np.log(blended)), gradient

            bounds = [(0.2 * weight, None) for weight in usual]
            weights = minimize(loss, usual, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-6).x
        return cls(dict(zip(held_out, weights.tolist(), strict=True)))

    def probabilities(self, opinions: Opinions) -> NDArray[np.floating]:
        return softmax(
            np.sum([weight * _logs(opinions[name]) for name, weight in self.weights.items()], axis=0)
        )


def _logs(probabilities: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.log(np.maximum(probabilities, 1e-9))
