"""Keeping Python's cycle collector out of the way of many posts."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collection() -> Iterator[None]:
    """Tokens form no cycles, but their number makes the collector walk the whole heap again and again."""
    was_on = gc.isenabled()
    if was_on:  # or this could undo another thread's turning it back on, for good
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def collect_less_often() -> None:
    """Reading a large project makes so many objects that collecting would take a third of its time."""
    gc.set_threshold(100_000)
