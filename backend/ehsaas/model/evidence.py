"""The words that are shown as the reason for a suggestion."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ehsaas.rules import LabelMap, Reading

FORMS_SHOWN = 3


def evidence_table(readings: Sequence[Reading], label_map: LabelMap) -> NDArray[np.object_]:
    """For each post and label, the forms that speak for it."""
    table = np.full((len(readings), len(label_map.labels)), "", dtype=object)
    for post, column in np.argwhere(label_map.scores(readings) > 0).tolist():
        forms = label_map.evidence(readings[post], label_map.labels[column])
        table[post, column] = ", ".join(forms[:FORMS_SHOWN])
    return table


def for_likeliest(table: NDArray[np.object_], probabilities: NDArray[np.floating]) -> list[str]:
    return table[np.arange(len(probabilities)), probabilities.argmax(axis=1)].tolist()
