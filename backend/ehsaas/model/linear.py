"""The linear member: it starts from the lexicon's opinion and learns where people disagree with it."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ehsaas.model import ngrams
from ehsaas.model.examples import Examples
from ehsaas.model.inputs import Inputs
from ehsaas.model.solver import Matrix, softmax, solve

# The start: how far the lexicon and its associations are trusted, and how far that trust may move.
LEXICON, ASSOCIATIONS, TRUST = 0.7, 1.0, 0.3
# How far each kind of weight is expected to stray from zero. That of the n-grams is chosen by validation.
BIAS, BORROWED_BIAS, MOODS, STYLE, VECTORS, ENCODINGS = 0.3, 1.0, 0.7, 0.25, 0.6, 2.0


@dataclass(frozen=True)
class Linear:
    on_lexicon: bool
    trust: float
    dense_weights: Matrix
    ngram_weights: ngrams.NgramWeights

    def probabilities(self, inputs: Inputs) -> NDArray[np.floating]:
        logits = self.trust * _start(inputs, self.on_lexicon) + self.ngram_weights.apply(inputs.tfidf)
        weights = self.dense_weights
        for scale, block in _dense_blocks(inputs, self.on_lexicon):
            logits += block @ (scale * weights[: block.shape[1]])
            weights = weights[block.shape[1] :]
        return softmax(logits)


class Problem:
    """The labelled posts, ready for a fit on all of them or on some."""

    def __init__(self, inputs: Inputs, examples: Examples, *, on_lexicon: bool) -> None:
        self._on_lexicon = on_lexicon
        self._tfidf, self._columns = ngrams.compact(inputs.tfidf)
        self._targets = examples.targets * examples.weights[:, None]
        self._offsets = _start(inputs, on_lexicon)
        # A bias of their own keeps another data set's mix of labels from becoming ours.
        blocks = [*_dense_blocks(inputs, on_lexicon), (BORROWED_BIAS, examples.borrowed[:, None])]
        self._dense = np.hstack([scale * block.astype(np.float32) for scale, block in blocks])

    def fit(self, freedom: float, start: Matrix) -> tuple[Linear, Matrix]:
        """The model, and the coefficients from which the next fit can start."""
        coefficients, _ = solve(partial(self._kernel, freedom), self._offsets, self._targets, start)
        trust, dense, sparse = self._weights(freedom, coefficients)
        weights = ngrams.NgramWeights(self._columns, sparse.astype(np.float16))
        return Linear(self._on_lexicon, 1 + trust, dense, weights), coefficients

    def without(self, left_out: NDArray[np.bool_], freedom: float) -> NDArray[np.floating]:
        """These posts' probabilities from a fit on the others."""
        targets = self._targets * ~left_out[:, None]
        _, logits = solve(partial(self._kernel, freedom), self._offsets, targets, np.zeros_like(targets))
        return softmax(logits[left_out])

    def _weights(self, freedom: float, coefficients: Matrix) -> tuple[float, Matrix, Matrix]:
        trust = TRUST**2 * float(np.vdot(self._offsets, coefficients))
        return trust, self._dense.T @ coefficients, self._tfidf.T @ (freedom**2 * coefficients)

    def _kernel(self, freedom: float, coefficients: Matrix) -> Matrix:
        trust, dense, sparse = self._weights(freedom, coefficients)
        return trust * self._offsets + self._dense @ dense + self._tfidf @ sparse


def _start(inputs: Inputs, on_lexicon: bool) -> Matrix:
    logits = on_lexicon * (LEXICON * np.log(inputs.lexicon) + ASSOCIATIONS * inputs.associations)
    return logits - logits.mean(axis=1, keepdims=True)


def _dense_blocks(inputs: Inputs, on_lexicon: bool) -> list[tuple[float, Matrix]]:
    return [
        (BIAS, np.ones((len(inputs.lexicon), 1), np.float32)),
        (MOODS * on_lexicon, inputs.moods),
        (STYLE, inputs.style),
        (VECTORS, inputs.vectors),
        (ENCODINGS, inputs.encodings),
    ]
