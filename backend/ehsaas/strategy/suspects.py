"""Labels that deserve a second look."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Suspect:
    post: int
    given: str
    given_probability: float
    suggested: str
    suggested_probability: float


def suspects(
    held_out: NDArray[np.floating],
    given: Sequence[str | None],
    labels: Sequence[str],
    *,
    limit: int | None = None,
) -> list[Suspect]:
    """Posts where the model prefers another label to the given one, the least likely given label first.

    `held_out` must be out of fold: a model agrees with whatever it was trained on.
    Posts with NaN there, or with no label among `labels`, are left out.
    """
    position: dict[str | None, int] = {label: index for index, label in enumerate(labels)}
    columns = np.array([position.get(label, -1) for label in given], dtype=np.intp)
    own = held_out[np.arange(len(columns)), columns]
    best = held_out.max(axis=1)
    doubted = np.flatnonzero((columns >= 0) & (own < best))
    ranked = doubted[np.lexsort((-best[doubted], own[doubted]))][:limit]
    return [
        Suspect(
            post, labels[columns[post]], float(own[post]), labels[held_out[post].argmax()], float(best[post])
        )
        for post in ranked.tolist()
    ]


def conflicting_duplicates(duplicates: ArrayLike, given: Sequence[Hashable]) -> list[list[int]]:
    """The labelled posts of each group of duplicates whose labels differ, the largest group first."""
    groups = defaultdict(list)
    for post, (group, label) in enumerate(zip(np.asarray(duplicates).tolist(), given, strict=True)):
        if label is not None:
            groups[group].append(post)
    conflicts = [posts for posts in groups.values() if len({given[post] for post in posts}) > 1]
    return sorted(conflicts, key=len, reverse=True)
