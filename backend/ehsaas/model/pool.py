"""All of a project's posts, with their features kept from round to round."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ehsaas.core import Question
from ehsaas.model import duplicates
from ehsaas.model.features import Features
from ehsaas.model.rows import join, take
from ehsaas.rules import Lexicon
from ehsaas.text import keys

_STEM = 3


@dataclass(frozen=True, eq=False)
class PoolFeatures:
    texts: list[str]
    contexts: list[str]
    lexicon: Lexicon
    questions: tuple[Question, ...]
    features: Features
    signatures: NDArray[np.uint16]

    @classmethod
    def empty(cls, lexicon: Lexicon, questions: tuple[Question, ...]) -> "PoolFeatures":
        return cls([], [], lexicon, questions, Features.of([], lexicon, questions), duplicates.sign([], []))

    def updated(self, texts: list[str], contexts: list[str], lexicon: Lexicon) -> "PoolFeatures":
        """The pool of these texts, by this lexicon with other cues. Only what may have changed is read."""
        if lexicon.stamp == self.lexicon.stamp and texts == self.texts and contexts == self.contexts:
            return self
        rows = {self.texts[row]: row for row in self._untouched_by(lexicon)}
        new = [text for text in dict.fromkeys(texts) if text not in rows]
        rows.update((text, row) for row, text in enumerate(new, len(self.texts)))
        features = Features.of(new, lexicon, self.questions)
        table: list[Any] = [features, duplicates.sign(map(str.split, features.sentences), new)]
        if self.texts:
            table = join([[self.features, self.signatures], table])
        if len(new) < len(texts) or self.texts:
            table = take(table, np.array([rows[text] for text in texts], np.intp))
        return PoolFeatures(texts, contexts, lexicon, self.questions, *table)

    @cached_property
    def duplicates(self) -> NDArray[np.int32]:
        return duplicates.within_contexts(duplicates.group(self.signatures), self.contexts)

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
