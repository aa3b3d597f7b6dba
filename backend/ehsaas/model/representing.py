"""Learning from the unlabelled pool, and keeping the result from round to round."""

from concurrent.futures import Executor
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ehsaas.model import ngrams, pretrained, vectors
from ehsaas.model.associations import Associations, associate
from ehsaas.model.encoder import Encoder, Encodings
from ehsaas.model.inputs import Inputs, Representation
from ehsaas.model.options import Options
from ehsaas.model.pool import Pool
from ehsaas.model.refits import Basis, Refitted


class Representer:
    def __init__(self, options: Options) -> None:
        self._options = options
        if options.vectors:
            pretrained.dimensions_of(options.vectors)
        self.vectors = Refitted[vectors.Vectors]("word vectors", growth=0.5)
        self.encodings = Encodings(options.encoder) if options.encoder and options.uses("linear") else None
        self._associations = Refitted[Associations]("associations", growth=0.2)
        self._encoder: Encoder | None = None
        self._latest: tuple[Pool, frozenset[str], Representation, Inputs] | None = None

    def update(self, pool: Pool, background: Executor | None, *, full: bool) -> tuple[Representation, Inputs]:
        same = self._latest if self._latest and self._latest[0] is pool else None
        texts = same[1] if same else frozenset(pool.texts)
        features, options = pool.features, self._options
        sentences = features.sentences.tolist()
        if options.vectors:
            work = partial(pretrained.read, options.vectors, sentences)
        else:
            work = partial(vectors.train, sentences, options.seed)
        table = self.vectors.refresh(Basis(texts), work, background)
        if self.encodings:
            self.encodings.refresh(pool.texts, background, retry=full)
        encoded = self.encodings is not None and self.encodings.renewed
        if same and not self.vectors.renewed and not encoded:
            return same[2:]

        self._latest = None  # frees its memory before the next is built
        rarities = ngrams.rarity(features.ngrams)
        encodings = self._encodings_of(pool.texts)
        associations = None
        if options.uses("lexicon") and options.uses("linear"):
            basis = Basis(texts, (pool.lexicon.stamp, encodings.shape[1]))
            fit = partial(associate, features, rarities, encodings)
            associations = self._associations.refresh(basis, fit, None, force=encoded)
        usual = np.arcsinh(features.emotions).mean(axis=0), np.log1p(features.style).mean(axis=0)
        representation = Representation(rarities, *usual, associations, table, self._encoder)
        self._latest = pool, texts, representation, representation.inputs(pool.texts, features, encodings)
        return self._latest[2:]

    def _encodings_of(self, texts: list[str]) -> NDArray[np.float32]:
        """They are used from the time when the whole pool first has them."""
        if self.encodings and self.encodings.renewed:
            self._encoder = Encoder(self.encodings.model, self.encodings.of(texts).mean(axis=0))
        if self.encodings and self._encoder:
            return self._encoder.centred(self.encodings.of(texts))
        return np.zeros((len(texts), 0), np.float32)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_latest": None}
