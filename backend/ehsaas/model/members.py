"""The two members that learn, kept up to date from round to round."""

from collections.abc import Hashable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ehsaas.model.examples import Examples
from ehsaas.model.forest import Forest, grow
from ehsaas.model.inputs import Inputs
from ehsaas.model.linear import Linear, Problem, WarmStart
from ehsaas.model.refits import Basis, Refitted
from ehsaas.model.validation import USUAL_FREEDOM, Validation, validate

# Up to this many labels, cross-validation is quicker than waiting for a turn in the background.
FEW_LABELS = 300


@dataclass(frozen=True)
class Lesson:
    """What the members are given in a round."""

    pool: Inputs
    labelled: Inputs
    examples: Examples
    vectors: Hashable  # names the word vectors that the inputs were made with
    vectors_coming: bool  # the first are still in training, and will void whatever is fitted now
    seed: int
    full: bool
    background: Executor | None

    def basis(self, *more: Hashable) -> Basis:
        return Basis(self.examples.facts, (self.vectors, self.examples.borrowed_facts, *more), revocable=True)


@dataclass(frozen=True)
class Opinion:
    pool: NDArray[np.floating]
    held_out: NDArray[np.floating]  # per example; NaN where there is none yet


class ForestTrainer:
    def __init__(self) -> None:
        self.forest = Refitted[Forest]("forest", growth=0.25)
        self._scored: tuple[Forest, Inputs, NDArray[np.floating]] | None = None

    def update(self, lesson: Lesson) -> Opinion | None:
        examples = lesson.examples
        # In the background, the other cores are for whoever is labelling.
        work = partial(grow, lesson.labelled, examples, lesson.seed, cores=1 if lesson.background else -1)
        forest = self.forest.refresh(lesson.basis(), work, lesson.background, force=lesson.full)
        if forest is None:
            self._scored = None
            return None
        if self._scored is None or self._scored[0] is not forest or self._scored[1] is not lesson.pool:
            self._scored = forest, lesson.pool, forest.probabilities(lesson.pool)
        pool = self._scored[2]
        # A post labelled since the forest grew is held out as it is, unless its twin was there.
        grown = [forest.out_of_bag.get(text) for text in examples.texts]
        twins = {
            group: row
            for group, row in zip(examples.duplicates.tolist(), grown, strict=True)
            if row is not None
        }
        rows = map(twins.get, examples.duplicates.tolist(), pool[examples.posts])
        return Opinion(pool, np.array(list(rows)))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_scored": None}


class LinearTrainer:
    def __init__(self, *, on_lexicon: bool) -> None:
        self.linear: Linear | None = None
        self.validation = Refitted[Validation]("calibration", growth=0.1)
        self._on_lexicon = on_lexicon
        self._validated = Validation(USUAL_FREEDOM, {})
        self._warm_start: WarmStart | None = None

    def update(self, lesson: Lesson) -> Opinion:
        examples = lesson.examples
        problem = Problem(lesson.labelled, examples, on_lexicon=self._on_lexicon)
        few = len(examples) <= FEW_LABELS
        self.validation.renewed = False
        if few or not lesson.vectors_coming:
            basis = lesson.basis(lesson.pool.encodings.shape[1])
            background = None if few else lesson.background
            work = partial(validate, problem, examples, lesson.seed)
            validated = self.validation.refresh(basis, work, background, force=lesson.full)
            # While a new validation is on its way the last one serves, so that confidence does not jump.
            self._validated = validated or self._validated

        earlier = None if lesson.full else self._warm_start
        self.linear, self._warm_start = problem.fit(self._validated.freedom, earlier)
        unknown = np.full(examples.targets.shape[1], np.nan, np.float32)
        held_out = np.array([self._validated.held_out.get(text, unknown) for text in examples.texts])
        return Opinion(self.linear.probabilities(lesson.pool), held_out)
