"""Posts and labels in, suggestions out. The server, `label` and `simulate` share this one learner."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ehsaas.model.blend import Blend
from ehsaas.model.calibration import Calibration
from ehsaas.model.evidence import for_likeliest
from ehsaas.model.examples import Answer, Examples
from ehsaas.model.inputs import Inputs, Representation
from ehsaas.model.members import ForestTrainer, Lesson, LinearTrainer, Opinion
from ehsaas.model.options import Options
from ehsaas.model.pool import Pool
from ehsaas.model.predictor import Predictor, Scores
from ehsaas.model.representing import Representer
from ehsaas.model.solver import use_one_blas_thread
from ehsaas.model.suggestion import Suggestion
from ehsaas.rules import Cue, Lexicon

__all__ = ["Answer", "Learner", "Options", "Outcome", "Predictor", "Scores", "Suggestion"]

_DEFAULTS = Options()


@dataclass(frozen=True)
class Outcome:
    """The arrays have a row per post."""

    probabilities: NDArray[np.floating]  # calibrated for the unlabelled posts
    evidence: Sequence[str]
    duplicates: NDArray[np.integer]  # equal for near-duplicates
    held_out: NDArray[np.floating]  # as if the post had no label; NaN where that cannot be judged
    predictor: Predictor
    refitted: tuple[str, ...] = ()  # the heavy parts that are new in this outcome
    pending: tuple[Future[Any], ...] = ()


class Learner:
    """Keeps features and warm starts between rounds, and can be pickled there. Use it from one thread."""

    def __init__(
        self, labels: Sequence[str], options: Options = _DEFAULTS, lexicon: Lexicon | None = None
    ) -> None:
        self.labels, self.options = tuple(labels), options
        self._lexicon = lexicon or Lexicon.load()
        self._pool = self._uncued = Pool.empty(self._lexicon, self.labels)
        self._representer = Representer(options)
        self.forget()

    def learn(
        self,
        texts: Sequence[str],
        answers: Sequence[Answer],
        *,
        cues: Sequence[Cue] = (),
        full: bool = False,
        background: Executor | None = None,
    ) -> Outcome:
        """One round on the whole present state. `full` refits all that depends on the labels.

        With `background`, long work goes there and the outcome uses what is ready: call again when one of
        its `pending` futures is done. Without, the same calls always give the same outcomes.
        """
        pool = self._pool = self._pool.updated(texts, self._lexicon.with_cues(cues))
        examples = Examples.of(pool, answers)
        untrained = Predictor.untrained(self.labels, pool.lexicon)
        opinions = {"lexicon": Opinion(pool.features.lexicon, pool.features.lexicon[examples.posts])}
        if not len(examples):
            self.forget()
            rules = pool.features.lexicon
            evidence = for_likeliest(pool.features.evidence, rules)
            return Outcome(rules, evidence, pool.duplicates, np.full(rules.shape, np.nan), untrained)
        if not (self.options.uses("forest") or self.options.uses("linear")):
            return self._blended(opinions, examples, untrained)

        use_one_blas_thread()
        representation, inputs = self._representer.update(pool, background, full=full)
        vectors = representation.vectors and representation.vectors.stamp
        coming = not vectors and self._representer.vectors.pending is not None
        labelled = self._labelled(inputs, representation, examples)
        lesson = Lesson(inputs, labelled, examples, vectors, coming, self.options.seed, full, background)
        learned: dict[str, Any] = {}
        if self.options.uses("forest") and not coming and (opinion := self._forest.update(lesson)):
            opinions["forest"], learned["forest"] = opinion, self._forest.forest.value
        if self.options.uses("linear"):
            opinions["linear"] = self._linear.update(lesson)
            learned["linear"] = self._linear.linear
        # Until the forest has grown, the lexicon stands in even where it is no member.
        if learned and not self.options.uses("lexicon"):
            del opinions["lexicon"]
        predictor = replace(untrained, representation=representation if learned else None, learned=learned)
        parts = (
            self._representer.vectors,
            self._representer.encodings,
            self._forest.forest,
            self._linear.validation,
        )
        return replace(
            self._blended(opinions, examples, predictor),
            refitted=tuple(part.name for part in parts if part and part.renewed),
            pending=tuple(part.pending for part in parts if part and part.pending),
        )

    def _labelled(self, inputs: Inputs, representation: Representation, examples: Examples) -> Inputs:
        """A post that a cue gives away is read without cues, or it would teach that they never err."""
        rows = np.flatnonzero(examples.given_away)
        labelled = inputs.take(examples.posts)
        if not len(rows):
            return labelled
        self._uncued = self._uncued.updated([examples.texts[row] for row in rows], self._lexicon)
        uncued = representation.inputs(self._uncued.texts, self._uncued.features, labelled.encodings[rows])
        # The associations were fitted to the cues, so they hold its label too.
        uncued = replace(uncued, associations=np.zeros_like(uncued.associations))
        order = np.arange(len(examples))
        order[rows] = len(examples) + np.arange(len(rows))
        pairs = zip(vars(labelled).values(), vars(uncued).values(), strict=True)
        joined = [
            sparse.vstack(pair, "csr") if sparse.issparse(pair[0]) else np.vstack(pair) for pair in pairs
        ]
        return Inputs(*joined).take(order)

    def _blended(self, opinions: dict[str, Opinion], examples: Examples, predictor: Predictor) -> Outcome:
        missing = np.isnan([opinion.held_out[:, 0] for opinion in opinions.values()]).any(axis=0)
        judged = ~missing & ~examples.borrowed & ~examples.given_away
        held_out = {name: opinion.held_out[judged] for name, opinion in opinions.items()}
        blend = Blend.fit(held_out, examples.targets[judged])
        blended = blend.probabilities({name: opinion.pool for name, opinion in opinions.items()})
        unseen = blend.probabilities(held_out)
        calibration = Calibration.fit(
            np.delete(blended, examples.posts[examples.borrowed], axis=0),
            unseen,
            examples.targets[judged],
            favour_rare=bool(predictor.learned),
        )
        probabilities = calibration.apply(blended)
        as_if_unlabelled = np.full(probabilities.shape, np.nan)
        as_if_unlabelled[examples.posts[judged]] = calibration.apply(unseen)
        return Outcome(
            probabilities,
            for_likeliest(self._pool.features.evidence, probabilities),
            self._pool.duplicates,
            as_if_unlabelled,
            replace(predictor, blend=blend, calibration=calibration),
        )

    def forget(self) -> None:
        """Drop all that came from labels, and keep what came from the posts."""
        self._forest = ForestTrainer()
        self._linear = LinearTrainer(on_lexicon=self.options.uses("lexicon"))
