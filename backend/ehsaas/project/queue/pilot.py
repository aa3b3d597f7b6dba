"""A pilot: a few random posts that everyone labels blind, before any others."""

import time

import numpy as np
from numpy.typing import NDArray

from ehsaas.errors import EhsaasError, Remedy
from ehsaas.project.labels.records import Records
from ehsaas.project.queue.filters import held_posts
from ehsaas.project.queue.sampling import PILOT_SEED, require_ordering, save_drawn, unswayed
from ehsaas.store.batches import OPEN
from ehsaas.store.sampled_tasks import Purpose, forget_samples
from ehsaas.store.schedule import Depth, request_round
from ehsaas.store.team import change_team_settings
from ehsaas.strategy.audits import lots

SAME_REQUEST_SECONDS = 5  # as from a double click
USUAL_POSTS = 30
MOST_POSTS = 100  # each takes a place at the head of the queue for as long as the pilot is open


def pilot_posts(records: Records) -> NDArray[np.bool_]:
    """Those of the open pilot."""
    since = records.team.pilot_since
    drawn = records.samples.drawn_for(Purpose.PILOT) if since is not None else ()
    return records.pool.among(task for task in drawn if records.samples[task].drawn >= (since or 0))


def start_pilot(records: Records, posts: int = USUAL_POSTS) -> list[int]:
    if not 1 <= posts <= MOST_POSTS:
        raise EhsaasError(f"A pilot has 1 to {MOST_POSTS} posts.")
    require_ordering(records, "A pilot")
    db, name = records.site.db, records.project.name
    with records.site.round_lock(f"{name}-pilot"):
        records.forget("team")
        if (since := records.team.pilot_since) is not None:
            records.forget("samples")
            tasks = records.pool.ids[pilot_posts(records)].tolist()
            if len(tasks) == posts and time.time() - since < SAME_REQUEST_SECONDS:
                return tasks
            raise EhsaasError("A pilot is open already. End it before you start another.")
        if any(each.state in OPEN for each in records.batches):
            raise EhsaasError("A pilot must wait for the open batch of machine labels.", Remedy.SEE_BATCHES)
        free = unswayed(records) & ~held_posts(records) & ~records.returned
        places = np.flatnonzero(free & ~records.sampled_for(*Purpose))
        if len(places) < posts:
            raise EhsaasError(
                f"The pilot needs {posts} posts that nobody has seen, and there are {len(places)}."
            )
        chosen, now = places[np.argsort(lots(records.pool.ids[places], seed=PILOT_SEED))[:posts]], time.time()
        save_drawn(records, dict.fromkeys(chosen, Purpose.PILOT))
        change_team_settings(db, name, pilot_since=now)
    request_round(db, name)
    return sorted(records.pool.ids[chosen].tolist())


def end_pilot(records: Records) -> bool:
    """Its answers stay, and a post that has none becomes an ordinary one. Returns whether one was open."""
    db, name = records.site.db, records.project.name
    answered = records.pool.among(each.task for each in records.stored_annotations)
    with db.begin() as connection:
        forget_samples(connection, name, records.pool.ids[pilot_posts(records) & ~answered].tolist())
    change_team_settings(db, name, pilot_since=None)
    request_round(db, name)
    return records.team.pilot_since is not None


def catch_up_and_end_pilot(records: Records) -> bool:
    """Otherwise a post whose answers no round has read would leave the pilot, and never grade anyone."""
    from ehsaas.project.labels.sync import up_to_date  # it imports Label Studio's SDK, which is large

    with up_to_date(records.site, records.project.id, Depth.USUAL) as (current, _):
        return end_pilot(current)
