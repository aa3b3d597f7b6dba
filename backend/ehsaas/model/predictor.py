"""A finished model, for texts that were not in its round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ehsaas.model.blend import Blend
from ehsaas.model.calibration import Calibration
from ehsaas.model.evidence import evidence_table, for_likeliest
from ehsaas.model.features import Features
from ehsaas.model.forest import Forest
from ehsaas.model.inputs import Representation
from ehsaas.model.linear import Linear
from ehsaas.rules import LabelMap, Lexicon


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
    calibration: Calibration | None = None
    representation: Representation | None = None
    learned: Mapping[str, Forest | Linear] = field(default_factory=dict)

    @classmethod
    def untrained(cls, labels: Sequence[str], lexicon: Lexicon | None = None) -> "Predictor":
        """The lexicon alone."""
        return cls(tuple(labels), lexicon or Lexicon.load())

    def score(self, texts: Sequence[str]) -> Scores:
        opinions, evidence = self._consult(texts)
        probabilities = opinions["lexicon"]
        if self.blend and self.calibration:
            probabilities = self.calibration.apply(self.blend.probabilities(opinions))
        return Scores(probabilities, for_likeliest(evidence, probabilities))

    def members(self, texts: Sequence[str]) -> dict[str, NDArray[np.floating]]:
        """The probabilities of each member that is in use."""
        opinions, _ = self._consult(texts)
        return {name: opinions[name] for name in self.blend.weights} if self.blend else opinions

    def _consult(self, texts: Sequence[str]) -> tuple[dict[str, NDArray[np.floating]], NDArray[np.object_]]:
        if self.representation is None:
            label_map = LabelMap(self.labels, self.lexicon)
            readings = [self.lexicon.read(text) for text in texts]
            return {"lexicon": label_map.probabilities(readings)}, evidence_table(readings, label_map)
        features = Features.of(texts, self.lexicon, self.labels)
        inputs = self.representation.inputs(texts, features)
        learned = {name: member.probabilities(inputs) for name, member in self.learned.items()}
        return {"lexicon": features.lexicon, **learned}, features.evidence
