"""Character and word n-grams, hashed so that a post's features never depend on other posts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

CHARACTER_COLUMNS = 2**16
WORD_COLUMNS = 2**16
COLUMNS = CHARACTER_COLUMNS + WORD_COLUMNS
SIZES = (2, 3, 4, 5)
LONGEST_WORD = 40


def count_ngrams(spellings: Sequence[Sequence[str]], terms: Sequence[Sequence[str]]) -> sparse.csr_array:
    """A row per post: the character n-grams of its `spellings`, then its whole `terms`."""
    characters = _hashed(spellings, _character_ngrams, CHARACTER_COLUMNS)
    counts = sparse.hstack([characters, _hashed(terms, lambda term: [term], WORD_COLUMNS)], format="csr")
    counts.data = 1 + np.log(counts.data)
    return counts


def rarity(counts: sparse.csr_array) -> NDArray[np.float32]:
    """Each column's inverse document frequency."""
    posts_with = np.bincount(counts.indices, minlength=COLUMNS)
    return (1 + np.log((1 + counts.shape[0]) / (1 + posts_with))).astype(np.float32)


def weigh(counts: sparse.csr_array, rarities: NDArray[np.float32]) -> sparse.csr_array:
    """TF-IDF rows of unit length. They share their indices with `counts`."""
    values = counts.data * rarities[counts.indices]
    squares = sparse.csr_array((values**2, counts.indices, counts.indptr), counts.shape)
    values /= np.repeat(np.sqrt(squares @ np.ones(COLUMNS, np.float32)), np.diff(counts.indptr))
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


def count_words(posts: Iterable[Sequence[str]]) -> tuple[sparse.csr_array, list[str]]:
    """How often each post has each word, and the words."""
    column_of: dict[str, int] = defaultdict(count().__next__)
    return _rows(([column_of[word] for word in post] for post in posts), None), list(column_of)


def _hashed(
    posts: Sequence[Sequence[str]], pieces: Callable[[str], list[str]], width: int
) -> sparse.csr_array:
    # Each distinct word is cut and hashed once; the product adds the words up.
    counts, words = count_words(posts)
    columns = ([crc32(piece.encode(errors="replace")) % width for piece in pieces(word)] for word in words)
    return counts @ _rows(columns, width)


def _rows(rows: Iterable[list[int]], width: int | None) -> sparse.csr_array:
    columns: list[int] = []
    ends = [0]
    for row in rows:
        columns += row
        ends.append(len(columns))
    parts = np.ones(len(columns), np.float32), np.array(columns, np.int32), np.array(ends, np.int32)
    return sparse.csr_array(parts, (len(ends) - 1, width or max(columns, default=-1) + 1))


def _character_ngrams(word: str) -> list[str]:
    padded = f" {word[:LONGEST_WORD]} "
    return [padded[start : start + size] for size in SIZES for start in range(len(padded) - size + 1)]
