"""The lexicon's opinion, spread to the words that keep company with its entries in this pool."""

from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from ehsaas.model import ngrams
from ehsaas.model.features import Features
from ehsaas.model.solver import solve

MOST_POSTS = 20_000


@dataclass(frozen=True)
class Associations:
    weights: ngrams.NgramWeights
    stamp: str = field(default_factory=lambda: uuid4().hex)


def associate(features: Features, rarities: NDArray[np.float16]) -> Associations:
    """Fit the n-grams to the lexicon's guesses, too stiffly to learn those by heart."""
    size = len(features.lexicon)
    posts = np.linspace(0, size, min(size, MOST_POSTS), endpoint=False).astype(np.intp)
    tfidf, columns = ngrams.compact(ngrams.weigh(features.ngrams[posts], rarities))
    guesses = features.lexicon[posts] ** 2
    guesses /= guesses.sum(axis=1, keepdims=True)
    offsets = np.tile(np.log(guesses.mean(axis=0)), (len(posts), 1))
    coefficients, _ = solve(lambda each: tfidf @ (tfidf.T @ each), offsets, guesses, np.zeros_like(guesses))
    return Associations(ngrams.NgramWeights(columns, (tfidf.T @ coefficients).astype(np.float16)))
