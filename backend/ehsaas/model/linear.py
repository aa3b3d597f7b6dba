"""The linear member: it starts from the lexicon's opinion and learns where people disagree with it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ehsaas.model.inputs import Inputs
from ehsaas.model.solver import Matrix, softmax, solve

# How far each kind of weight is expected to stray from zero.
NGRAMS = 2.0
EMOTIONS = 0.3
VECTORS = 0.5
ENCODINGS = 2.0
BIAS = 0.5


@dataclass(frozen=True)
class Linear:
    ngram_weights: NDArray[np.float16]  # they are written to disk every round
    dense_weights: Matrix
    on_lexicon: bool

    def probabilities(self, inputs: Inputs) -> NDArray[np.floating]:
        offsets, dense = _dense_part(inputs, self.on_lexicon)
        ngrams = inputs.tfidf @ self.ngram_weights.astype(np.float32)
        return softmax(offsets + dense @ self.dense_weights + ngrams)


class Problem:
    """The labelled posts, ready for a fit on all of them or on some."""

    def __init__(self, inputs: Inputs, targets: Matrix, *, on_lexicon: bool) -> None:
        self._tfidf, self._targets, self._on_lexicon = inputs.tfidf, targets, on_lexicon
        self._offsets, self._dense = _dense_part(inputs, on_lexicon)

    def fit(self, start: Matrix) -> tuple[Linear, Matrix]:
        """The model, and the coefficients from which the next fit can start."""
        coefficients, _ = solve(self._kernel, self._offsets, self._targets, start)
        ngram_weights, dense_weights = self._weights(coefficients)
        return Linear(ngram_weights.astype(np.float16), dense_weights, self._on_lexicon), coefficients

    def held_out(self, folds: NDArray[np.integer]) -> NDArray[np.floating]:
        """Each post's probabilities from a fit on the other folds; NaN for a post in no fold (-1)."""
        probabilities = np.full(self._targets.shape, np.nan, np.float32)
        for fold in np.unique(folds[folds >= 0]):
            out = folds == fold
            targets = self._targets * ~out[:, None]
            _, logits = solve(self._kernel, self._offsets, targets, np.zeros_like(targets))
            probabilities[out] = softmax(logits[out])
        return probabilities

    def _weights(self, coefficients: Matrix) -> tuple[Matrix, Matrix]:
        return self._tfidf.T @ (NGRAMS**2 * coefficients), self._dense.T @ coefficients

    def _kernel(self, coefficients: Matrix) -> Matrix:
        ngram_weights, dense_weights = self._weights(coefficients)
        return self._tfidf @ ngram_weights + self._dense @ dense_weights


def _dense_part(inputs: Inputs, on_lexicon: bool) -> tuple[Matrix, Matrix]:
    bias = np.full((len(inputs.lexicon), 1), BIAS, np.float32)
    blocks = [bias, VECTORS * inputs.vectors, ENCODINGS * inputs.encodings]
    if not on_lexicon:
        return np.zeros_like(inputs.lexicon), np.hstack(blocks)
    return np.log(inputs.lexicon), np.hstack([*blocks, EMOTIONS * np.arcsinh(inputs.emotions)])
