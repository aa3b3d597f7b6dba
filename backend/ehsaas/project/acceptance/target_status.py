"""How far a project is from its target, and what the manager can do next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from ehsaas.project.acceptance.bounds import Checked, DataSetError, checked, data_set_error
from ehsaas.project.acceptance.offers import evidence
from ehsaas.project.acceptance.target import next_plans, obstacle, waiting_posts
from ehsaas.project.labels.records import Records
from ehsaas.project.queue.filters import match_filters
from ehsaas.project.queue.finishing import free_candidates, likeliest_wrong
from ehsaas.store.batches import OPEN, BatchState, Method
from ehsaas.store.candidates import Candidate
from ehsaas.store.targets import load_target
from ehsaas.strategy.acceptance import most_unseen, tolerated
from ehsaas.strategy.planning import error_chances
from ehsaas.strategy.target_plan import answers_until_met

USUAL_TARGET = 0.1
TARGETS = (0.05, USUAL_TARGET, 0.15, 0.2)


class Stage(StrEnum):
    NONE = "none"  # no target is set
    LABELLING = "labelling"  # before the check, and after it until the target is met
    CHECKING = "checking"
    READY = "ready"  # the manager may apply
    WRITING = "writing"  # an apply or an undo has begun
    APPLIED = "applied"  # the target is met, and no post waits
    EXCEEDED = "exceeded"  # the machine labels that are there already may hold too many errors


@dataclass(frozen=True)
class TargetStatus:
    stage: Stage
    error: float | None
    kept: Mapping[str, Sequence[str]]
    labelled: int  # the data set's size: now, or once a checked batch is applied
    most_wrong: int  # among those
    by_machine: int  # already
    unguaranteed: int  # of those; they all count as wrong
    waiting: int = 0  # posts with no answer
    machine: int = 0  # of those, the machine's: a forecast until the stage is ready
    answers_left: int = 0  # a forecast of all that people have yet to give
    batch: int | None = None  # the number of the one whose labels are frozen
    checks: int = 0  # planned, or drawn
    checks_answered: int = 0
    checks_excluded: int = 0  # in any batch that counts
    refuted: bool = False
    obstacle: str = ""

    @property
    def allowed(self) -> int:
        return tolerated(self.error or 0, self.labelled)


def target_status(records: Records) -> TargetStatus:
    target, so_far = load_target(records.site.db, records.project.name), data_set_error(records)
    status = TargetStatus(
        Stage.NONE,
        target.error,
        target.kept,
        so_far.labelled,
        so_far.most_wrong,
        so_far.machine,
        so_far.unguaranteed,
        checks_excluded=sum(each.excluded for each, _ in so_far.batches),
        refuted=any(each.refuted for each, _ in so_far.batches),
    )
    if target.error is None:
        return status
    waiting = waiting_posts(records)
    status = replace(status, waiting=int(waiting.sum()), obstacle=str(obstacle(records) or ""))
    status = _staged(records, status, target.error, so_far)
    # Where each post takes several answers, those that have some still need the others.
    each = records.pool.overlaps[waiting].mean() if status.waiting else 1
    return replace(status, answers_left=round((status.waiting - status.machine) * each))


def _staged(records: Records, status: TargetStatus, error: float, so_far: DataSetError) -> TargetStatus:
    for batch in records.batches:
        if batch.state in (BatchState.APPLYING, BatchState.UNDOING):
            return replace(status, stage=Stage.WRITING, batch=batch.number, machine=status.waiting)
    if so_far.most_wrong > tolerated(error, so_far.labelled + status.waiting):
        return replace(status, stage=Stage.EXCEEDED)
    for batch in records.batches:
        if batch.state in OPEN and batch.method == Method.TARGET:
            state = checked(records, batch)
            if free := list(free_candidates(records, match_filters(records), state.candidates)):
                return _frozen(records, status, error, state, free)
    if not status.waiting:
        return replace(status, stage=Stage.APPLIED)
    [plan] = next_plans(records, [error], so_far)
    status = replace(status, stage=Stage.LABELLING)
    return replace(status, machine=plan.machine, checks=plan.checks) if plan else status


def _frozen(
    records: Records, status: TargetStatus, error: float, state: Checked, free: Sequence[Candidate]
) -> TargetStatus:
    batch, earlier = state.batch, status.most_wrong
    status = replace(
        status,
        labelled=status.labelled + len(free),
        most_wrong=earlier + state.most_wrong(len(free)),
        batch=batch.number,
        checks=batch.checks,
        checks_answered=batch.answered,
        checks_excluded=status.checks_excluded + state.excluded,
        refuted=status.refuted or state.refuted,
    )
    if batch.state == BatchState.CHECKED and status.most_wrong <= status.allowed:
        return replace(status, stage=Stage.READY, machine=len(free))
    stage = Stage.CHECKING if batch.state == BatchState.CHECKING else Stage.LABELLING
    spare = error * (status.labelled + batch.checks - batch.answered) - earlier
    others = max(0, status.waiting - len(free) - (batch.checks - batch.answered))
    answers = _answers_needed(records, state, free, others=others, error=error, spare=spare)
    return replace(status, stage=stage, machine=len(free) - max(answers - others, 0))


def _answers_needed(
    records: Records, state: Checked, free: Sequence[Candidate], *, others: int, error: float, spare: float
) -> int:
    """After the check, in the queue's order: the other posts, and then the frozen ones."""
    batch, known = state.batch, evidence(records)
    most = state.most_wrong(batch.candidates)
    if batch.state == BatchState.CHECKING:
        unanswered = [each.confidence for each in state.candidates if each.sampled and not each.outcome]
        errors = state.errors + round(error_chances(unanswered, known).mean(axis=0).sum())
        most = most_unseen(errors, checks=batch.checks, candidates=batch.candidates, alpha=batch.risk or 0)
        most -= state.found
    known, taken = replace(known, faults=(0, 0)), {each.task for each in free}
    # Frozen labels that are pinned or kept go to people, and their errors count as found.
    waiting = set(records.pool.ids[waiting_posts(records)].tolist()) - taken
    claimed = [each.confidence for each in state.candidates if each.task in waiting and not each.sampled]
    first = np.full(others, error_chances(claimed, known).mean(axis=0).sum() / max(others, 1))
    wrong = np.append(first, error_chances(likeliest_wrong(records, free)[1], known).mean(axis=0))
    gains = np.append(np.full(others, error), np.zeros(len(free)))
    return answers_until_met(wrong, gains, most=most, left=len(free), spare=spare)


@dataclass(frozen=True)
class Preview:
    """What a target would probably bring, with today's model."""

    error: float
    machine: int
    people: int  # posts, checks included


def previews(records: Records, errors: Sequence[float]) -> list[Preview]:
    if records.scores is None:
        return []
    so_far, waiting = data_set_error(records), int(waiting_posts(records).sum())
    machine = [plan.machine if plan else 0 for plan in next_plans(records, errors, so_far)]
    return [Preview(error, count, waiting - count) for error, count in zip(errors, machine, strict=True)]
