"""Posts and answers in, predictions out. The server, `label` and `simulate` share this one learner."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ehsaas.core import Answer, ExternalLabel, Opinion, Post, Predictions, Question
from ehsaas.errors import EhsaasError
from ehsaas.model.course import Course, Round
from ehsaas.model.examples import Examples, Key
from ehsaas.model.inputs import Inputs, Representation
from ehsaas.model.members import MEMBERS
from ehsaas.model.opinions import by_source
from ehsaas.model.pool import PoolFeatures
from ehsaas.model.predictor import Predictor
from ehsaas.model.representing import Representer
from ehsaas.model.rows import join, take
from ehsaas.model.solver import use_one_blas_thread
from ehsaas.rules import Cue, Lexicon

__all__ = ["Learner", "Options", "Outcome", "Predictor"]

MODELS = {"blend": tuple(MEMBERS)} | {name: (name,) for name in sorted(MEMBERS)}


@dataclass(frozen=True)
class Options:
    model: str = "blend"
    vectors: Path | None = None  # pretrained word vectors, in place of those trained on the pool
    encoder: str | None = None  # a sentence encoder's name or folder
    seed: int = 0
    members: tuple[str, ...] = ()  # any part of the blend, in place of `model`

    def __post_init__(self) -> None:
        if self.model not in MODELS:
            raise EhsaasError(f"There is no model {self.model!r}. Choose one of {', '.join(MODELS)}.")


@dataclass(frozen=True)
class Outcome:
    """The arrays have a row per post, and the dictionaries are by question."""

    predictions: dict[str, Predictions]  # calibrated for the unlabelled posts
    held_out: dict[str, NDArray[np.floating]]  # probabilities as if the post had no answer; NaN if not judged
    duplicates: NDArray[np.integer]  # equal for near-duplicates
    predictor: Predictor
    own: dict[str, Predictions] = field(default_factory=dict)  # by our members, before any source speaks
    refitted: tuple[str, ...] = ()  # the slow parts that are new in this outcome
    pending: tuple[Future[Any], ...] = ()


class Learner:
    """Keeps features and warm starts between rounds, and can be pickled there. Use it from one thread."""

    def __init__(
        self, questions: Sequence[Question], options: Options | None = None, lexicon: Lexicon | None = None
    ) -> None:
        self.questions, self.options = tuple(questions), options or Options()
        self._lexicon = lexicon = lexicon or Lexicon.load()
        self._pool = self._uncued = PoolFeatures.empty(lexicon, self.questions)
        self._representer = Representer(self.options.vectors, self.options.encoder, self.options.seed)
        self.forget()

    def forget(self) -> None:
        """Drop all that came from answers, and keep what came from the posts."""
        names = self.options.members or MODELS[self.options.model]
        self._courses = [Course(question, names, self.options.seed) for question in self.questions]

    def learn(
        self,
        posts: Sequence[Post],
        answers: Sequence[Answer],
        *,
        external: Sequence[ExternalLabel] = (),
        cues: Sequence[Cue] = (),
        opinions: Sequence[Opinion] = (),
        full: bool = False,
        background: Executor | None = None,
    ) -> Outcome:
        """One round on the whole present state. `full` refits all that depends on the answers.

        With `background`, long work goes there and the outcome uses what is ready: call again when one of
        its `pending` futures is done. Without, the same calls always give the same outcomes.
        """
        # Another file's texts join the pool, after the posts.
        others = list(dict.fromkeys(each.text for each in external))
        keys: list[Key] = [*(post.id for post in posts), *others]
        places = dict(zip(keys, range(len(keys)), strict=True))
        texts = [post.text for post in posts] + others
        contexts = [post.context for post in posts] + [""] * len(others)
        pool = self._pool = self._pool.updated(texts, contexts, self._lexicon.with_cues(cues))
        taught = [Examples.of(question, answers, external, pool, places) for question in self.questions]
        said = [by_source(question, opinions, places, len(texts)) for question in self.questions]
        busy = [
            each for each, its, theirs in zip(self._courses, taught, said, strict=True) if its.keys or theirs
        ]
        if busy:
            use_one_blas_thread()
        needs = {need for course in busy for need in course.needs}
        representation, inputs = self._representer.update(pool, needs, background, full=full)
        vectors, encodings = self._representer.vectors, self._representer.encodings
        void_with = vectors.value and vectors.value.stamp, representation.encoder is None
        now = Round(pool, void_with, bool(vectors.pending and not vectors.value), full, background)
        labelled = self._labelled(inputs, representation, taught)
        results = {
            question.name: self._courses[at].learn(now, inputs[at], labelled[at], taught[at], said[at])
            for at, question in enumerate(self.questions)
        }
        fitted = (part for course in busy for part in course.slow_parts)
        parts = [vectors, encodings, *fitted] if needs else []
        ensembles = [each.ensemble for each in results.values()]
        ours = slice(len(posts))
        return Outcome(
            {name: each.predictions.take(ours) for name, each in results.items()},
            {name: each.held_out[ours] for name, each in results.items()},
            pool.duplicates[ours],
            Predictor(self.questions, pool.lexicon, representation, ensembles),
            own={name: each.own.take(ours) for name, each in results.items()},
            refitted=tuple(dict.fromkeys(part.name for part in parts if part and part.renewed)),
            pending=tuple(part.pending for part in parts if part and part.pending),
        )

    def _labelled(
        self, inputs: list[Inputs], representation: Representation, taught: list[Examples]
    ) -> list[Inputs]:
        """A post that a cue gives away is read without cues, or it would teach that they never err."""
        rows = np.unique(np.concatenate([examples.rows[examples.given_away] for examples in taught]))
        self._uncued = self._uncued.updated([self._pool.texts[row] for row in rows], [], self._lexicon)
        # The associations were fitted to the cues, so they hold its label too.
        representation = replace(representation, associations={})
        uncued = representation.inputs(self._uncued.features, inputs[0].encodings[rows])
        labelled = []
        for cued, plain, examples in zip(inputs, uncued, taught, strict=True):
            size, away = len(examples.rows), examples.given_away
            order = np.where(away, size + rows.searchsorted(examples.rows), np.arange(size))
            own = take(cued, examples.rows)
            labelled.append(take(join([own, plain]), order) if away.any() else own)
        return labelled
