"""Choosing tasks by lot: blind audits, the suggestion trial, and second opinions."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ehsaas.errors import EhsaasError, Remedy
from ehsaas.project.labels.first_answers import blind_answers
from ehsaas.project.labels.records import Records
from ehsaas.store.sampled_tasks import Purpose, SampledTask, forget_samples, save_samples
from ehsaas.strategy.audits import audit_due, lots

# Each use has its own seed, so that one says nothing about another.
AUDIT_SEED, TRIAL_SEED, SECOND_OPINION_SEED, ORDER_SEED, PILOT_SEED, TEST_SEED, FRESH_SEED = range(7)
MOST_WAITING_AUDITS = 3  # more than one only when answers outrun the rounds
MOST_AUDITS_OWED = 20  # after a long gap, annotators are not asked to make up for all of it
HIDDEN_SHARE = 0.05
SECOND_OPINIONS_PER_AUTHOR = 3  # open at a time; they take places that their author cannot use
_MEASURING = Purpose.AUDIT, Purpose.CHECK, Purpose.PILOT


def require_ordering(records: Records, what: str) -> None:
    if not records.site.settings.has_token:
        raise EhsaasError(f"{what} needs Ehsaas to order the queue, and LABEL_STUDIO_API_KEY is not set.")
    if not records.project.policy.ordering:
        raise EhsaasError(f"{what} needs Ehsaas to order the queue.", Remedy.TURN_ORDERING_ON)


def unswayed(records: Records) -> NDArray[np.bool_]:
    """The posts that can still be asked blind."""
    return records.untouched & ~records.pool.among(task for task, shown in records.served.items() if shown)


def draw_audits(records: Records, held: NDArray[np.bool_], *, answers_per_round: int) -> None:
    project, share = records.project, records.project.policy.audit_share
    if not share:
        return
    free = unswayed(records) & ~held
    waiting = int((free & records.sampled_for(Purpose.AUDIT)).sum())
    # Labels from before we joined, and a batch's checks, run up no debt of audits.
    checks = set(records.samples.drawn_for(Purpose.CHECK))
    latest = [
        answer
        for answer in records.answers
        if answer.created >= project.joined and not answer.imported and answer.task not in checks
    ][-max(round(MOST_AUDITS_OWED / share), answers_per_round) :]
    audited = {answer.annotation for answer in blind_answers(records, Purpose.AUDIT).values()}
    audits = waiting + sum(answer.id in audited for answer in latest)
    room = max(MOST_WAITING_AUDITS, round(share * answers_per_round)) - waiting
    places = np.flatnonzero(free & ~records.sampled_for(*_MEASURING))
    lowest = places[np.argsort(lots(records.pool.ids[places], seed=AUDIT_SEED))[: max(0, room)]]
    due = [at for n, at in enumerate(lowest, audits) if audit_due(answers=len(latest), audits=n, share=share)]
    save_drawn(records, dict.fromkeys(due, Purpose.AUDIT))


def draw_trial(records: Records, ambiguous: Sequence[int]) -> None:
    """Both arms are redrawn until served, so each is compared with an equally recent model."""
    pool, unserved = records.pool, records.untouched & ~records.pool.among(records.served)
    if records.project.policy.trial:
        free = pool.among(ambiguous) & unserved & ~records.sampled_for(*_MEASURING)
        hidden = lots(pool.ids, seed=TRIAL_SEED) < HIDDEN_SHARE
        save_drawn(
            records, {at: Purpose.HIDDEN if hidden[at] else Purpose.SHOWN for at in np.flatnonzero(free)}
        )
    elif ended := pool.ids[records.sampled_for(Purpose.HIDDEN, Purpose.SHOWN) & unserved].tolist():
        with records.site.db.begin() as connection:
            forget_samples(connection, records.project.name, ended)
        records.forget("samples")


def second_opinions(records: Records, held: NDArray[np.bool_]) -> list[int]:
    """Tasks with one label that are now to be opened for another annotator."""
    pool, share = records.pool, records.project.policy.double_share
    if not share:
        return []
    chosen = (lots(pool.ids, seed=SECOND_OPINION_SEED) < share) & ~held
    chosen &= ~records.sampled_for(Purpose.PILOT)
    annotations = Counter(annotation.task for annotation in records.stored_annotations)
    single = [it for it in records.answers if annotations[it.task] == 1 and not (it.imported or it.ruling)]
    open_now = Counter(answer.author for answer in single if not pool.done[pool.places[answer.task]])
    tasks = []
    for answer in single:
        place = pool.places[answer.task]
        if chosen[place] and pool.done[place] and open_now[answer.author] < SECOND_OPINIONS_PER_AUTHOR:
            open_now[answer.author] += 1
            tasks.append(answer.task)
    return tasks


def save_drawn(records: Records, purposes: dict[int, Purpose]) -> None:
    """Stored before the queue is written, so that /predict knows a blind task when it comes."""
    if new := [SampledTask.of(records.require_scores(), *each) for each in purposes.items()]:
        with records.site.db.begin() as connection:
            save_samples(connection, records.project.name, new)
        records.forget("samples")
