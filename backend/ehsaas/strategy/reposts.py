"""Near-duplicates among texts that no learner has read."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ehsaas.model import duplicates
from ehsaas.text import keys_of_all


def near_duplicates(texts: Sequence[str]) -> NDArray[np.int32]:
    """A number for each text, equal for those that the learner takes for one post."""
    if not texts:
        return np.zeros(0, np.int32)
    return duplicates.group(duplicates.sign(keys_of_all(texts), texts))
