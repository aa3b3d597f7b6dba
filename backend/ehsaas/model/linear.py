"""The linear member: it starts from the lexicon's opinion and learns where people disagree with it."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ehsaas.model import ngrams
from ehsaas.model.examples import Examples
from ehsaas.model.inputs import Inputs
from ehsaas.model.solver import Matrix, Solver, softmax

# The start: how far the lexicon and its associations are trusted, and how far that trust may move.
LEXICON, ASSOCIATIONS, TRUST = 0.7, 1.0, 0.3
# How far each kind of weight is expected to stray from zero. That of the n-grams is chosen by validation.
BIAS, BORROWED_BIAS, MOODS, STYLE, VECTORS, ENCODINGS = 0.3, 1.0, 0.7, 0.25, 0.6, 1.5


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


@dataclass(frozen=True)
class WarmStart:
    coefficients: dict[str, Matrix]  # by text
    weights: Matrix


class Problem:
    """The labelled posts, ready for a fit on all of them or on some."""

    def __init__(self, inputs: Inputs, examples: Examples, *, on_lexicon: bool) -> None:
        self._on_lexicon, self._texts = on_lexicon, examples.texts
        self._tfidf, self._columns = ngrams.compact(inputs.tfidf)
        self._targets = examples.targets * examples.weights[:, None]
        self._offsets = _start(inputs, on_lexicon)
        # A bias of their own keeps another data set's mix of labels from becoming ours.
        blocks = [*_dense_blocks(inputs, on_lexicon), (BORROWED_BIAS, examples.borrowed[:, None])]
        dense = np.hstack([scale * block.astype(np.float32, copy=False) for scale, block in blocks])
        self._solver, self._width = Solver(dense, self._offsets), dense.shape[1]

    def fit(self, freedom: float, earlier: WarmStart | None) -> tuple[Linear, WarmStart]:
        start = None
        if earlier and len(earlier.weights) == self._width:
            # Posts with the same text are one to the model, so the first of them carries their sum.
            left, zeros = dict(earlier.coefficients), np.zeros_like(self._targets[0])
            start = np.array([left.pop(text, zeros) for text in self._texts]), earlier.weights
        found = self._solver.solve(partial(self._kernel, freedom), self._targets, start)
        trust, sparse = self._weights(freedom, found.coefficients)
        weights = ngrams.NgramWeights(self._columns, sparse.astype(np.float16))
        sums: dict[str, Matrix] = {}
        for text, row in zip(self._texts, found.coefficients, strict=True):
            sums[text] = sums[text] + row if text in sums else row
        return Linear(self._on_lexicon, 1 + trust, found.weights.copy(), weights), WarmStart(
            sums, found.weights
        )

    def without(self, left_out: NDArray[np.bool_], freedom: float) -> NDArray[np.floating]:
        """These posts' probabilities from a fit on the others."""
        found = self._solver.solve(partial(self._kernel, freedom), self._targets * ~left_out[:, None])
        return softmax(found.logits[left_out])

    def _weights(self, freedom: float, coefficients: Matrix) -> tuple[float, Matrix]:
        trust = TRUST**2 * float(np.vdot(self._offsets, coefficients))
        return trust, self._tfidf.T @ (freedom**2 * coefficients)

    def _kernel(self, freedom: float, coefficients: Matrix) -> Matrix:
        trust, sparse = self._weights(freedom, coefficients)
        return trust * self._offsets + self._tfidf @ sparse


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
