"""What has been worked out about each word."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

K = TypeVar("K")
V = TypeVar("V")

MOST_WORDS = 60_000
_WORTH_KEEPING = 20_000


class WordCache(dict[K, V]):
    """When full it drops its newer half, since common words are met early."""

    def __init__(self) -> None:
        _caches[id(self)] = self

    def keep(self, word: K, value: V) -> None:
        if len(self) >= MOST_WORDS:
            with suppress(KeyError):  # another thread has emptied it
                while len(self) > MOST_WORDS // 2:
                    self.popitem()
        self[word] = value


class Recent(WordCache[K, V]):
    """A function's results while a batch is read: a new word asks for the same ones several times over."""

    def __init__(self, function: Callable[[K], V]) -> None:
        super().__init__()
        self._function = function

    def __missing__(self, word: K) -> V:
        self.keep(word, value := self._function(word))
        return value


_caches: WeakValueDictionary[int, WordCache] = WeakValueDictionary()


def forget_many_words() -> None:
    """For a process that has read a large pool, and will now see few new posts."""
    for reference in _caches.valuerefs():
        if (cache := reference()) and len(cache) > _WORTH_KEEPING:
            cache.clear()


def forget_recent() -> None:
    """Between batches. Small tables are quicker, since they stay in the processor's cache."""
    for reference in _caches.valuerefs():
        if isinstance(cache := reference(), Recent):
            cache.clear()
