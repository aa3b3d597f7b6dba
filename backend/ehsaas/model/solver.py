"""Logistic regression with an offset and a warm start, which scikit-learn does not offer.

The n-grams far outnumber the posts, so their weights are found through one coefficient per post and label.
Each step is then cheap, and a solution carries over to the next round post by post.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ehsaas.model.links import Matrix, to_probabilities
from ehsaas.model.scaling import Scaling, Themes

STEPS = (3, 200)  # a few always, or one new label among thousands would change nothing
TOLERANCE = 0.03  # of the gradient's norm, per root of a post
MANY_POSTS = 500  # with fewer, finding the themes takes longer than it saves


class Solution(NamedTuple):
    coefficients: Matrix  # a row per post
    dense: Matrix  # a row per dense feature
    patterns: Matrix  # a weight for each pattern


@cache
def use_one_blas_thread() -> None:
    """More threads only spin on products this small, and make the result depend on their number.

    The limit stays for the whole process: lifting it after a round would lift it for background work too.
    """
    import scipy.linalg  # noqa: F401 (it has a BLAS of its own, which must be loaded to be limited)
    from threadpoolctl import threadpool_limits

    threadpool_limits(1, user_api="blas")


class Solver:
    """Minimises log loss + (A·K·A + W·W + t·t) / 2, for logits = offsets + K·A + dense·W + t·patterns.

    K is the n-grams' kernel over the regularisation. A pattern has a logit for each post and label.
    """

    def __init__(
        self,
        tfidf: sparse.csr_array,
        dense: Matrix,
        offsets: Matrix,
        patterns: Sequence[Matrix] = (),
        *,
        multiple: bool,
    ) -> None:
        self._tfidf, self._dense, self._offsets, self._multiple = tfidf, dense, offsets, multiple
        self._patterns = np.array(patterns, np.float32).reshape(len(patterns), *offsets.shape)
        self._gram = dense.T @ dense
        self._scalings: dict[tuple[float | None, float], Scaling] = {}

    def solve(
        self, regularisation: float, targets: Matrix, importance: Matrix, start: Solution | None = None
    ) -> tuple[Solution, Matrix]:
        """The weights and logits, by conjugate gradients. A post of no importance is only predicted."""
        dense, multiple = self._dense, self._multiple
        by_themes = not start and len(dense) >= MANY_POSTS
        scaling = self._scaling(regularisation if by_themes else None, float(importance.max(initial=0)))
        targets = targets * importance[:, None]

        def kernel(coefficients: Matrix) -> Matrix:
            return self._tfidf @ (self._tfidf.T @ (coefficients / regularisation))

        # All weights lie end to end, and so does `penalty`: the direction as the regulariser sees it.
        count = targets.size + dense.shape[1] * targets.shape[1] + len(self._patterns)
        values, direction, penalty, old_gradient = np.zeros((4, count), np.float32)
        found, logits, old_size = self._apart(values), self._offsets.copy(), np.inf
        if start:
            values[:] = _joined(*start)
            logits += self._logits(found._replace(coefficients=kernel(found.coefficients)))
        for turn in range(STEPS[1]):
            errors = (importance[:, None] * to_probabilities(logits, multiple) - targets).astype(np.float32)
            residuals = errors + found.coefficients
            slopes = Solution(
                kernel(residuals),
                dense.T @ errors + found.dense,
                np.tensordot(self._patterns, errors) + found.patterns,
            )
            gradient, (scaled, penalised) = _joined(*slopes), _scaled(scaling, residuals, slopes)
            size = _dot(scaled, gradient)
            if size <= (TOLERANCE**2 * importance.sum() if turn >= STEPS[0] else 1e-6):
                break
            momentum = max(0, (size - _dot(scaled, old_gradient)) / old_size)
            direction, penalty = momentum * direction - scaled, momentum * penalty - penalised
            shift = self._logits(self._apart(penalty))
            slope = _dot(values, penalty) - _dot(targets, shift)
            stiffness = max(_dot(direction, penalty), 1e-12)
            step = _step_length(logits, shift, importance, slope, stiffness, multiple)
            values += step * direction
            logits += step * shift
            old_gradient, old_size = gradient, size
        return found, logits

    def _scaling(self, regularisation: float | None, importance: float) -> Scaling:
        """With no regularisation given, it has no themes. The folds of a validation share it."""
        if (key := (regularisation, importance)) not in self._scalings:
            themes = self._themes.under(regularisation) if regularisation else Themes.none(len(self._dense))
            self._scalings[key] = Scaling.of(themes, self._dense, self._gram, self._patterns, importance)
        return self._scalings[key]

    @cached_property
    def _themes(self) -> Themes:
        return Themes.of(self._tfidf)

    def _apart(self, values: Matrix) -> Solution:
        posts, labels = self._offsets.shape
        rows = values[: len(values) - len(self._patterns)].reshape(-1, labels)
        return Solution(rows[:posts], rows[posts:], values[rows.size :])

    def _logits(self, weights: Solution) -> Matrix:
        """For weights whose coefficients have been through the kernel."""
        by_posts, by_dense, by_patterns = weights
        return by_posts + self._dense @ by_dense + np.tensordot(by_patterns, self._patterns, 1)


def _scaled(scaling: Scaling, residuals: Matrix, slopes: Solution) -> tuple[Matrix, Matrix]:
    """The scaled gradient, and the same with its coefficients put through the kernel."""
    themes, along = scaling.themes, scaling.themes.coefficients.T @ slopes.coefficients
    wanted, dense = np.split(scaling.inverse @ np.vstack([along, slopes.dense]), [len(along)])
    change, rest = wanted - along, (dense, scaling.for_patterns * slopes.patterns)
    return (
        _joined(residuals + themes.coefficients @ change, *rest),
        _joined(slopes.coefficients + themes.scores @ change, *rest),
    )


def _joined(*parts: Matrix) -> Matrix:
    return np.concatenate(parts, axis=None, dtype=np.float32)


def _dot(first: Matrix, second: Matrix) -> float:
    return float(np.vdot(first, second))


def _step_length(
    logits: Matrix, shift: Matrix, importance: Matrix, base_slope: float, stiffness: float, multiple: bool
) -> float:
    """Newton's method along the line, kept inside the bracket that it has found."""
    step, low, high = 0.0, -np.inf, np.inf
    for _ in range(20):
        moved = to_probabilities(logits + step * shift, multiple) * shift
        means = np.einsum("ij->i", moved)
        slope = base_slope + step * stiffness + importance @ means
        squares = np.einsum("ij,ij->i", moved, moved) if multiple else means**2
        curvature = stiffness + importance @ (np.einsum("ij,ij->i", moved, shift) - squares)
        low, high = (step, high) if slope < 0 else (low, step)
        change = float(-slope / max(curvature, stiffness))
        step = step + change if low <= step + change <= high else (low + high) / 2
        if abs(change) <= 0.05 * abs(step):
            break
    return step
