"""A forest's trees as plain arrays.

scikit-learn's own form is private, trusts every index in it, and costs the server 120 MB to import.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_TREES, DEEPEST = 1000, 2000
_ROWS_AT_ONCE = 200  # they stay in the processor's cache
_LEVELS_AT_ONCE = 4  # before those that have reached a leaf are set aside


@dataclass(frozen=True)
class Trees:
    """All but `roots` have a row per node."""

    roots: NDArray[np.int32]
    features: NDArray[np.int32]  # negative in a leaf
    thresholds: NDArray[np.float64]
    children: NDArray[np.int32]  # for a value up to the threshold, and for one above it
    votes: NDArray[np.float64]  # of a leaf, for each label

    @classmethod
    def of(cls, trees: Sequence[Any]) -> "Trees":
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])], dtype=np.int32)
        features = np.concatenate([tree.feature for tree in trees]).astype(np.int32)
        children = np.vstack(
            [np.c_[it.children_left, it.children_right] + root for it, root in zip(trees, roots, strict=True)]
        )
        leaves = features[:, None] < 0
        votes = np.vstack([tree.value[:, :, 0] for tree in trees]) * leaves
        thresholds = np.concatenate([tree.threshold for tree in trees])
        return cls(roots, features, thresholds, (children * ~leaves).astype(np.int32), votes)

    def predict(self, *blocks: NDArray[np.float32]) -> NDArray[np.float64]:
        """The sum of the trees' votes. The blocks of columns are joined for a few rows at a time."""
        if self.features.max() >= sum(block.shape[1] for block in blocks):
            raise ValueError("a tree asks for a feature that does not exist")
        parts = (
            slice(start, start + _ROWS_AT_ONCE) for start in range(0, len(blocks[0]) or 1, _ROWS_AT_ONCE)
        )
        return np.vstack([self._walk(np.hstack([block[rows] for block in blocks])) for rows in parts])

    def _walk(self, rows: NDArray[np.float32]) -> NDArray[np.float64]:
        """Every row goes down every tree at once, a level at a time."""
        features, thresholds, children = self._for_walking
        leaves = np.empty(len(self.roots) * len(rows), np.intp)
        walking: NDArray[np.intp] = np.arange(len(leaves))
        at = self.roots.astype(np.intp).repeat(len(rows))
        values, starts = rows.ravel(), np.tile(np.arange(len(rows)) * rows.shape[1], len(self.roots))
        while len(walking):
            for _ in range(_LEVELS_AT_ONCE):
                above = values.take(starts + features.take(at)) > thresholds.take(at)
                at = children.take(at + at + above)
            leaves[walking] = at
            going = np.flatnonzero(self.features.take(at) >= 0)
            walking, at, starts = walking.take(going), at.take(going), starts.take(going)
        return self.votes.take(leaves.reshape(len(self.roots), len(rows)), axis=0).sum(axis=0)

    @cached_property
    def _for_walking(self) -> tuple[NDArray[np.intp], NDArray[np.float32], NDArray[np.intp]]:
        """In the types that NumPy need not convert. A leaf leads to itself."""
        is_leaf = self.features < 0
        children = np.where(is_leaf[:, None], np.arange(len(is_leaf))[:, None], self.children)
        near = self.thresholds.astype(np.float32)
        thresholds = np.where(near > self.thresholds, np.nextafter(near, -np.inf), near)
        return (
            np.where(is_leaf, 0, self.features).astype(np.intp),
            thresholds,
            children.astype(np.intp).ravel(),
        )

    def __getstate__(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    def are_sound(self) -> bool:
        """Whether every way down stays among the nodes and soon ends in a leaf."""
        size = len(self.features)
        shapes = self.features.shape, self.thresholds.shape, self.children.shape, self.votes.shape[:-1]
        if shapes != ((size,), (size,), (size, 2), (size,)) or not 0 < self.roots.size <= MOST_TREES:
            return False
        level, seen = self.roots, 0
        for _ in range(DEEPEST):
            seen += level.size
            if seen > size or level.min() < 0 or level.max() >= size:
                return False
            level = self.children[level[self.features[level] >= 0]].ravel()
            if not level.size:
                return True
        return False
