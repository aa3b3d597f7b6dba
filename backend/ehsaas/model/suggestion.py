"""What an annotator is told about one post."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Suggestion:
    label: str
    confidence: float
    runner_up: str  # empty where a project has one label
    runner_up_confidence: float
    evidence: str

    @classmethod
    def of(cls, labels: Sequence[str], probabilities: ArrayLike, evidence: str) -> "Suggestion":
        row: list[float] = np.asarray(probabilities).tolist()
        first, *rest = sorted(range(len(row)), key=row.__getitem__, reverse=True)
        runner_up, its_confidence = (labels[rest[0]], row[rest[0]]) if rest else ("", 0.0)
        return cls(labels[first], row[first], runner_up, its_confidence, evidence)

    @property
    def reason(self) -> str:
        line = f"{self.label} {self.confidence:.0%}"
        if self.runner_up:
            line += f", next {self.runner_up} {self.runner_up_confidence:.0%}"
        return f"{line} · {self.evidence}" if self.evidence else line
