"""What more labels would buy."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from ehsaas.strategy.quality import Estimate

MINIMUM_POINTS = 4


@dataclass(frozen=True)
class Forecast:
    labels: int  # at the latest point
    more: int
    accuracy: float  # now, on the fitted curve
    gain: Estimate  # in accuracy, after `more` labels; a `low` of 0 means that no gain is shown


def forecast(points: Iterable[tuple[int, float]], *, more: int | None = None) -> Forecast | None:
    """Extend a curve of (labels, accuracy), to twice the labels at most, which is also the default.

    The curve is a - b / sqrt(labels), which levels off sooner than most real ones, so it errs low.
    The 95% interval takes the points as independent; it is too narrow if they share their test answers.
    None unless there are four points in the last tenfold growth, and the labels have doubled between them.
    """
    curve = np.array([point for point in dict(points).items() if point[0] > 0], dtype=float).reshape(-1, 2)
    curve = curve[np.isfinite(curve[:, 1])]
    latest = int(curve[:, 0].max(initial=0))
    # The first few labels say more about the lexicon than about learning.
    labels, accuracies = curve[curve[:, 0] >= latest / 10].T
    if len(labels) < MINIMUM_POINTS or latest < 2 * labels.min():
        return None
    more = latest if more is None else min(max(more, 0), latest)
    (slope, ceiling), covariance = np.polyfit(-(labels**-0.5), accuracies, 1, cov=True)
    now = float(np.clip(ceiling - slope * latest**-0.5, 0, 1))
    doubt = stdtrit(len(labels) - 2, 0.975) * np.sqrt(covariance[0, 0])
    step = latest**-0.5 - (latest + more) ** -0.5
    gains = np.clip(step * np.array([slope, slope - doubt, slope + doubt]), 0, 1 - now)
    return Forecast(latest, more, now, Estimate(*gains.tolist()))
