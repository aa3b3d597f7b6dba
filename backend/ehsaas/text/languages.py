"""The languages of a whole post."""

import numpy as np
from numpy.typing import NDArray

from ehsaas.text.token_table import TokenTable, field_of
from ehsaas.text.words import ENGLISH, HINDI

MIXED = "mixed"
# One name or stray word in a long post is no switch of language.
_LEAST_SHARE = 0.1


def language_mixes(table: TokenTable) -> NDArray[np.object_]:
    """For each post: hindi, english, mixed or other. Hashtags count only if they are all there is."""
    loose, every = (field_of(each, "language") for each in (table.loose_words, table.words))
    names = [name for name in every.items if name]
    counts = loose.tally(names)
    counts = np.where(counts.any(axis=1, keepdims=True), counts, every.tally(names))
    found = (counts > 0) & (counts >= _LEAST_SHARE * counts.sum(axis=1, keepdims=True))
    mixes = np.full(len(found), "other", object)
    for name in {HINDI, ENGLISH}.intersection(names):
        mixes[found[:, names.index(name)]] = name
    mixes[found.sum(axis=1) > 1] = MIXED
    return mixes
