"""A project's labels, predictions and random draws, as the arrays from which shares are estimated."""

from dataclasses import dataclass

import numpy as np

from ehsaas.core import Question
from ehsaas.project.acceptance.target import waiting_posts
from ehsaas.project.labels.records import Records
from ehsaas.project.queue.sampling import AUDIT_SEED, unswayed
from ehsaas.store.batches import Batch, Method
from ehsaas.store.candidates import load_candidates
from ehsaas.store.sampled_tasks import Purpose
from ehsaas.strategy.audits import lots
from ehsaas.strategy.random_draws import Array, Check, Mask, Sampling
from ehsaas.strategy.voting import is_asked

MOST_UNJUDGED = 0.03


@dataclass(frozen=True)
class ShareInputs:
    """Each array has a row for each post of the pool."""

    counted: Mask  # it has a label, or will get one: it is not held, skipped or tied
    values: Array
    predicted: Array
    sampling: Sampling


def share_inputs(records: Records) -> ShareInputs:
    pool, question = records.pool, records.question
    values, answered = np.zeros((len(pool.ids), len(question.labels))), np.full(len(pool.ids), np.inf)
    given = {
        pool.places[task]: final
        for task, final in records.finals.items()
        if not final.machine
        # Where a question depends on another, a post that is not asked it has none of its labels.
        if question.name in final.choices
        or (final.labelled and not final.tied and not is_asked(question, final.choices))
    }
    choices = [final.choices.get(question.name, ()) for final in given.values()]
    for column, label in enumerate(question.labels):
        values[list(given), column] = [label in choice for choice in choices]
    answered[list(given)] = [
        min([it.created for it in (*each.votes, *each.deciders)]) for each in given.values()
    ]
    known, waiting = np.isfinite(answered), waiting_posts(records)
    machine = pool.among(task for task, final in records.finals.items() if final.machine)
    drawn = records.sampled_for(Purpose.AUDIT)
    sampling = Sampling(
        answered,
        lots(pool.ids, seed=AUDIT_SEED),
        audited=drawn & known,
        passed_over=~known
        & ~machine
        & (~waiting | ~unswayed(records) | records.sampled_for(Purpose.AUDIT, Purpose.CHECK, Purpose.PILOT)),
        # The checks are served in the order of their tasks, so only a whole sample is random.
        checks=[
            _check(records, each)
            for each in records.batches
            if each.method != Method.THRESHOLD and 0 < each.checks == each.answered
        ],
    )
    predicted = _predicted(records, question, known)
    if predicted is None:
        predicted = np.tile(values.sum(axis=0) / max(known.sum(), 1), (len(known), 1))
    return ShareInputs(known | machine | waiting, values, predicted, sampling)


def _check(records: Records, batch: Batch) -> Check:
    candidates = load_candidates(records.site.db, batch)
    return Check(
        records.pool.among(each.task for each in candidates),
        records.pool.among(each.task for each in candidates if each.sampled),
    )


def _predicted(records: Records, question: Question, known: Mask) -> Array | None:
    """None where the model cannot judge people's posts as if it had not learned from them."""
    if records.scores is None:
        return None
    said, held_out = records.scores.predictions[question.name], records.scores.held_out[question.name]
    judged = ~np.isnan(held_out[:, 0])
    learned = records.pool.among(vote.task for vote in records.votes if question.name in vote.choices)
    if (known & learned & ~judged & ~np.isnan(said.confidence)).sum() > MOST_UNJUDGED * known.sum():
        return None
    predicted = np.where(judged[:, None], held_out, said.probabilities).astype(float)
    if question.only_if is None:
        return predicted
    [other] = (each for each in records.questions if each.name == question.only_if[0])
    if (before := _predicted(records, other, known)) is None:
        return None
    return predicted * before[:, np.isin(other.labels, question.only_if[1])].sum(axis=1).clip(max=1)[:, None]
