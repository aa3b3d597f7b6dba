"""What the machine could take at each error bound. These are forecasts; only a check gives the guarantee."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ehsaas.project.labels.first_answers import blind_answers
from ehsaas.project.labels.records import Records
from ehsaas.project.queue.filters import match_filters
from ehsaas.project.queue.finishing import unclaimed
from ehsaas.store.sampled_tasks import Purpose
from ehsaas.store.targets import load_target
from ehsaas.strategy.acceptance import BATCH_PART, risk_left
from ehsaas.strategy.frozen_labels import agrees
from ehsaas.strategy.planning import Evidence, Plan, plan_acceptance
from ehsaas.strategy.spot_check import THRESHOLD, usual_checks
from ehsaas.strategy.suggestion import asked, name_of
from ehsaas.strategy.voting import is_complete

BOUNDS = (0.1, 0.2, 0.3)
OTHER_ANSWERS_WORTH = 50


@dataclass(frozen=True)
class Offer:
    bound: float  # the share of the machine's labels that may be wrong
    plan: Plan | None  # None where no check is likely to pass


@dataclass(frozen=True)
class UnboundedOffer:
    threshold: float
    candidates: int
    checks: int


def offers(records: Records, bounds: Sequence[float] = BOUNDS) -> list[Offer]:
    """The best plan for each bound, as the next attempt. There are none until there is a model."""
    if records.scores is None:
        return []
    confidences, known = free_confidences(records), evidence(records)
    # However a guaranteed batch ended, it has spent its part of the risk.
    risk = BATCH_PART * risk_left(each.risk for each in records.batches)
    return [Offer(it, plan_acceptance(confidences, bound=it, risk=risk, evidence=known)) for it in bounds]


def evidence(records: Records) -> Evidence:
    blind = blind_answers(records, Purpose.AUDIT) | blind_answers(records, Purpose.CHECK)
    scored = [
        (said, answer)
        for task, answer in blind.items()
        # A task that was drawn before a question was added says nothing of whole posts today.
        if is_complete(records.questions, (said := records.samples[task].said).choices) and not answer.unsure
    ]
    correct = [agrees(answer.choices, said.choices) for said, answer in scored]
    return Evidence([said.confidence for said, _ in scored], correct, _faults(records))


def unbounded_offer(records: Records) -> UnboundedOffer:
    _, labels = confident_posts(records, THRESHOLD)
    return UnboundedOffer(THRESHOLD, len(labels), usual_checks(labels))


def confident_posts(records: Records, threshold: float) -> tuple[NDArray[np.intp], list[str]]:
    """Their places in the pool, and their labels."""
    scores = records.require_scores()
    places = np.flatnonzero(free_confidences(records) >= threshold)
    return places, [name_of(scores.suggestion(place).choices) for place in places]


def free_confidences(records: Records) -> NDArray[np.floating]:
    """NaN where the machine may not take a post: someone has seen it, or it is meant for people."""
    scores = records.require_scores()
    taken = ~unclaimed(records, match_filters(records)) | records.pool.among(records.served)
    taken |= bool(records.project.config.unanswerable)
    kept = load_target(records.site.db, records.project.name).kept
    for name, where in asked(scores.predictions).items():
        said = scores.predictions[name]
        taken |= where & said.chosen[:, np.isin(said.question.labels, kept.get(name, ()))].any(axis=1)
    return np.where(taken, np.nan, scores.confidence)


def _faults(records: Records) -> tuple[float, float]:
    """How often a first annotation was a skip, unsure or empty, and how often not: a check counts those too.

    Blind tasks are the ones like a check. Until there are many, the others fill in.
    """
    first = {
        it.task: it for it in reversed(records.annotations) if not (it.machine or it.imported or it.ruling)
    }
    faulty = {task: each.unsure or not each.choices for task, each in first.items()}
    blind = [faulty[it] for it in records.samples.drawn_for(Purpose.AUDIT, Purpose.CHECK) if it in faulty]
    others = min(len(faulty), OTHER_ANSWERS_WORTH)
    count = sum(blind) + others * sum(faulty.values()) / max(len(faulty), 1)
    return count, len(blind) + others - count
