"""All of a project's posts, with their features kept from round to round."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ehsaas.model import duplicates, ngrams
from ehsaas.model.features import Features
from ehsaas.rules import Lexicon


@dataclass(frozen=True)
class Pool:
    texts: list[str]
    lexicon: Lexicon
    labels: tuple[str, ...]
    features: Features

    @classmethod
    def empty(cls, lexicon: Lexicon, labels: tuple[str, ...]) -> "Pool":
        return cls([], lexicon, labels, Features.of([], lexicon, labels))

    def updated(self, texts: Sequence[str], lexicon: Lexicon) -> "Pool":
        """The pool of these texts. Only those that are new are read, unless the lexicon has changed."""
        texts = list(texts)
        same_lexicon = lexicon.stamp == self.lexicon.stamp
        if same_lexicon and texts == self.texts:
            return self
        rows = dict(self.rows) if same_lexicon else {}
        new = [text for text in dict.fromkeys(texts) if text not in rows]
        rows.update((text, row) for row, text in enumerate(new, len(self.texts)))
        features = Features.join([self.features, Features.of(new, lexicon, self.labels)])
        return Pool(texts, lexicon, self.labels, features.take(np.array([rows[t] for t in texts], np.intp)))

    @cached_property
    def rows(self) -> dict[str, int]:
        return {text: row for row, text in enumerate(self.texts)}

    @cached_property
    def duplicates(self) -> NDArray[np.int32]:
        return duplicates.group(self.features.signatures)

    @cached_property
    def rarities(self) -> NDArray[np.float32]:
        return ngrams.rarity(self.features.ngrams)

    @cached_property
    def tfidf(self) -> sparse.csr_array:
        return ngrams.weigh(self.features.ngrams, self.rarities)
