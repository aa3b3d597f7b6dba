"""The last step of a round: from the model's scores to the order that annotators get."""

from ehsaas.project.labels.records import Records
from ehsaas.project.queue.filters import held_posts, match_filters
from ehsaas.project.queue.finishing import FOR_TARGET, LIKELY_WRONG
from ehsaas.project.queue.order import order_tasks
from ehsaas.project.queue.overlaps import WRITES_AT_A_TIME, overlaps_due, set_overlaps
from ehsaas.project.queue.sampling import draw_trial, second_opinions
from ehsaas.store import projects
from ehsaas.store.sampled_tasks import Purpose
from ehsaas.store.schedule import requests_made
from ehsaas.strategy.head import arrange
from ehsaas.studio.queue_rows import QueueRows
from ehsaas.studio.tasks import update_task
from ehsaas.worker.queue_writer import write_head
from ehsaas.worker.stored_suggestions import correct_stored_suggestions

EXACT_PLACES = 20
SMALLEST_RESERVE = 20
OPENED_FIRST = 10


def update_queue(records: Records, backend_title: str) -> bool:
    """Returns whether it has left work for another round.

    Each write delays whoever is labelling. So while labels outrun the rounds, only the places that will be
    reached before the next round are written.
    """
    site, project, policy = records.site, records.project, records.project.policy
    queue = QueueRows(site.studio, project.id, backend_title, project.config)
    rows = queue.read()
    arrivals = requests_made(site.db, project.name) - project.handled
    hurried = arrivals > 1 and bool(rows)
    head: dict[int, str] = {}
    matches, pool = match_filters(records), records.pool
    due = overlaps_due(records, matches)
    # A task must be open before it can be ranked.
    opening = [
        task for task, to in due.items() if task in pool.places and to > pool.overlaps[pool.places[task]]
    ]
    if first := {task: due.pop(task) for task in opening[:OPENED_FIRST]}:
        set_overlaps(records, first)
    if policy.ordering:
        for task in second_opinions(records, held_posts(records, matches)):
            # Raising the overlap alone leaves a labelled task closed.
            update_task(site.studio, task, overlap=2, is_labeled=False)
            records.pool.done[records.pool.places[task]] = False
        order = order_tasks(records, matches)
        holders = list(dict.fromkeys(row.task for row in sorted(rows, key=lambda row: row.score)))
        # Each account can lock one task, and Label Studio says "no tasks" once every ranked one is locked.
        size = EXACT_PLACES + max(SMALLEST_RESERVE, 2 * len(project.accounts))
        # The whole pilot stays ahead of that, since each person is at a different place in it.
        pilot = int((order.reasons == Purpose.PILOT).sum())
        asked_for = sum(
            it not in (policy.strategy, FOR_TARGET, LIKELY_WRONG)
            for it in order.reasons[pilot:][:EXACT_PLACES]
        )
        # Not `arrivals`, since the next round will count those that have come during this one.
        exact = min(EXACT_PLACES, max(asked_for, project.backlog)) if hurried else EXACT_PLACES
        head = {
            task: order.reason_for(task)
            for task in arrange(order.tasks, holders, exact=pilot + exact, size=pilot + size)
        }
    draw_trial(
        records,
        [task for task, reason in head.items() if reason in {policy.strategy, FOR_TARGET} - {"random"}],
    )
    unfinished = correct_stored_suggestions(records, list(head), hurried=hurried)
    write_head(records, queue, rows, list(head), fresh=0 if hurried else EXACT_PLACES)
    projects.change(site.db, project, head=list(head.items()))
    at_a_time = WRITES_AT_A_TIME // 4 if hurried else WRITES_AT_A_TIME
    if due:
        set_overlaps(records, dict(list(due.items())[:at_a_time]))
    return hurried or unfinished or len(due) > at_a_time or len(opening) > OPENED_FIRST
