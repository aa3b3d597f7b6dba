"""Multinomial logistic regression with an offset, solved for one coefficient per post and label.

Posts are far fewer than features, so each step is cheap, and a solution carries over to the next round
post by post. scikit-learn has neither the offset nor that kind of warm start.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

MAX_STEPS = 200
TOLERANCE = 0.02  # of the gradient's norm per root of a post


def softmax(logits: NDArray[np.floating]) -> NDArray[np.floating]:
    # Rows are short, and NumPy reduces along the long axis many times faster.
    columns = np.ascontiguousarray(logits.T)
    columns = np.exp(columns - columns.max(axis=0))
    return (columns / columns.sum(axis=0)).T


def solve(
    kernel: Callable[[Matrix], Matrix], offsets: Matrix, targets: Matrix, start: Matrix
) -> tuple[Matrix, Matrix]:
    """The coefficients A, and the logits `offsets + kernel(A)`, that minimise log loss + A·kernel(A) / 2.

    A row of `targets` sums to the post's weight. A post of weight 0 gets logits but teaches nothing.
    The method is conjugate gradients, with the kernel as the inner product.
    """
    weights = targets.sum(axis=1, keepdims=True)
    coefficients = start * (weights > 0)
    logits = offsets + kernel(coefficients)
    direction, shift, old_image, old_size = *np.zeros((3, *start.shape), np.float32), np.inf
    for _ in range(MAX_STEPS):
        gradient = (weights * softmax(logits) - targets + coefficients).astype(np.float32)
        image = kernel(gradient)
        size = np.vdot(gradient, image)
        if size <= TOLERANCE**2 * weights.sum():
            break
        momentum = max(0, (size - np.vdot(gradient, old_image)) / old_size)
        direction, shift = momentum * direction - gradient, momentum * shift - image
        step = _step_length(logits, shift, weights, np.vdot(coefficients - targets, shift), direction)
        coefficients += step * direction
        logits += step * shift
        old_image, old_size = image, size
    return coefficients, logits


def _step_length(
    logits: Matrix, shift: Matrix, weights: Matrix, base_slope: float, direction: Matrix
) -> float:
    """Newton's method along the line, kept inside the bracket that it has found."""
    stiffness = max(float(np.vdot(direction, shift)), 1e-12)
    step, low, high = 0.0, -np.inf, np.inf
    for _ in range(20):
        moved = softmax(logits + step * shift) * shift
        means = np.einsum("ij->i", moved)
        slope = base_slope + step * stiffness + weights[:, 0] @ means
        curvature = stiffness + weights[:, 0] @ (np.einsum("ij,ij->i", moved, shift) - means**2)
        low, high = (step, high) if slope < 0 else (low, step)
        change = float(-slope / max(curvature, stiffness))
        step = step + change if low <= step + change <= high else (low + high) / 2
        if abs(change) <= 0.05 * abs(step):
            break
    return step
