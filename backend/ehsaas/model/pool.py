"""All of a project's posts, with their features kept from round to round."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ehsaas.model import duplicates
from ehsaas.model.features import Features
from ehsaas.rules import Lexicon
from ehsaas.text import keys

_STEM = 3


@dataclass(frozen=True, eq=False)
class Pool:
    texts: list[str]
    lexicon: Lexicon
    labels: tuple[str, ...]
    features: Features

    @classmethod
    def empty(cls, lexicon: Lexicon, labels: tuple[str, ...]) -> "Pool":
        return cls([], lexicon, labels, Features.of([], lexicon, labels))

    def updated(self, texts: Sequence[str], lexicon: Lexicon) -> "Pool":
        """The pool of these texts, by this lexicon with other cues. Only what may have changed is read."""
        texts = list(texts)
        if lexicon.stamp == self.lexicon.stamp and texts == self.texts:
            return self
        rows = {self.texts[row]: row for row in self._untouched_by(lexicon)}
        new = [text for text in dict.fromkeys(texts) if text not in rows]
        rows.update((text, row) for row, text in enumerate(new, len(self.texts)))
        features = Features.join([self.features, Features.of(new, lexicon, self.labels)])
        return Pool(texts, lexicon, self.labels, features.take(np.array([rows[t] for t in texts], np.intp)))

    @cached_property
    def duplicates(self) -> NDArray[np.int32]:
        return duplicates.group(self.features.signatures)

    def _untouched_by(self, lexicon: Lexicon) -> list[int]:
        """The posts that cannot hold a cue that came or went. Any form of a word keeps the start of it."""
        old, new = self.lexicon.cues, lexicon.cues
        rows = list(range(len(self.texts)))
        for cue in set(old) ^ set(new) or (set() if old == new else set(new)):
            key = max(keys(cue.form), key=len, default="")[:_STEM]
            spelling = max(cue.form.casefold().split(), key=len, default="")[:_STEM]
            sentences = self.features.sentences
            rows = [r for r in rows if key not in sentences[r] and spelling not in self.texts[r].casefold()]
        return rows
