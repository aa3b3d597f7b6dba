"""Posts as the members see them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ehsaas.model.associations import Associations
from ehsaas.model.encoder import Encoder
from ehsaas.model.features import Features
from ehsaas.model.lexicon_view import LexiconView
from ehsaas.model.links import Matrix
from ehsaas.model.ngrams import weigh
from ehsaas.model.vectors import Vectors


class Inputs(NamedTuple):
    """For one question. Each field has a row per post; a kind of vector that is not at hand has no column."""

    tfidf: sparse.csr_array
    vectors: Matrix
    encodings: Matrix
    style: Matrix
    emotions: Matrix  # the scores of the groups and of the labels, and the code-switch flag
    scripts: NDArray[np.object_]
    lexicon: LexiconView
    associations: Matrix
    hints: Matrix  # logits that other models' opinions have taught


@dataclass(frozen=True)
class Representation:
    """What the pool has taught, with no labels, about how to describe a post."""

    rarities: NDArray[np.float16] | None = None
    associations: Mapping[int, Associations | None] = field(default_factory=dict)  # by the question's place
    vectors: Vectors | None = None
    encoder: Encoder | None = None

    def inputs(self, features: Features, encodings: Matrix) -> list[Inputs]:
        """For each question. They share the large arrays."""
        tfidf = features.ngrams if self.rarities is None else weigh(features.ngrams, self.rarities)
        vectors = self.vectors.embed(features.sentences.tolist()) if self.vectors else encodings[:, :0]
        inputs, style, scripts = [], features.style, features.scripts
        for place, view in enumerate(features.views):
            associations, emotions = self.associations.get(place), np.hstack([features.emotions, view.scores])
            logits = associations.logits(tfidf, encodings) if associations else np.zeros_like(view.scores)
            hints = np.zeros_like(view.scores)
            inputs.append(Inputs(tfidf, vectors, encodings, style, emotions, scripts, view, logits, hints))
        return inputs
