"""Label Studio keeps every suggestion that it has fetched, and goes on showing it from its table."""

from collections.abc import Sequence

from ehsaas.project.labels.records import Records
from ehsaas.project.queue.suggesting import shown_for
from ehsaas.store.mirror import load_live
from ehsaas.store.sampled_tasks import Purpose
from ehsaas.studio.live_predictions import blank, supersede
from ehsaas.studio.records import LivePrediction
from ehsaas.studio.results import Shown, prediction_of

MOST_WRITES = 20
CONFIDENCE_DRIFT = 0.1


def correct_stored_suggestions(records: Records, head: Sequence[int], *, hurried: bool) -> bool:
    """Hides those of blind tasks, and renews those that people have seen. Returns whether any remain."""
    site, scores = records.site, records.require_scores()
    live = {
        task: it
        for task, it in load_live(site.db, records.project.name).items()
        if task in records.pool.places
    }
    blind = set(records.samples.drawn_for(*set(Purpose) - {Purpose.SHOWN}))
    telling = [
        (task, row.id) for task in blind & live.keys() for row in live[task] if row.choices is not None
    ]
    urgent = [row for task, row in telling if task in head]
    hiding = urgent + [row for task, row in telling if task not in head]
    # A task at the head has a queue row, which the table shows in place of these.
    looked_at = (records.served.keys() & live.keys()) - blind - set(head)
    outdated = [
        task for task in looked_at if not hurried and _differs(live[task][-1], shown_for(records, task))
    ]
    room = max(len(urgent), MOST_WRITES)
    for row in hiding[:room]:
        blank(site.studio, row)
    for task in outdated[:MOST_WRITES]:
        supersede(
            site.studio, task, prediction_of(records.project.config, shown_for(records, task), scores.version)
        )
    return len(hiding) > room or len(outdated) > MOST_WRITES


def _differs(stored: LivePrediction, now: Shown) -> bool:
    said = now.suggestion
    # With nothing ticked and no reason line, a suggestion of "none" is stored as an empty one.
    if not said or stored.choices is None:
        return stored.choices is not None or bool(said and any(said.choices.values()))
    other_words = bool(stored.reason) and _words(stored.reason) != _words(said.reason)
    drifted = abs((stored.confidence or 0) - said.confidence) > CONFIDENCE_DRIFT
    return stored.choices != said.choices or other_words or drifted


def _words(reason: str) -> list[str]:
    return [part.partition(" · ")[2] for part in reason.split(" | ")]
