from collections import Counter
from itertools import pairwise
from zlib import crc32

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ehsaas.model.ngrams import HALF, LONGEST_WORD, count_ngrams
from ehsaas.text import token_tables, words_in
from ehsaas.text.lists import Lists

PIECES = [*"ab éडर😭\ud800!", "Kaam ", "#DilSe ", "@you ", "z" * 45]


def runs(word, sizes):
    padded = f" {word[:LONGEST_WORD]} "
    return [padded[start : start + size] for size in sizes for start in range(len(padded) - size + 1)]


def column(piece):
    return crc32(piece.encode(errors="replace")) % HALF


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=20).map("".join), min_size=1, max_size=3))
def test_a_column_is_the_checksum_of_its_characters(texts):
    [table] = token_tables(texts)
    concepts = [["<dar>"] * post for post in range(len(texts))]
    for post, row in enumerate(count_ngrams(table, Lists.of(concepts)).toarray()):
        tokens = table.of_post(post)
        words = words_in(tokens)
        keys = [word.key for word in words]
        characters = [
            *(
                run
                for word in words
                for run in (*runs(word.text.lower(), (3, 4, 5)), *runs(word.key, (3, 4)))
            ),
            *(f" {word.devanagari} " for word in words if word.devanagari),
        ]
        marks = [token.key for token in tokens if token.kind not in ("word", "emoji")]
        terms = [*keys, *map(" ".join, pairwise(keys)), *marks, *concepts[post]]
        expected = Counter(map(column, characters)) + Counter(HALF + column(term) for term in terms)
        assert set(np.flatnonzero(row)) == set(expected)
        assert np.allclose(row[list(expected)], 1 + np.log(list(expected.values())))
