"""How good predictions are. The intervals hold for a random sample, answered blind."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

MINIMUM_ANSWERS = 20  # with fewer, an interval spans half the scale


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class LabelQuality:
    label: str
    support: int  # how often people gave it
    predicted: int
    precision: float | None  # None if never predicted
    recall: float | None  # None if people never gave it
    f1: float | None  # None if neither


@dataclass(frozen=True)
class Quality:
    answers: int
    accuracy: Estimate
    macro_f1: float  # over the labels that were given or predicted
    balanced_accuracy: float  # mean recall over the labels that were given
    per_label: tuple[LabelQuality, ...]
    confusion: tuple[tuple[int, ...], ...]  # a row per true label, a column per predicted one


@dataclass(frozen=True)
class CalibrationBin:
    low: float
    high: float
    answers: int
    confidence: float
    accuracy: float


@dataclass(frozen=True)
class Calibration:
    bins: tuple[CalibrationBin, ...]  # those that hold answers
    error: float  # the mean gap between confidence and accuracy, weighted by answers


def wilson(successes: int, trials: int, *, level: float = 0.95, minimum: int = 1) -> Estimate | None:
    """A proportion with Wilson's score interval, which stays within 0 and 1 and is never a single point."""
    if trials < max(minimum, 1):
        return None
    share, z = float(successes / trials), NormalDist().inv_cdf((1 + level) / 2)
    centre = share + z**2 / (2 * trials)
    half = z * math.sqrt(share * (1 - share) / trials + z**2 / (4 * trials**2))
    low, high = (float(end / (1 + z**2 / trials)) for end in (centre - half, centre + half))
    return Estimate(share, low if successes else 0.0, high if successes < trials else 1.0)


def difference(
    successes: int,
    trials: int,
    other_successes: int,
    other_trials: int,
    *,
    level: float = 0.95,
    minimum: int = MINIMUM_ANSWERS,
) -> Estimate | None:
    """The first proportion minus the other, from independent samples, with Newcombe's score interval."""
    first = wilson(successes, trials, level=level, minimum=minimum)
    other = wilson(other_successes, other_trials, level=level, minimum=minimum)
    if first is None or other is None:
        return None
    gap = first.value - other.value
    below = math.hypot(first.value - first.low, other.high - other.value)
    above = math.hypot(first.high - first.value, other.value - other.low)
    return Estimate(gap, gap - below, gap + above)


def confusion_matrix(
    truth: Sequence[str], predicted: Sequence[str], labels: Sequence[str]
) -> NDArray[np.intp]:
    """Counts, with a row per true label. Pairs with a label outside `labels` are left out."""
    position = {label: index for index, label in enumerate(labels)}
    matrix = np.zeros((len(labels), len(labels)), dtype=np.intp)
    for true, guess in zip(truth, predicted, strict=True):
        if true in position and guess in position:
            matrix[position[true], position[guess]] += 1
    return matrix


def quality(
    truth: Sequence[str], predicted: Sequence[str], labels: Sequence[str], *, minimum: int = MINIMUM_ANSWERS
) -> Quality | None:
    """All the figures of a confusion matrix; None with fewer than `minimum` answers."""
    matrix = confusion_matrix(truth, predicted, labels)
    answers = int(matrix.sum())
    accuracy = wilson(int(matrix.trace()), answers, minimum=minimum)
    if accuracy is None:
        return None
    counts = np.column_stack([matrix.diagonal(), matrix.sum(axis=1), matrix.sum(axis=0)]).tolist()
    per_label = tuple(
        LabelQuality(
            label, given, said, _ratio(right, said), _ratio(right, given), _ratio(2 * right, given + said)
        )
        for label, (right, given, said) in zip(labels, counts, strict=True)
    )
    return Quality(
        answers=answers,
        accuracy=accuracy,
        macro_f1=float(np.mean([label.f1 for label in per_label if label.f1 is not None])),
        balanced_accuracy=float(np.mean([label.recall for label in per_label if label.recall is not None])),
        per_label=per_label,
        confusion=tuple(map(tuple, matrix.tolist())),
    )


def calibration(
    confidences: ArrayLike, correct: ArrayLike, *, bins: int = 10, minimum: int = MINIMUM_ANSWERS
) -> Calibration | None:
    """Accuracy against confidence in bins of equal width. On few answers, chance alone inflates the error."""
    confidence, right = np.asarray(confidences, dtype=float), np.asarray(correct, dtype=bool)
    if len(confidence) < max(minimum, 1):
        return None
    places = np.minimum((confidence * bins).astype(int), bins - 1)
    found = []
    for place in np.unique(places).tolist():
        inside = places == place
        means = float(confidence[inside].mean()), float(right[inside].mean())
        found.append(CalibrationBin(place / bins, (place + 1) / bins, int(inside.sum()), *means))
    gaps = sum(one.answers * abs(one.confidence - one.accuracy) for one in found)
    return Calibration(tuple(found), gaps / len(confidence))


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
