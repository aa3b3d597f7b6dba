"""The linear member's logistic regression, as a correction to the lexicon."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ehsaas.model import ngrams
from ehsaas.model.examples import Examples, Key
from ehsaas.model.inputs import Inputs
from ehsaas.model.links import Matrix, centred, to_logits, to_probabilities
from ehsaas.model.solver import Solution, Solver

# The start: how far the lexicon is trusted beside its associations, and how far trust in both may move.
LEXICON, TRUST = 0.5, 0.3
# Where labels may go together, doubt of the lexicon draws a label to these log-odds, and not to one half.
LEXICON_FOR_TICKS, USUAL_TICK = 0.7, -1.4
HINT_TRUST = 0.4  # likewise, how far trust in what opinions have taught may move
# How far each kind of weight is expected to stray from zero. That of the n-grams is chosen by validation.
BIAS, EXTERNAL, MOODS, STYLE, VECTORS, ENCODINGS = 0.3, 1.0, 0.7, 0.25, 0.6, 1.5

WarmStart = tuple[dict[Key, int], Solution]  # each example's row in the last fit, and that fit


@dataclass(frozen=True)
class Linear:
    multiple: bool
    on_lexicon: bool
    centre: Matrix  # the pool's mean of the counts
    trust: float
    hint_trust: float
    dense_weights: Matrix
    ngram_weights: ngrams.NgramWeights

    def probabilities(self, inputs: Inputs) -> NDArray[np.floating]:
        return to_probabilities(self.logits(inputs), self.multiple)

    def logits(self, inputs: Inputs) -> Matrix:
        logits = (
            self.trust * start_of(inputs, self.on_lexicon, self.multiple) + self.hint_trust * inputs.hints
        )
        logits += self.ngram_weights.apply(inputs.tfidf)
        weights = self.dense_weights
        for scale, block in _dense_blocks(inputs, self.centre, self.on_lexicon):
            logits += block @ (scale * weights[: block.shape[1]])
            weights = weights[block.shape[1] :]
        return logits


class Design:
    """The labelled posts, ready for a fit on all of them or on some."""

    def __init__(self, inputs: Inputs, pool: Inputs, examples: Examples, *, on_lexicon: bool) -> None:
        self._on_lexicon, self._keys = on_lexicon, examples.keys
        self._centre = _counts(pool).mean(axis=0)
        self._tfidf, self._columns = ngrams.compact(inputs.tfidf)
        self._targets, self._importance = examples.targets, examples.weights
        self._multiple = multiple = examples.question.multiple
        start, hints = start_of(inputs, on_lexicon, multiple), inputs.hints
        # A bias of their own keeps another data set's mix of labels from becoming ours.
        blocks = [*_dense_blocks(inputs, self._centre, on_lexicon), (EXTERNAL, examples.external[:, None])]
        dense = np.hstack([block for _, block in blocks], dtype=np.float32)
        dense *= np.array([scale for scale, block in blocks for _ in block.T], np.float32)
        patterns = TRUST * start, HINT_TRUST * hints
        self._solver = Solver(self._tfidf, dense, start + hints, patterns, multiple=multiple)
        self._width = dense.shape[1]

    def fit(self, regularisation: float, earlier: WarmStart | None) -> tuple[Linear, WarmStart]:
        start = None
        if earlier and self._keys and len(earlier[1].dense) == self._width:
            rows, last = earlier
            padded = np.pad(last.coefficients, ((0, 1), (0, 0)))  # a new example starts from zero
            start = last._replace(coefficients=padded[[rows.get(key, -1) for key in self._keys]])
        found, _ = self._solver.solve(regularisation, self._targets, self._importance, start)
        sparse = self._tfidf.T @ (found.coefficients / regularisation)
        trust, hint_trust = found.patterns.tolist()
        linear = Linear(
            self._multiple,
            self._on_lexicon,
            self._centre,
            1 + TRUST * trust,
            1 + HINT_TRUST * hint_trust,
            found.dense.copy(),
            ngrams.NgramWeights(self._columns, sparse.astype(np.float16)),
        )
        return linear, ({key: row for row, key in enumerate(self._keys)}, found)

    def without(self, left_out: NDArray[np.bool_], regularisation: float) -> Matrix:
        """These posts' logits from a fit on the others."""
        return self._solver.solve(regularisation, self._targets, self._importance * ~left_out)[1][left_out]


def start_of(inputs: Inputs, on_lexicon: bool, multiple: bool) -> Matrix:
    own = to_logits(inputs.lexicon.probabilities, multiple)
    logits = USUAL_TICK + LEXICON_FOR_TICKS * (own - USUAL_TICK) if multiple else LEXICON * own
    return centred(on_lexicon * (logits + inputs.associations), multiple)


def _counts(inputs: Inputs) -> Matrix:
    return np.hstack([inputs.style, np.arcsinh(inputs.emotions)])


def _dense_blocks(inputs: Inputs, centre: Matrix, on_lexicon: bool) -> list[tuple[float, Matrix]]:
    style, moods = np.hsplit(_counts(inputs) - centre, [inputs.style.shape[1]])
    blocks = np.ones_like(style[:, :1]), moods, style, inputs.vectors, inputs.encodings
    return list(zip((BIAS, MOODS * on_lexicon, STYLE, VECTORS, ENCODINGS), blocks, strict=True))
