"""Character and word n-grams, hashed so that a post's features never depend on other posts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from ehsaas.text.lists import Lists, lengths
from ehsaas.text.token_table import WORDLIKE, TokenTable, field_of

HALF = 2**17  # columns for character n-grams, and as many again for whole terms
COLUMNS = 2 * HALF
SPELLING_SIZES, KEY_SIZES = (3, 4, 5), (3, 4)
LONGEST_WORD = 40
# A word has a dozen character n-grams, which would drown the word itself.
TERM_WEIGHT = 1.2

_CRC_TABLE = np.array([crc32(bytes([byte]), 0xFFFFFFFF) ^ 0xFFFFFFFF for byte in range(256)], np.uint32)

_Columns = tuple[NDArray[np.uint32], NDArray[np.intp]]  # those of all items, and how many each item has


@dataclass(frozen=True)
class NgramWeights:
    """A weight for each label, in the columns that have any."""

    columns: NDArray[np.int32]
    values: NDArray[np.float16]  # half the size, since a model is written to disk every round

    def apply(self, tfidf: sparse.csr_array) -> NDArray[np.float32]:
        if tfidf.nnz < len(self.columns) // 10:
            # For a few posts, most of the time would go on filling in weights that they do not use.
            rows, used = np.unique(tfidf.indices, return_inverse=True)
            places = self.columns.searchsorted(rows).clip(max=len(self.columns) - 1)
            few = self.values[places].astype(np.float32) * (self.columns[places] == rows)[:, None]
            return sparse.csr_array((tfidf.data, used, tfidf.indptr), (tfidf.shape[0], len(rows))) @ few
        weights = np.zeros((COLUMNS, self.values.shape[1]), np.float32)
        weights[self.columns] = self.values
        return tfidf @ weights


def count_ngrams(table: TokenTable, concepts: Lists[str]) -> sparse.csr_array:
    """A row per post: the character n-grams of its words as spelt and as keyed, then its whole terms."""
    words, keys, tokens = table.words, table.keys, table.tokens
    hindi = field_of(words, "devanagari")
    hindi = hindi.only(list(map(bool, hindi.items)))
    marks = field_of(tokens.only([token.kind not in WORDLIKE for token in tokens.items]), "key")
    sums = checksums(keys.items)
    pairs = _pairs(keys, sums)

    # Each distinct item is cut and hashed once, into a row of its own. The product adds up a post's rows.
    parts = [
        (words, _cut([word.text.lower() for word in words.items], SPELLING_SIZES)),
        (keys, _cut(keys.items, KEY_SIZES)),
        (hindi, _one_each(checksums(f" {word} " for word in hindi.items), 0)),
        (keys, _one_each(sums, HALF)),
        (pairs, _one_each(np.array(pairs.items, np.uint32), HALF)),
        *((each, _one_each(checksums(each.items), HALF)) for each in (marks, concepts)),
    ]
    lists, rows = zip(*parts, strict=True)
    columns, sizes = map(np.concatenate, zip(*rows, strict=True))
    counts = _side_by_side(lists) @ _rows(columns, sizes, COLUMNS)
    counts.data = 1 + np.log(counts.data)
    return counts


def rarity(counts: sparse.csr_array) -> NDArray[np.float16]:
    """Each column's weight: its inverse document frequency, and more for a whole term."""
    rarities = 1 + np.log((1 + counts.shape[0]) / (1 + np.bincount(counts.indices, minlength=COLUMNS)))
    rarities[HALF:] *= TERM_WEIGHT
    return rarities.astype(np.float16)


def weigh(counts: sparse.csr_array, rarities: NDArray[np.float16]) -> sparse.csr_array:
    """TF-IDF rows of unit length. They share their indices with `counts`."""
    values = counts.data * rarities[counts.indices]
    squares = sparse.csr_array((values**2, counts.indices, counts.indptr), counts.shape)
    values /= np.repeat(np.sqrt(squares @ np.ones(COLUMNS, np.float32)), np.diff(counts.indptr))
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


def compact(rows: sparse.csr_array) -> tuple[sparse.csr_array, NDArray[np.int32]]:
    """The rows without their empty columns, and the columns that are left."""
    used = np.zeros(COLUMNS, bool)
    used[rows.indices] = True
    columns = np.flatnonzero(used).astype(np.int32)
    places = np.cumsum(used, dtype=np.int32) - 1
    return sparse.csr_array(
        (rows.data, places[rows.indices], rows.indptr), (rows.shape[0], len(columns))
    ), columns


def checksums(terms: Iterable[str]) -> NDArray[np.uint32]:
    return np.fromiter(map(crc32, map(str.encode, terms, repeat("utf-8"), repeat("replace"))), np.uint32)


def _pairs(keys: Lists[str], sums: NDArray[np.uint32]) -> Lists[int]:
    """The checksum of each key and the next. It goes on from the first key's, so no pair is spelt out."""
    spaced = np.array([f" {key}".encode(errors="replace") for key in keys.items], object)
    firsts, seconds = sums[keys.ids[keys.paired]], spaced[keys.ids[keys.paired + 1]]
    pairs = list(map(crc32, seconds.tolist(), firsts.tolist()))
    return Lists(pairs, np.arange(len(pairs)), keys.posts[keys.paired], keys.size)


def _side_by_side(parts: Sequence[Lists[Any]]) -> sparse.csr_array:
    """A row per post, and a column for each item of each part."""
    firsts = np.cumsum([0, *(len(part.items) for part in parts)])
    posts = np.concatenate([part.posts for part in parts])
    items = np.concatenate([part.ids + first for part, first in zip(parts, firsts, strict=False)])
    return _rows(items[posts.argsort(kind="stable")], np.bincount(posts, minlength=parts[0].size), firsts[-1])


def _one_each(sums: NDArray[np.uint32], first_column: int) -> _Columns:
    return first_column + (sums & HALF - 1), np.ones(len(sums), np.intp)


def _cut(words: Sequence[str], sizes: Sequence[int]) -> _Columns:
    """For each word, the CRC-32 of each run of so many characters, with a space at either end of the word.

    All runs grow by one character at a time together, which is ten times as quick as hashing each.
    """
    words, longest = [word[:LONGEST_WORD] for word in words], max(sizes)
    data = np.frombuffer(f" {'  '.join(words)} ".encode(errors="replace") + bytes(longest + 1), np.uint8)
    starts = np.flatnonzero(data >> 6 != 0b10)  # of the characters, in UTF-8
    widths, spans = np.diff(starts), lengths(words) + 2
    leads, size = data[starts], spans.sum()
    wider = [np.flatnonzero(widths > byte) for byte in range(1, widths.max())]
    hashes, grown = np.full(size, 0xFFFFFFFF, np.uint32), []
    for step in range(longest):
        hashes = _carried(hashes, leads[step : step + size])
        for byte, wide in enumerate(wider, 1):
            wide = wide[(wide >= step) & (wide < step + size)]
            hashes[wide - step] = _carried(hashes[wide - step], data[starts[wide] + byte])
        grown.append(~hashes & HALF - 1)
    left = spans.cumsum().repeat(spans) - np.arange(size)
    fits = np.stack([left >= each for each in sizes], axis=1)
    columns = np.stack([grown[each - 1] for each in sizes], axis=1).compress(fits.ravel())
    return columns, np.maximum(spans[:, None] - np.array(sizes) + 1, 0).sum(axis=1)


def _carried(hashes: NDArray[np.uint32], data: NDArray[np.uint8]) -> NDArray[np.uint32]:
    return np.bitwise_xor(_CRC_TABLE.take(hashes.astype(np.uint8) ^ data), hashes >> 8)


def _rows(columns: NDArray[np.integer], sizes: ArrayLike, width: int) -> sparse.csr_array:
    ends = np.cumsum(np.append(0, sizes), dtype=np.int32)
    parts = np.ones(len(columns), np.float32), columns.astype(np.int32), ends
    return sparse.csr_array(parts, (len(ends) - 1, width))
