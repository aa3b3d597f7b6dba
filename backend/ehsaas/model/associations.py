"""The lexicon's opinion, spread to the words that keep company with its entries in this pool."""

from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ehsaas.model import ngrams
from ehsaas.model.links import Matrix, centred, to_logits, to_probabilities
from ehsaas.model.solver import Solver

MOST_POSTS = 20_000
ENCODINGS = 1.5  # how free their weights are, beside those of the n-grams
# A post counts for little, so that the fit keeps what many posts share and not the lexicon's guess at each.
POST_WEIGHT = 0.25
# Such a fit is faint. It is amplified, but only until it varies this share as much as the lexicon does.
MOST_GAIN, MOST_SPREAD = 3.0, 0.65


@dataclass(frozen=True)
class Associations:
    ngram_weights: ngrams.NgramWeights
    encoding_weights: Matrix
    stamp: str = field(default_factory=lambda: uuid4().hex)

    def logits(self, tfidf: sparse.csr_array, encodings: Matrix) -> Matrix:
        return self.ngram_weights.apply(tfidf) + encodings @ self.encoding_weights


def associate(
    counts: sparse.csr_array,
    rarities: NDArray[np.float16],
    encodings: Matrix,
    lexicon: Matrix,
    multiple: bool,
) -> Associations:
    """Fit the n-grams and any encodings to the lexicon's guesses."""
    posts = slice(None, None, -(-len(encodings) // MOST_POSTS))
    tfidf, columns = ngrams.compact(ngrams.weigh(counts[posts], rarities))
    logits = to_logits(lexicon[posts], multiple)
    guesses = to_probabilities(2 * logits, multiple)
    usual = np.tile(to_logits(guesses.mean(axis=0), multiple), (len(guesses), 1))
    solver = Solver(tfidf, ENCODINGS * encodings[posts], usual, multiple=multiple)
    importance = np.full(len(guesses), POST_WEIGHT, np.float32)
    found, fitted = solver.solve(1, guesses, importance)
    wanted, got = (centred(each - each.mean(axis=0), multiple).std() for each in (logits, fitted))
    gain = min(MOST_GAIN, float(MOST_SPREAD * wanted / (got + 1e-6)))
    weights = ngrams.NgramWeights(columns, (gain * (tfidf.T @ found.coefficients)).astype(np.float16))
    return Associations(weights, gain * ENCODINGS * found.dense)
