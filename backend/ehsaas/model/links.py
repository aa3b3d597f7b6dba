"""Between logits and probabilities: all that differs where any number of labels may be chosen.

With one label to a post, a row of probabilities sums to 1. With `multiple`, each label is a yes or no.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]
Matrix = NDArray[np.float32]


def softmax(logits: Array) -> Array:
    # Rows are short, and NumPy reduces along the long axis many times faster.
    columns = np.ascontiguousarray(logits.T)
    columns = np.exp(columns - columns.max(axis=0))
    return (columns / columns.sum(axis=0)).T


def logistic(logits: Array) -> Array:
    return (1 + np.tanh(logits / 2)) / 2


def log_odds(probabilities: Array) -> Array:
    probabilities = np.clip(probabilities, 1e-5, 1 - 1e-5)
    return np.log(probabilities / (1 - probabilities))


def to_probabilities(logits: Array, multiple: bool) -> Array:
    return logistic(logits) if multiple else softmax(logits)


def to_logits(probabilities: Array, multiple: bool) -> Array:
    return log_odds(probabilities) if multiple else np.log(np.maximum(probabilities, 1e-9))


def centred(logits: Array, multiple: bool) -> Array:
    """Without the part that changes no probability."""
    return logits if multiple else logits - logits.mean(axis=1, keepdims=True)


def normalised(rows: Array, multiple: bool) -> Array:
    return rows if multiple else rows / rows.sum(axis=1, keepdims=True)


def log_likelihoods(probabilities: Array, targets: Array, multiple: bool) -> Array:
    """Of each post's answer."""
    logs = targets * np.log(probabilities + 1e-9)
    if multiple:
        logs += (1 - targets) * np.log(1 - probabilities + 1e-9)
    return np.einsum("ij->i", logs)


def log_loss(probabilities: Array, targets: Array, multiple: bool) -> float:
    """Summed over the posts."""
    return -float(log_likelihoods(probabilities, targets, multiple).sum(dtype=float))
