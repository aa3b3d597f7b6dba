"""A finished model, for texts that were not in its round."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ehsaas.model import ngrams
from ehsaas.model.blend import Blend
from ehsaas.model.features import Features
from ehsaas.model.forest import Forest
from ehsaas.model.inputs import Inputs, no_columns
from ehsaas.model.linear import Linear
from ehsaas.model.vectors import Vectors
from ehsaas.rules import Lexicon


@dataclass(frozen=True)
class Scores:
    probabilities: NDArray[np.floating]
    evidence: Sequence[str]  # for each post's likeliest label


@dataclass(frozen=True)
class Predictor:
    """Safe to share between threads. Each large part has a `stamp`, so that a store can keep it once."""

    labels: tuple[str, ...]
    lexicon: Lexicon
    blend: Blend | None = None
    rarities: NDArray[np.float32] | None = None
    linear: Linear | None = None
    forest: Forest | None = None
    vectors: Vectors | None = None

    @classmethod
    def untrained(cls, labels: Sequence[str], lexicon: Lexicon | None = None) -> "Predictor":
        """The lexicon alone."""
        return cls(tuple(labels), lexicon or Lexicon.load())

    def score(self, texts: Sequence[str]) -> Scores:
        features = Features.of(texts, self.lexicon, self.labels)
        probabilities = self.blend.probabilities(self._opinions(features)) if self.blend else features.lexicon
        return Scores(probabilities, features.evidence_for(probabilities))

    def members(self, texts: Sequence[str]) -> dict[str, NDArray[np.floating]]:
        """The probabilities of each member that is in use."""
        return self._opinions(Features.of(texts, self.lexicon, self.labels))

    def _opinions(self, features: Features) -> dict[str, NDArray[np.floating]]:
        opinions: dict[str, NDArray[np.floating]] = {"lexicon": features.lexicon}
        if self.blend is None or self.rarities is None:
            return opinions
        nothing = no_columns(len(features.lexicon))
        inputs = Inputs(
            ngrams.weigh(features.ngrams, self.rarities),
            features.emotions,
            features.lexicon,
            self.vectors.embed(features.sentences.tolist()) if self.vectors else nothing,
            nothing,
        )
        for name, member in (("forest", self.forest), ("linear", self.linear)):
            if member:
                opinions[name] = member.probabilities(inputs)
        return {name: opinions[name] for name in self.blend.weights}
