"""Posts as the members see them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse


@dataclass(frozen=True)
class Inputs:
    """Each field has a row per post. A kind of vector that is not at hand has no columns."""

    tfidf: sparse.csr_array
    emotions: NDArray[np.float32]
    lexicon: NDArray[np.float32]
    vectors: NDArray[np.float32]
    encodings: NDArray[np.float32]

    def take(self, rows: NDArray[np.intp]) -> "Inputs":
        return Inputs(*(column[rows] for column in vars(self).values()))


def no_columns(rows: int) -> NDArray[np.float32]:
    return np.zeros((rows, 0), np.float32)
