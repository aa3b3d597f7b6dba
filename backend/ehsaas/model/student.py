"""What other models' opinions teach about words, so that posts gain which they were never asked about."""

from collections.abc import Hashable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from uuid import uuid4

import numpy as np

from ehsaas.core import Question
from ehsaas.model.coverage import taught_scripts
from ehsaas.model.examples import Examples
from ehsaas.model.inputs import Inputs
from ehsaas.model.links import Matrix
from ehsaas.model.opinions import Said
from ehsaas.model.pool import PoolFeatures
from ehsaas.model.refits import Basis, Refitted
from ehsaas.model.regression import Design, Linear, start_of
from ehsaas.model.rows import take

FOLDS, REGULARISATION = 5, 0.25
FEWEST_OPINIONS, GROWTH = 20, 0.1
QUICK = 300  # so few opinions are learned sooner than a turn in the background comes


@dataclass(frozen=True)
class Student:
    """A regression like the linear member's, fitted to opinions. That member starts from its hints."""

    linear: Linear
    scripts: frozenset[str]  # in which the opinions tell labels apart
    stamp: str = field(default_factory=lambda: uuid4().hex)

    def hints(self, inputs: Inputs) -> Matrix:
        return self.linear.logits(inputs) - start_of(inputs, self.linear.on_lexicon, self.linear.multiple)


class Studies:
    """One question's student, kept from round to round."""

    def __init__(self, question: Question, seed: int, *, on_lexicon: bool) -> None:
        self._question, self._seed, self._on_lexicon = question, seed, on_lexicon
        self.part = Refitted[tuple[Student, dict[str, Matrix]]]("lessons from opinions", GROWTH)
        # While the inputs stay the same object, the members need not score the pool again.
        self._latest: tuple[Student, Inputs, Inputs] | None = None

    def learn(
        self,
        said: Mapping[str, Said],
        pool: PoolFeatures,
        inputs: Inputs,
        void_with: Hashable,
        background: Executor | None,
    ) -> tuple[Student | None, Inputs]:
        """The student, and the inputs with its hints. No post's hint comes from the opinion on that post."""
        texts = pool.texts
        facts = frozenset(
            (source, texts[row], each.ticks[row].tobytes())
            for source, each in said.items()
            for row in np.flatnonzero(each.speaks).tolist()
        )
        if len(facts) < FEWEST_OPINIONS:
            self.part, self._latest = Refitted(self.part.name, GROWTH), None
            return None, inputs
        work = partial(self._study, list(said.values()), pool, inputs)
        basis = Basis(facts, void_with, revocable=True)
        if not (studied := self.part.refresh(basis, work, background if len(facts) > QUICK else None)):
            return None, inputs
        student, held_out = studied
        if self._latest is None or self._latest[0] is not student or self._latest[1] is not inputs:
            hints = student.hints(inputs)
            if rows := [row for row, text in enumerate(texts) if text in held_out]:
                hints[rows] = [held_out[texts[row]] for row in rows]
            self._latest = student, inputs, inputs._replace(hints=hints)
        return student, self._latest[2]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_latest": None}

    def _study(
        self, said: Sequence[Said], pool: PoolFeatures, inputs: Inputs
    ) -> tuple[Student, dict[str, Matrix]]:
        counts = np.array([each.speaks for each in said], np.float32).sum(axis=0)
        rows = np.flatnonzero(counts)
        targets = np.sum([each.ticks[rows] for each in said], axis=0) / counts[rows, None]
        examples = Examples.of_targets(self._question, rows, targets, pool)
        asked = take(inputs, rows)
        design = Design(asked, inputs, examples, on_lexicon=self._on_lexicon)
        hints = -start_of(asked, self._on_lexicon, self._question.multiple)
        for fold in examples.folds(FOLDS, self._seed):
            hints[fold] += design.without(fold, REGULARISATION)
        linear, _ = design.fit(REGULARISATION, None)
        student = Student(linear, taught_scripts(asked.scripts, targets))
        return student, {pool.texts[row]: hint for row, hint in zip(rows, hints, strict=True)}
