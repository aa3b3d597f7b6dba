"""What is computed once per post, from its text and the lexicon."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ehsaas.model.duplicates import sign
from ehsaas.model.evidence import evidence_table
from ehsaas.model.ngrams import count_ngrams
from ehsaas.rules import LabelMap, Lexicon, Reading
from ehsaas.text import words_in

# Readings hold every token, so only this many are kept at a time.
BATCH = 2000
_COUNTED_KINDS = ("word", "mention", "hashtag", "link", "emoji", "number")
_COUNTED_MARKS = "?!.,…"


@dataclass(frozen=True)
class Features:
    """Each field has a row per post."""

    sentences: NDArray[np.object_]  # the keys of the words and emoji, with spaces between
    ngrams: sparse.csr_array
    signatures: NDArray[np.uint16]
    emotions: NDArray[np.float32]  # the lexicon's scores, and the code-switch flag
    style: NDArray[np.float32]  # how many tokens of each kind, and how many question marks and the like
    lexicon: NDArray[np.float32]  # the lexicon member's probabilities
    evidence: NDArray[np.object_]  # per label, the forms that speak for it

    @classmethod
    def of(cls, texts: Sequence[str], lexicon: Lexicon, labels: Sequence[str]) -> "Features":
        if not texts:
            return cls.of([""], lexicon, labels).take(np.arange(0))
        label_map = LabelMap(labels, lexicon)
        batches = (texts[start : start + BATCH] for start in range(0, len(texts), BATCH))
        return cls.join([_read(batch, lexicon, label_map) for batch in batches])

    @classmethod
    def join(cls, parts: Sequence["Features"]) -> "Features":
        columns = ([getattr(part, field.name) for part in parts] for field in fields(cls))
        return cls(
            *(
                sparse.vstack(column, format="csr") if sparse.issparse(column[0]) else np.concatenate(column)
                for column in columns
            )
        )

    def take(self, rows: NDArray[np.intp]) -> "Features":
        return Features(*(getattr(self, field.name)[rows] for field in fields(self)))


def _read(texts: Sequence[str], lexicon: Lexicon, label_map: LabelMap) -> Features:
    readings = [lexicon.read(text) for text in texts]
    words = [words_in(reading.tokens) for reading in readings]
    keys = [[word.key for word in post] for post in words]
    spellings = [[word.text.lower() for word in post] for post in words]
    terms = [_terms(reading, keyed) for reading, keyed in zip(readings, keys, strict=True)]
    emotions = [
        [reading.scores for reading in readings],
        [reading.negated for reading in readings],
        label_map.scores(readings),
        [[reading.code_switched] for reading in readings],
    ]

    return Features(
        sentences=np.array([" ".join(keyed) for keyed in keys], dtype=object),
        ngrams=count_ngrams(spellings, keys, terms, lexicon.tokeniser.in_devanagari),
        signatures=sign([keyed or [text] for keyed, text in zip(keys, texts, strict=True)]),
        emotions=np.hstack([np.asarray(part, np.float32) for part in emotions]),
        style=np.array(list(map(_style, texts, readings)), np.float32),
        lexicon=label_map.probabilities(readings).astype(np.float32),
        evidence=evidence_table(readings, label_map),
    )


def _terms(reading: Reading, keys: list[str]) -> list[str]:
    marks = [token.key for token in reading.tokens if token.kind not in ("word", "emoji")]
    pairs = [f"{first} {second}" for first, second in pairwise(keys)]
    concepts = [f"<{match.concept} {match.score > 0}>" for match in reading.matches if match.score]
    return [*keys, *pairs, *marks, *concepts, *(f"<{emotion}>" for emotion in reading.emotion_tokens)]


def _style(text: str, reading: Reading) -> list[int]:
    kinds = [token.kind for token in reading.tokens]
    return [*map(kinds.count, _COUNTED_KINDS), *map(text.count, _COUNTED_MARKS)]
