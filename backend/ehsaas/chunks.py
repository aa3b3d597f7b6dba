"""Taking many things a few at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def streamed_chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """For items that are too many to hold at once."""
    left = iter(items)
    while chunk := list(islice(left, size)):
        yield chunk
