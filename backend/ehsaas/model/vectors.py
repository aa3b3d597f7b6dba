"""Word vectors by spelling key, and their training on the pool with fastText."""

import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from pathlib import Path
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ehsaas.text.lists import lengths

DIMENSIONS = 300
BUCKETS = 30_000
MOST_WORDS = 60_000
# In a larger vocabulary, a word that is seen once gets its vector from its subwords alone.
FEW_WORDS = 10_000
# A table with more numbers than this takes one byte for each, so that a saved model stays under 25 MB.
FINE_NUMBERS = 15_000 * DIMENSIONS
# A large pool needs fewer passes: about this many words are read in all.
WORDS_READ = 2_000_000
EPOCHS = (2, 8)


@dataclass(frozen=True)
class Vectors:
    rows: dict[str, int]
    table: NDArray[np.float16 | np.int8]  # its scale does not matter
    stamp: str = field(default_factory=lambda: uuid4().hex)

    @classmethod
    def of(cls, words: Sequence[str], table: NDArray[np.float32], sentences: Sequence[str]) -> "Vectors":
        """The words' vectors at unit length, then moved so that their mean over these sentences is zero."""
        rows = {word: row for row, word in enumerate(words)}
        used = np.array([rows[word] for each in sentences for word in each.split() if word in rows], np.intp)
        table = unit_rows(table)
        table -= (np.bincount(used, minlength=len(rows)) / max(len(used), 1)).astype(np.float32) @ table
        if table.size <= FINE_NUMBERS:
            return cls(rows, table.astype(np.float16))
        table *= 127 / max(table.max(), -table.min(), 1e-6)
        return cls(rows, table.round(out=table).astype(np.int8))

    def embed(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        """The mean vector of each sentence's words, at unit length."""
        words = [each.split() for each in sentences]
        rows = np.fromiter(map(self.rows.get, chain.from_iterable(words), repeat(-1)), np.intp)
        known = rows >= 0
        used, columns = np.unique(rows[known], return_inverse=True)
        ends = np.append(0, known.cumsum())[np.append(0, lengths(words).cumsum())]
        counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(words), len(used)))
        return unit_rows(counts @ self.table[used].astype(np.float32))


def train(sentences: Sequence[str], seed: int) -> Vectors:
    import fasttext

    distinct = sorted(set(sentences) - {""})
    # Files often come sorted by topic or by label, and fastText reads in order.
    distinct = [distinct[place] for place in np.random.default_rng(seed).permutation(len(distinct))]
    counts = Counter(word for sentence in distinct for word in sentence.split())
    words = [word for word, _ in counts.most_common(MOST_WORDS)]
    table = np.zeros((len(words), DIMENSIONS), np.float32)
    if not words:
        return Vectors.of(words, table, distinct)
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "posts.txt")
        corpus.write_text("\n".join(distinct) + "\n", encoding="utf-8", errors="replace")
        model = fasttext.train_unsupervised(
            str(corpus),
            model="cbow",
            dim=DIMENSIONS,
            epoch=int(np.clip(WORDS_READ // counts.total(), *EPOCHS)),
            lr=0.15,
            ws=15,
            neg=4,
            minn=4,
            maxn=4,
            minCount=max(counts[words[-1]], min(counts[words[0]], 1 + (len(words) > FEW_WORDS))),
            bucket=min(BUCKETS, 10 * len(words)),
            thread=1,  # one thread repeats exactly
            verbose=0,
        )
    for row, word in zip(table, words, strict=True):
        row[:] = model.get_word_vector(word.encode(errors="replace").decode())
    del model
    return Vectors.of(words, table, distinct)


def unit_rows(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), np.float32(1e-6))[:, None]
