"""Near-duplicates: reposts that differ in a handle, a link, a spelling or a word or two."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ehsaas.chunks import streamed_chunks
from ehsaas.model.ngrams import checksums
from ehsaas.text.lists import Lists

HASHES = 48
LIKENESS = 0.7  # the share of words and word pairs that two posts have in common

_POSTS_AT_ONCE = 2000
_MULTIPLIERS = np.random.default_rng(0).integers(2**63, size=HASHES, dtype=np.uint64) * 2 + 1


def sign(keys: Iterable[Sequence[str]], texts: Iterable[str]) -> NDArray[np.uint16]:
    """Each post's MinHash signature, from its words' keys. A post with no word is like only its copies."""
    posts = (words or [text] for words, text in zip(keys, texts, strict=True))
    signatures = (_sign(Lists.of(chunk)) for chunk in streamed_chunks(posts, _POSTS_AT_ONCE))
    return np.vstack([np.empty((0, HASHES), np.uint16), *signatures])


def _sign(keys: Lists[str]) -> NDArray[np.uint16]:
    singles = checksums(keys.items).astype(np.uint64)[keys.ids]
    pairs = singles.copy()  # a post's last word stands in again, which changes no minimum
    pairs[keys.paired] = singles[keys.paired] << np.uint64(31) ^ singles[keys.paired + 1]
    pieces, starts = np.column_stack([singles, pairs]).ravel(), 2 * keys.bounds[:-1]
    pieces ^= pieces >> np.uint64(29)
    signatures = np.empty((keys.size, HASHES), np.uint16)
    for column, multiplier in enumerate(_MULTIPLIERS):
        signatures[:, column] = np.minimum.reduceat(pieces * multiplier, starts) >> 24
    return signatures


def group(signatures: NDArray[np.uint16]) -> NDArray[np.int32]:
    """A number for each post, equal for near-duplicates."""
    from scipy.sparse.csgraph import connected_components

    size = len(signatures)
    pairs = []
    # Four hashes make a band, which is one 64-bit number.
    for band in np.ascontiguousarray(signatures).view(np.uint64).T:
        # Posts that agree on a whole band are each compared with the first of them.
        _, first, bucket = np.unique(band, return_index=True, return_inverse=True)
        posts = np.flatnonzero(first[bucket] != np.arange(size))
        leaders = first[bucket[posts]]
        alike = (signatures[posts] == signatures[leaders]).mean(axis=1) >= LIKENESS
        pairs.append(np.stack([posts[alike], leaders[alike]]))
    edges = np.hstack(pairs)
    graph = sparse.coo_array((np.ones(edges.shape[1]), tuple(edges)), (size, size))
    return connected_components(graph, directed=False)[1]


def within_contexts(groups: NDArray[np.int32], contexts: Sequence[str]) -> NDArray[np.int32]:
    """The groups split by what each post replies to: "haan bilkul" under two parents is two posts."""
    if not any(contexts):
        return groups
    numbers: dict[tuple[int, str], int] = {}
    pairs = zip(groups.tolist(), map(str.strip, contexts), strict=True)
    return np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs], np.int32)
