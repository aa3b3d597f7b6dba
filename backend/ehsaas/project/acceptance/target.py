"""One target for the whole data set: setting it, and freezing the machine's labels when it is time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ehsaas.errors import EhsaasError
from ehsaas.files.table import quoted
from ehsaas.project.acceptance.bounds import DataSetError, data_set_error
from ehsaas.project.acceptance.checks import cancel, close
from ehsaas.project.acceptance.offers import evidence, free_confidences
from ehsaas.project.acceptance.starting import freeze, require_machine_labels, require_no_batch
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.typed import label_meant
from ehsaas.project.queue.filters import held_posts, match_filters
from ehsaas.project.queue.finishing import free_candidates
from ehsaas.store.batches import Batch, BatchState, Method, open_batch
from ehsaas.store.candidates import load_candidates
from ehsaas.store.schedule import request_round
from ehsaas.store.targets import change_target, load_target
from ehsaas.strategy.acceptance import check_bound, risk_left, tolerated
from ehsaas.strategy.target_plan import TargetPlan, enough_answers, plan_target, risk_for

NO_TARGET = "The target was dropped."
NONE_LEFT = "None of its posts is left for the machine."
SMALLEST_LATER_BATCH = 10  # a few labels are not worth another apply


def set_target(records: Records, error: float) -> None:
    """Or change it. A check that has been made holds for any target."""
    check_bound(error)
    require_no_batch(each for each in records.batches if each.method != Method.TARGET)
    require_machine_labels(records)
    change_target(records.site.db, records.project.name, error=error)
    request_round(records.site.db, records.project.name)


def drop_target(records: Records) -> Batch | None:
    """With its open batch, which is returned. Labels that have been applied stay."""
    db, name = records.site.db, records.project.name
    cancelled = cancel(records, NO_TARGET) if open_batch(db, name) else None
    change_target(db, name, error=None)
    request_round(db, name)
    return cancelled


def keep_for_people(records: Records, label: str, *, keep: bool = True) -> None:
    """The machine gives no post this label of `records.question`. Labels that it has written stay."""
    db, name, question = records.site.db, records.project.name, records.question
    kept = dict(load_target(db, name).kept)
    before = list(kept.get(question.name, ()))
    label = label_meant(label, [*question.labels, *before], quoted(question.name))
    kept[question.name] = [it for it in before if it != label] + [label] * keep
    change_target(db, name, kept={each: labels for each, labels in kept.items() if labels})
    request_round(db, name)


def pursue_target(records: Records, *, seed: int | None = None) -> None:
    """A step of each round, under its lock."""
    db, name = records.site.db, records.project.name
    error, present = load_target(db, name).error, open_batch(db, name)
    if present and (present.method != Method.TARGET or present.state == BatchState.APPLYING):
        return
    if present is None and error is None:
        return
    # The round has published a model since these were read, and people have opened posts.
    for part in "scores", "served", "batches":
        records.forget(part)
    if error is None:
        _close(records, present, NO_TARGET)
        return
    if present:
        if present.state == BatchState.CHECKING:
            return
        rest = load_candidates(db, present, sampled=False)
        if any(free_candidates(records, match_filters(records), rest)):
            return
        # Those that are held, pinned or kept may come back, so the check stays while it blocks nothing.
        if not (records.pool.among(each.task for each in rest) & records.untouched).any():
            _close(records, present, NONE_LEFT)
    if (
        not records.untouched.any()
        or obstacle(records)
        or any(each.state == BatchState.UNDOING for each in records.batches)
    ):
        return
    [plan] = next_plans(records, [error], data_set_error(records))
    if plan and plan.ripe and (not plan.checks or not answers_before_a_plan(records)):
        _close(records, present, NONE_LEFT)
        freeze(
            records, plan.candidates, plan.checks, risk=_next_risk(records), seed=seed, method=Method.TARGET
        )


def next_plans(records: Records, errors: Sequence[float], so_far: DataSetError) -> list[TargetPlan | None]:
    """One for each of these targets."""
    if records.scores is None:
        return [None] * len(errors)
    confidences, known, risk = free_confidences(records), evidence(records), _next_risk(records)
    free, size = confidences[np.isfinite(confidences)], so_far.labelled + int(waiting_posts(records).sum())
    allowed = (tolerated(error, size) - so_far.most_wrong for error in errors)
    plans = (plan_target(free, allowed=each, risk=risk, evidence=known) for each in allowed)
    return [None if it and so_far.batches and it.machine < SMALLEST_LATER_BATCH else it for it in plans]


def waiting_posts(records: Records) -> NDArray[np.bool_]:
    """Those that will join the data set. A held or a skipped post may never, so it earns no allowance."""
    return records.untouched & ~held_posts(records)


def answers_before_a_plan(records: Records) -> int:
    return max(0, enough_answers(len(records.pool.ids)) - int(records.labelled.sum()))


def obstacle(records: Records) -> EhsaasError | None:
    """What has changed since the target was set, and keeps Ehsaas from pursuing it."""
    try:
        require_machine_labels(records)
    except EhsaasError as error:
        return error
    return None


def _next_risk(records: Records) -> float:
    first = not any(each.risk and each.method == Method.TARGET for each in records.batches)
    return risk_for(risk_left(each.risk for each in records.batches), first=first)


def _close(records: Records, present: Batch | None, note: str) -> None:
    if present:
        close(records.site.db, present, note)
        records.forget("batches")
        records.forget("samples")
