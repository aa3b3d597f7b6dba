"""The order in which people should label posts."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Strategy = Literal["margin", "least-confidence", "random"]


def margins(probabilities: NDArray[np.floating]) -> NDArray[np.floating]:
    """Gap between the two likeliest labels of each row; small means ambiguous."""
    if probabilities.shape[1] == 1:
        return probabilities[:, 0]
    second, first = np.partition(probabilities, -2, axis=1)[:, -2:].T
    return first - second


_CERTAINTY: dict[str, Callable[[NDArray[np.floating]], NDArray[np.floating]]] = {
    "margin": margins,
    "least-confidence": lambda probabilities: probabilities.max(axis=1),
    "random": lambda probabilities: np.zeros(len(probabilities)),
}


def rank(
    probabilities: NDArray[np.floating],
    *,
    candidates: NDArray[np.bool_],
    duplicates: NDArray[np.integer],
    labelled: NDArray[np.bool_],
    strategy: Strategy = "margin",
    lots: NDArray[np.floating],
) -> NDArray[np.intp]:
    """Every candidate's index, best first; `lots` break ties.

    A near-duplicate of a labelled or a higher-ranked post is held back to the end.
    """
    posts = np.flatnonzero(candidates)
    order = posts[np.lexsort((lots[posts], _CERTAINTY[strategy](probabilities[posts])))]
    fresh = np.zeros(len(order), dtype=bool)
    fresh[np.unique(duplicates[order], return_index=True)[1]] = True
    # A labelled candidate, such as one that waits for a second opinion, is no duplicate of itself.
    fresh &= labelled[order] | ~np.isin(duplicates[order], duplicates[labelled])
    return np.concatenate([order[fresh], order[~fresh]])
