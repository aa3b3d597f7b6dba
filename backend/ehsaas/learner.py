"""Posts and labels in, suggestions out. The server, `label` and `simulate` share this one learner."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ehsaas.model import forest, vectors
from ehsaas.model.blend import Blend
from ehsaas.model.examples import Answer, Examples
from ehsaas.model.inputs import Inputs, no_columns
from ehsaas.model.linear import Problem
from ehsaas.model.options import Options
from ehsaas.model.pool import Pool
from ehsaas.model.predictor import Predictor, Scores
from ehsaas.model.refits import Basis, Refitted
from ehsaas.model.suggestion import Suggestion
from ehsaas.rules import Cue, Lexicon

__all__ = ["Answer", "Learner", "Options", "Outcome", "Predictor", "Scores", "Suggestion"]

FOLDS = 5
_DEFAULTS = Options()


@dataclass(frozen=True)
class Outcome:
    """The arrays have a row per post."""

    probabilities: NDArray[np.floating]  # calibrated for the unlabelled posts
    evidence: Sequence[str]
    duplicates: NDArray[np.integer]  # equal for near-duplicates
    held_out: NDArray[np.floating]  # as if the post had no label; NaN if it has none, or a very new one
    refitted: tuple[str, ...]
    pending: tuple[Future[Any], ...]
    predictor: Predictor


class Learner:
    def __init__(
        self, labels: Sequence[str], options: Options = _DEFAULTS, lexicon: Lexicon | None = None
    ) -> None:
        self.labels, self.options = tuple(labels), options
        self._lexicon = lexicon or Lexicon.load()
        self._cues: tuple[Cue, ...] = ()
        self._with_cues = self._lexicon
        self._pool = Pool.empty(self._lexicon, self.labels)
        self._vectors = Refitted[vectors.Vectors]("vectors", 1.5)
        self._forest = Refitted[forest.Forest]("forest", 1.25)
        self._folds = Refitted[dict[str, NDArray[np.floating]]]("calibration", 1.1)
        self._coefficients: dict[str, NDArray[np.floating]] = {}

    def learn(
        self,
        texts: Sequence[str],
        answers: Sequence[Answer],
        *,
        cues: Sequence[Cue] = (),
        full: bool = False,
        background: Executor | None = None,
    ) -> Outcome:
        if tuple(cues) != self._cues:
            self._cues, self._with_cues = tuple(cues), self._lexicon.with_cues(cues)
        pool = self._pool = self._pool.updated(texts, self._with_cues)
        features = pool.features
        examples = Examples.of(texts, answers, self.labels)
        held_out = np.full(features.lexicon.shape, np.nan)
        uses = self.options.uses
        if not len(examples) or not (uses("forest") or uses("linear")):
            held_out[examples.posts] = features.lexicon[examples.posts]
            evidence = features.evidence_for(features.lexicon)
            predictor = Predictor.untrained(self.labels, pool.lexicon)
            return Outcome(features.lexicon, evidence, pool.duplicates, held_out, (), (), predictor)
        refitted = []
        sentences = features.sentences.tolist()
        job = partial(vectors.train, sentences, self.options.seed)
        if self._vectors.refresh(Basis(size=len(texts)), lambda: job, background):
            refitted.append("vectors")
        table = self._vectors.value
        nothing = no_columns(len(texts))
        embedded = table.embed(sentences) if table else nothing
        inputs = Inputs(pool.tfidf, features.emotions, features.lexicon, embedded, nothing)
        known = inputs.take(examples.posts)
        names = [texts[post] for post in examples.posts]
        basis = Basis(examples.facts, len(examples), table and table.stamp)
        opinions: dict[str, NDArray[np.floating]] = {}
        unseen: dict[str, NDArray[np.floating]] = {}
        groups = pool.duplicates[examples.posts]
        if uses("forest") and table:
            grow = partial(
                forest.grow, forest.fuse(known), examples.targets, names, groups, self.options.seed
            )
            if self._forest.refresh(basis, lambda: grow, background, force=full):
                refitted.append("forest")
        if trees := self._forest.value:
            opinions["forest"] = trees.probabilities(inputs)
            rows = zip(names, opinions["forest"][examples.posts], strict=True)
            unseen["forest"] = np.array([trees.out_of_bag.get(name, row) for name, row in rows])
        linear = None
        if uses("linear"):
            problem = Problem(known, examples.targets, on_lexicon=uses("lexicon"))
            zeros = np.zeros(len(self.labels), np.float32)
            start = np.array([self._coefficients.get(name, zeros) for name in names])
            linear, coefficients = problem.fit(start)
            self._coefficients = dict(zip(names, coefficients, strict=True))
            opinions["linear"] = linear.probabilities(inputs)
            folds = np.unique(groups, return_inverse=True)[1] % FOLDS
            if self._folds.refresh(
                basis,
                lambda: lambda: dict(zip(names, problem.held_out(folds), strict=True)),
                None,
                force=full,
            ):
                refitted.append("calibration")
            unseen["linear"] = np.array([(self._folds.value or {}).get(n, zeros * np.nan) for n in names])
        if uses("lexicon") or not opinions:
            opinions["lexicon"], unseen["lexicon"] = features.lexicon, known.lexicon
        usable = ~examples.borrowed & ~np.isnan(sum(unseen.values(), np.zeros(1))).any(axis=1)
        unseen = {name: rows[usable] for name, rows in unseen.items()}
        blend = Blend.fit(unseen, examples.targets[usable])
        held_out[examples.posts[usable]] = blend.probabilities(unseen)
        probabilities = blend.probabilities(opinions)
        return Outcome(
            probabilities,
            features.evidence_for(probabilities),
            pool.duplicates,
            held_out,
            tuple(refitted),
            tuple(part.pending for part in (self._vectors, self._forest) if part.pending),
            Predictor(self.labels, pool.lexicon, blend, pool.rarities, linear, trees, table),
        )
