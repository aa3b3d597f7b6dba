"""Word vectors by spelling key: trained on the pool with fastText, or read from a `.vec` file."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from ehsaas.model.ngrams import count_words

DIMENSIONS = 300
BUCKETS = 50_000
EPOCHS = 5


@dataclass(frozen=True)
class Vectors:
    rows: dict[str, int]
    table: NDArray[np.float16]
    stamp: str = field(default_factory=lambda: uuid4().hex)

    @classmethod
    def of(cls, words: Sequence[str], table: NDArray[np.float32], sentences: Sequence[str]) -> "Vectors":
        """The words' vectors, moved so that the mean over these sentences is zero."""
        rows = {word: row for row, word in enumerate(words)}
        used = np.array([rows[word] for each in sentences for word in each.split() if word in rows], np.intp)
        centre = np.bincount(used, minlength=len(rows)) @ table / max(len(used), 1)
        return cls(rows, (table - centre.astype(np.float32)).astype(np.float16))

    def embed(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        """The mean vector of each sentence's words, at unit length."""
        counts, words = count_words([w for w in each.split() if w in self.rows] for each in sentences)
        return unit_rows(counts @ self.table[[self.rows[word] for word in words]].astype(np.float32))


def train(sentences: Sequence[str], seed: int) -> Vectors:
    import fasttext

    distinct = [sentence for sentence in dict.fromkeys(sentences) if sentence]
    words = list(dict.fromkeys(word for sentence in distinct for word in sentence.split()))
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "posts.txt")
        corpus.write_text("\n".join(distinct) + "\n", encoding="utf-8", errors="replace")
        # One thread repeats exactly.
        model = fasttext.train_unsupervised(
            str(corpus), dim=DIMENSIONS, bucket=BUCKETS, epoch=EPOCHS, minCount=1, thread=1, verbose=0
        )
    table = np.array([model.get_word_vector(word) for word in words], np.float32).reshape(-1, DIMENSIONS)
    return Vectors.of(words, table, distinct)


def unit_rows(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), np.float32(1e-12))
