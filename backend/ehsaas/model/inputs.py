"""Posts as the members see them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ehsaas.model import ngrams
from ehsaas.model.associations import Associations
from ehsaas.model.encoder import Encoder
from ehsaas.model.features import Features
from ehsaas.model.vectors import Vectors


@dataclass(frozen=True, eq=False)
class Inputs:
    """Each field has a row per post. A kind of vector that is not at hand has no columns."""

    tfidf: sparse.csr_array
    emotions: NDArray[np.float32]
    lexicon: NDArray[np.float32]
    associations: NDArray[np.float32]
    moods: NDArray[np.float32]  # `emotions`, damped and centred
    style: NDArray[np.float32]
    vectors: NDArray[np.float32]
    encodings: NDArray[np.float32]

    def take(self, rows: NDArray[np.intp]) -> "Inputs":
        return Inputs(*(column[rows] for column in vars(self).values()))


@dataclass(frozen=True)
class Representation:
    """What the pool has taught, with no labels, about how to describe a post."""

    rarities: NDArray[np.float16]
    usual_mood: NDArray[np.float32]
    usual_style: NDArray[np.float32]
    associations: Associations | None
    vectors: Vectors | None
    encoder: Encoder | None

    def inputs(
        self, texts: Sequence[str], features: Features, encodings: NDArray[np.float32] | None = None
    ) -> Inputs:
        """Give `encodings` where the texts have been through the encoder already."""
        nothing = np.zeros((len(texts), 0), np.float32)
        if encodings is None:
            encodings = self.encoder.embed(texts) if self.encoder else nothing
        tfidf = ngrams.weigh(features.ngrams, self.rarities)
        return Inputs(
            tfidf,
            features.emotions,
            features.lexicon,
            self.associations.logits(tfidf, encodings)
            if self.associations
            else np.zeros_like(features.lexicon),
            np.arcsinh(features.emotions) - self.usual_mood,
            np.log1p(features.style) - self.usual_style,
            self.vectors.embed(features.sentences.tolist()) if self.vectors else nothing,
            encodings,
        )
