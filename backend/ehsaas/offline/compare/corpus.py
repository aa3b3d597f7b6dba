"""The posts under comparison, and all that is computed from their text alone. No label gets in here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ehsaas.learner import Options
from ehsaas.model import pretrained, vectors
from ehsaas.model.encoder import encode
from ehsaas.offline.compare.affect import affect_profiles
from ehsaas.text import keys_of_all, mask, tokenise_all

USUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Corpus:
    texts: Sequence[str]
    pool: int  # word vectors are trained on this many of the first texts; the rest are a test file's
    labels: tuple[str, ...]
    options: Options = field(default_factory=Options)
    lexicon: Path | None = None
    seeds: tuple[tuple[str, ...], ...] = ()  # as in `Question`

    @cached_property
    def words(self) -> NDArray[np.object_]:
        """Each post's tokens as typed, in lower case, with spaces between."""
        posts = (
            " ".join(token.text.lower() for token in tokens) for tokens in tokenise_all(map(mask, self.texts))
        )
        return np.array(list(posts), dtype=object)

    @cached_property
    def fasttext(self) -> NDArray[np.float32]:
        sentences = list(map(" ".join, keys_of_all(self.texts)))
        if self.options.vectors:
            return pretrained.read(self.options.vectors, sentences).embed(sentences)
        return vectors.train(sentences[: self.pool], self.options.seed).embed(sentences)

    @property
    def encoder_name(self) -> str:
        return self.options.encoder or USUAL_ENCODER

    @cached_property
    def encoder(self) -> NDArray[np.float32]:
        return encode(self.encoder_name, self.texts)

    @cached_property
    def affect(self) -> NDArray[np.float32]:
        return affect_profiles(self.texts, self.lexicon)
