"""A list for each of many posts, as arrays, so that work is done once for each item and not for each use."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, count, pairwise
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

T = TypeVar("T")
U = TypeVar("U")
Places = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Lists(Generic[T]):
    """The lists laid end to end. At each place, `ids` says which of `items` stands there."""

    items: Sequence[T]
    ids: Places
    posts: Places  # whose list each place is in
    size: int  # the number of lists

    @staticmethod
    def of(lists: Sequence[Sequence[U]]) -> "Lists[U]":
        posts = np.arange(len(lists)).repeat(lengths(lists))
        return Lists(*_numbered(chain.from_iterable(lists)), posts, len(lists))

    @cached_property
    def bounds(self) -> Places:
        """Where each list starts, and where the last ends."""
        return self.posts.searchsorted(np.arange(self.size + 1))

    @cached_property
    def paired(self) -> Places:
        """The places that have another after them in the same list."""
        return np.flatnonzero(self.posts[1:] == self.posts[:-1])

    def joined(self) -> list[T]:
        return np.fromiter(self.items, object, len(self.items))[self.ids].tolist()

    def apart(self) -> list[list[T]]:
        joined = self.joined()
        return [joined[start:end] for start, end in pairwise(self.bounds.tolist())]

    def renamed(self, names: Iterable[U]) -> "Lists[U]":
        """With a name in place of each item. Items of one name become one."""
        distinct, ids = _numbered(names)
        return Lists(distinct, ids[self.ids], self.posts, self.size)

    def marked(self, flags: ArrayLike) -> NDArray[np.bool_]:
        """From a flag for each item, one for each place."""
        return np.asarray(flags, bool)[self.ids]

    def only(self, flags: ArrayLike) -> "Lists[T]":
        """With only the items whose flag is set."""
        kept = np.asarray(flags, bool)
        places, items = self.marked(kept), list(compress(self.items, kept.tolist()))
        return Lists(items, (kept.cumsum() - 1)[self.ids[places]], self.posts[places], self.size)

    def spread(self, groups: Sequence[Sequence[U]]) -> tuple["Lists[U]", Places]:
        """With the members of its group in place of each item, and the place that each came from."""
        sizes = lengths(groups)
        counts = sizes[self.ids]
        sources = np.arange(len(counts)).repeat(counts)
        ids = np.arange(len(sources)) + (sizes.cumsum()[self.ids] - counts.cumsum())[sources]
        return Lists(list(chain.from_iterable(groups)), ids, self.posts[sources], self.size), sources

    def tally(self, wanted: Sequence[T]) -> NDArray[np.intp]:
        """How often each list has each of these items. There must be few items in all."""
        width = len(self.items) + 1  # the last column stays 0, for an item that no list has
        counts = np.bincount(self.posts * width + self.ids, minlength=self.size * width).reshape(-1, width)
        return counts[:, [self.items.index(item) if item in self.items else -1 for item in wanted]]


def lengths(lists: Sequence[Sequence[Any]]) -> Places:
    return np.fromiter(map(len, lists), np.intp, len(lists))


def _numbered(items: Iterable[T]) -> tuple[list[T], Places]:
    numbers: dict[T, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, items), np.intp)
    return list(numbers), ids
