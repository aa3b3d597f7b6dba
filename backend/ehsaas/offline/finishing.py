"""A whole project played on a labelled file: people label, a check is run, and the machine takes the rest."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ehsaas.files import Posts
from ehsaas.learner import Learner
from ehsaas.offline.labelling import Recipe, labelled_rows
from ehsaas.offline.replay import Replay, true_labels
from ehsaas.strategy.acceptance import check_bound, draw_sample, judge
from ehsaas.strategy.planning import Plan, plan_acceptance, worth_attempting

ROUNDS = 40


@dataclass(frozen=True)
class Attempt:
    after: int  # labels from people
    candidates: int
    checks: int  # that were answered: a check stops once it has failed
    errors: int
    allowed_errors: int
    written: int
    error_limit: float | None  # None if it failed


@dataclass(frozen=True)
class Finished:
    rows: list[dict[str, Any]]
    attempts: list[Attempt]
    wrong: int  # among the machine's labels

    @property
    def machine(self) -> int:
        return sum(attempt.written for attempt in self.attempts)

    @property
    def human_share(self) -> float:
        return 1 - self.machine / len(self.rows)


def finish(
    posts: Posts,
    recipe: Recipe,
    bound: float,
    *,
    step: int | None = None,
    seed: int = 0,
    learner: Learner | None = None,
    progress: Callable[[float], object] = lambda _: None,
) -> Finished:
    """The file's labels are read only as people's answers, and at the end to count the machine's errors."""
    check_bound(bound)
    truth = true_labels(posts)
    project = _Project(posts, truth, recipe, seed, learner)
    offered = 0
    while left := int(project.open.sum()):
        plan = project.plan(bound)
        if plan and worth_attempting(plan, unlabelled=left, total=len(posts), offered_before=offered):
            project.attempt(plan)
            offered = 0
        else:
            project.label(step or math.ceil(len(posts) / ROUNDS))
            offered = plan.to_write if plan else 0
        progress(1 - project.open.mean())
    rows = project.rows(truth)
    for post, row in project.accepted.items():
        rows[post] = row
    wrong = sum(row["label"] != label for row, label in zip(rows, truth, strict=True))
    return Finished(rows, project.attempts, wrong)


class _Project:
    def __init__(
        self, posts: Posts, truth: Sequence[str], recipe: Recipe, seed: int, learner: Learner | None
    ) -> None:
        self._posts, self._truth, self._labels, self._seed = posts, np.array(truth), recipe.labels, seed
        self._replay = Replay(posts.texts, truth, recipe, seed=seed, learner=learner)
        self._readable = np.array([bool(text.strip()) for text in posts.texts])
        # For each blind answer: the model's confidence when the post was drawn, and whether it was right.
        self._confidences: list[float] = []
        self._right: list[bool] = []
        self._machine = np.zeros(len(posts), dtype=bool)
        self.accepted: dict[int, dict[str, Any]] = {}
        self.attempts: list[Attempt] = []

    @property
    def open(self) -> NDArray[np.bool_]:
        return ~self._replay.labelled & ~self._machine

    def rows(self, human: Sequence[str | None]) -> list[dict[str, Any]]:
        return labelled_rows(self._posts, human, self._replay.outcome, self._labels, np.empty(0, np.intp))

    def label(self, size: int) -> None:
        replay = self._replay
        confidence, right = self._standing()
        before = len(replay.audits)
        replay.play_round(size, self.open)
        audits = replay.audits[before:]
        self._note(confidence[audits], right[audits])

    def plan(self, bound: float) -> Plan | None:
        return plan_acceptance(
            np.where(self.open & self._readable, self._standing()[0], np.nan),
            bound=bound,
            attempt=len(self.attempts) + 1,
            audit_confidences=self._confidences,
            audit_correct=self._right,
        )

    def attempt(self, plan: Plan) -> None:
        replay, size = self._replay, len(plan.candidates)
        confidence, right = self._standing()
        sample = draw_sample(plan.candidates, plan.checks, seed=self._seed, attempt=plan.attempt)
        verdict = judge(
            int((~right[sample]).sum()),
            checks=plan.checks,
            candidates=size,
            bound=plan.bound,
            attempt=plan.attempt,
        )
        rest = np.setdiff1d(plan.candidates, sample) if verdict.accepted else sample[:0]
        if verdict.accepted:
            self._machine[rest] = True
            as_checked = self.rows([None] * len(self._posts))
            self.accepted |= {post: as_checked[post] for post in rest.tolist()}
        else:
            sample = sample[: np.searchsorted((~right[sample]).cumsum(), plan.allowed_errors + 1) + 1]
        self.attempts.append(
            Attempt(
                after=len(replay.answers),
                candidates=size,
                checks=len(sample),
                errors=int((~right[sample]).sum()),
                allowed_errors=plan.allowed_errors,
                written=len(rest),
                error_limit=verdict.error_limit if verdict.accepted else None,
            )
        )
        self._note(confidence[sample], right[sample])
        replay.answer(sample.tolist())
        replay.learn()

    def _standing(self) -> tuple[NDArray[np.floating], NDArray[np.bool_]]:
        return self._replay.outcome.probabilities.max(axis=1), self._replay.guesses() == self._truth

    def _note(self, confidences: NDArray[np.floating], right: NDArray[np.bool_]) -> None:
        self._confidences += confidences.tolist()
        self._right += right.tolist()
