"""Random posts, shown blind: the only fair sample of how good the model is."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

AUDIT_SHARE = 0.1
FIRST_ANSWERS = 5


def lots(ids: ArrayLike, *, seed: int) -> NDArray[np.float64]:
    """Each id's random number in [0, 1), which depends on that id and the seed alone."""
    start = _scramble(np.array([seed % 2**64], dtype=np.uint64))
    steps = np.asarray(ids, dtype=np.int64).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return (_scramble(start + steps) >> np.uint64(11)) / 2.0**53


def audit_due(*, answers: int, audits: int, share: float = AUDIT_SHARE) -> bool:
    """Whether audits have fallen below their share of all answers. A project's first few are never audits."""
    return answers >= FIRST_ANSWERS and audits + 0.5 <= share * answers


def _scramble(state: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's output function. NumPy's generators cannot jump to many places at once."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))
