"""Our learner as one more classifier of post numbers."""

from copy import deepcopy
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ehsaas.learner import Answer, Learner
from ehsaas.offline.compare.corpus import Corpus
from ehsaas.rules import Lexicon


class Ours:
    def __init__(self, corpus: Corpus, members: tuple[str, ...], *, with_encoder: bool) -> None:
        self._corpus, self._pool = corpus, corpus.texts[: corpus.pool]
        self._lexicon = Lexicon.load(corpus.lexicon)
        options = replace(
            corpus.options, members=members, encoder=corpus.encoder_name if with_encoder else None
        )
        self._untaught = Learner(corpus.labels, options, self._lexicon)
        # One made-up answer has it read the posts and train its vectors, once for all the folds.
        self._untaught.learn(self._pool, [Answer(0, corpus.labels[0])])

    def fit(self, posts: NDArray[np.intp], labels: NDArray[np.intp]) -> "Ours":
        # A learner starts from its last fit, which saw the labels of this fold's test posts. A copy did not.
        learner = deepcopy(self._untaught, {id(self._lexicon): self._lexicon})
        names = [self._corpus.labels[label] for label in labels]
        answers = list(map(Answer, posts.tolist(), names))
        self._outcome = learner.learn(self._pool, answers, full=True)
        return self

    def predict(self, posts: NDArray[np.intp]) -> NDArray[np.intp]:
        if posts.max() < len(self._pool):
            return self._outcome.probabilities[posts].argmax(axis=1)
        texts = [self._corpus.texts[post] for post in posts]
        return self._outcome.predictor.score(texts).probabilities.argmax(axis=1)
