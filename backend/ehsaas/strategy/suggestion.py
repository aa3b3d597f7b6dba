"""The model's predictions for all of a post's questions, as one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ehsaas.core import Choice, Choices, Prediction, Predictions
from ehsaas.strategy.voting import is_asked


@dataclass(frozen=True)
class Suggestion:
    predictions: Mapping[str, Prediction]  # by question; one that is not asked, or not known, is missing

    @classmethod
    def of(cls, predictions: Mapping[str, Predictions], row: int) -> "Suggestion":
        said: dict[str, Prediction] = {}
        for name, each in predictions.items():
            if (not each.question.only_if or is_asked(each.question, cls(said).choices)) and (
                found := each[row]
            ):
                said[name] = found
        return cls(said)

    def __bool__(self) -> bool:
        return bool(self.predictions)

    @property
    def choices(self) -> Choices:
        return {name: each.labels for name, each in self.predictions.items()}

    @property
    def confidence(self) -> float:
        return math.prod([each.confidence for each in self.predictions.values()])

    @property
    def reason(self) -> str:
        """The line that annotators read."""
        return " | ".join(map(_reason, self.predictions.values()))


def asked(predictions: Mapping[str, Predictions]) -> dict[str, NDArray[np.bool_]]:
    """For each question, the posts of which it is asked if the model is right about the others."""
    found: dict[str, NDArray[np.bool_]] = {}
    for name, each in predictions.items():
        found[name] = np.ones(len(each.confidence), bool)
        if each.question.only_if and each.question.only_if[0] in found:
            other, labels = each.question.only_if
            columns = np.isin(predictions[other].question.labels, labels)
            found[name] = found[other] & predictions[other].chosen[:, columns].any(axis=1)
    return found


def confidences(predictions: Mapping[str, Predictions]) -> NDArray[np.floating]:
    """Each post's chance of being right on all its questions; NaN where the model is silent on one."""
    return np.prod(
        [np.where(it, predictions[name].confidence, 1) for name, it in asked(predictions).items()], 0
    )


def name_of(choices: Choices | Choice) -> str:
    """For one label, that label."""
    if isinstance(choices, tuple):
        return " + ".join(choices) or "none"
    return ", ".join(map(name_of, choices.values()))


def _reason(said: Prediction) -> str:
    others = dict(said.probabilities)
    ticked = " + ".join([f"{label} {others.pop(label):.0%}" for label in said.labels])
    line = ticked or f"none {said.confidence:.0%}"
    if others:
        label = max(others, key=others.__getitem__)
        line += f", next {label} {others[label]:.0%}"
    return f"{line} · {said.evidence}" if said.evidence else line
