"""What the current model says about every task. The worker writes it whole, and the server reads it."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ehsaas.core import Post, Predictions, Question
from ehsaas.strategy.suggestion import Suggestion, confidences

SCORES = "scores"
PREDICTOR = "predictor"


@dataclass(frozen=True)
class Scores:
    version: str
    labels_known: int
    inputs: str  # a digest of all that it was learned from
    settled: bool  # no background work was outstanding
    ids: NDArray[np.int64]  # rising; the arrays below follow it
    checksums: NDArray[np.uint32]
    predictions: Mapping[str, Predictions]  # by question
    held_out: Mapping[str, NDArray[np.floating]]
    duplicates: NDArray[np.integer]

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(each.question for each in self.predictions.values())

    @cached_property
    def confidence(self) -> NDArray[np.floating]:
        return confidences(self.predictions)

    def places_of(self, posts: Sequence[Post]) -> list[int | None]:
        """None for a task that is new, or whose text has changed."""
        if not len(self.ids):
            return [None] * len(posts)
        rows = np.minimum(self.ids.searchsorted([post.id for post in posts]), len(self.ids) - 1)
        stored = zip(
            posts, rows.tolist(), self.ids[rows].tolist(), self.checksums[rows].tolist(), strict=True
        )
        return [
            row if task == post.id and sum_ == checksum(post) else None for post, row, task, sum_ in stored
        ]

    def of(self, ids: NDArray[np.int64]) -> "Scores":
        """With a row for each of these tasks. The model is silent on those that it has not seen."""
        if np.array_equal(ids, self.ids):
            return self
        rows = self.ids.searchsorted(ids).clip(max=len(self.ids) - 1)
        new = self.ids[rows] != ids
        predictions = {name: each.take(rows) for name, each in self.predictions.items()}
        held_out = {name: np.where(new[:, None], np.nan, each[rows]) for name, each in self.held_out.items()}
        for each in predictions.values():
            each.confidence[new], each.chosen[new] = np.nan, False
        duplicates = np.where(new, -ids, self.duplicates[rows])
        arrays = {"predictions": predictions, "held_out": held_out, "duplicates": duplicates}
        return replace(self, ids=ids, checksums=self.checksums[rows], **arrays)  # type: ignore[arg-type]

    def suggestion(self, place: int) -> Suggestion:
        return Suggestion.of(self.predictions, place)


def checksum(post: Post) -> int:
    return zlib.crc32(post.context.encode(), zlib.crc32(post.text.encode()))
