"""Random posts that a manager asks for, beyond the usual share of audits."""

import numpy as np
from numpy.typing import NDArray

from ehsaas.errors import EhsaasError, Remedy
from ehsaas.project.labels.records import Records
from ehsaas.project.queue.filters import held_posts
from ehsaas.project.queue.sampling import AUDIT_SEED, require_ordering, save_drawn, unswayed
from ehsaas.store.batches import OPEN, Method
from ehsaas.store.sampled_tasks import Purpose
from ehsaas.store.schedule import request_round
from ehsaas.strategy.audits import lots


def drawable(records: Records) -> NDArray[np.bool_]:
    return _askable(records) & ~records.sampled_for(Purpose.AUDIT, Purpose.CHECK, Purpose.PILOT)


def waiting_audits(records: Records) -> int:
    return int((_askable(records) & records.sampled_for(Purpose.AUDIT)).sum())


def draw_more(records: Records, count: int) -> int:
    """They go first in the queue, blind. Returns how many there were to draw."""
    require_ordering(records, "A random draw")
    if count < 1:
        raise EhsaasError("Draw at least one post.")
    # Or a round could freeze them for the machine meanwhile.
    with records.site.round_lock(records.project.name):
        records = Records(records.site, records.project)
        if batch := next(
            (it for it in records.batches if it.state in OPEN and it.method != Method.TARGET), None
        ):
            problem = f"Batch {batch.number} has set the easy posts aside, so a draw would not be random."
            raise EhsaasError(problem, Remedy.SEE_BATCHES)
        if not len(places := np.flatnonzero(drawable(records))):
            raise EhsaasError("No unlabelled post is left to draw.")
        lowest = places[np.argsort(lots(records.pool.ids[places], seed=AUDIT_SEED))[:count]]
        save_drawn(records, dict.fromkeys(lowest.tolist(), Purpose.AUDIT))
    request_round(records.site.db, records.project.name)
    return len(lowest)


def _askable(records: Records) -> NDArray[np.bool_]:
    return unswayed(records) & ~held_posts(records)
