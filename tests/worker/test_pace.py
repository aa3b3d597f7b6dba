"""Sparing Label Studio while people label."""

import time
from itertools import count

import numpy as np
import pytest

from ehsaas.store import schedule
from ehsaas.store.sampled_tasks import Purpose
from ehsaas.studio.queue_rows import QueueRow
from ehsaas.worker import throttle, update_queue
from tests.harness.made import label_of
from tests.harness.made_project import MadeProject

POSTS = 400


class Queue:
    """Label Studio's side of the queue, in memory."""

    def __init__(self):
        self.rows, self.writes, self._ids = {}, 0, count(1)

    def read(self):
        return sorted(self.rows.values(), key=lambda row: row.score)

    def write(self, row, task, score, suggestion):
        row = row or next(self._ids)
        shown = (suggestion.choices, suggestion.reason) if suggestion else ({}, None)
        self.rows[row] = QueueRow(row, task, score, *shown)
        self.writes += 1

    @property
    def tasks(self):
        return [row.task for row in self.read()]


@pytest.fixture
def made(tmp_path):
    made = MadeProject(tmp_path, [f"post {number}" for number in range(POSTS)], labels=("fear", "joy"))
    made.change(audit_share=0)
    return made


@pytest.fixture
def queue(monkeypatch):
    queue = Queue()
    monkeypatch.setattr(update_queue, "QueueRows", lambda *_: queue)
    return queue


def request(made, times):
    for _ in range(times):
        schedule.request_round(made.site.db, made.name)


def steer(made, queue, first, *, arrivals, favoured="fear"):
    """A round in which the tasks `first` are the most ambiguous, and then the others by id."""
    order = [*first, *(task for task in made.texts if task not in first)]
    lead = 0.5 + (1 + np.argsort(order)) / (4 * POSTS)
    made.save().publish(np.column_stack([lead, 1 - lead] if favoured == "fear" else [1 - lead, lead]))
    request(made, arrivals)
    project, queue.writes = made.project, 0
    hurried = update_queue.update_queue(made.records, "Ehsaas")
    made.change(handled=project.requests)
    return hurried


def test_while_labels_outrun_the_rounds_each_costs_one_write_and_a_later_round_does_the_rest(made, queue):
    steer(made, queue, [], arrivals=1)
    for task in queue.tasks[:5]:
        made.answer(task, "fear")
    newly_ambiguous = list(range(200, 220))

    assert steer(made, queue, newly_ambiguous, arrivals=5, favoured="joy")
    assert queue.tasks == [*newly_ambiguous[:5], *range(6, 41)]
    assert queue.writes == 5

    assert not steer(made, queue, newly_ambiguous, arrivals=0, favoured="joy")
    assert queue.tasks[:20] == newly_ambiguous
    assert {label_of(row) for row in queue.read()} == {"joy"}


def test_a_hurried_round_still_puts_every_blind_task_first_and_hides_its_suggestion(made, queue):
    steer(made, queue, [], arrivals=1)
    blind = [1, 2, 30, 300, 301]
    for task in blind:
        made.draw(task, Purpose.AUDIT, "fear")

    steer(made, queue, [], arrivals=2)

    assert [(row.task, label_of(row)) for row in queue.read()[:5]] == [(task, None) for task in blind]


def test_a_rest_ends_before_the_head_can_run_out_but_a_failed_round_still_waits(made):
    db = made.site.db
    schedule.record_success(db, made.name, handled=0, started=0, depth=schedule.Depth.REPAIR, rest=600)

    request(made, schedule.URGENT_BACKLOG - 1)
    assert schedule.due_projects(db, repair_seconds=60) == []
    request(made, 1)
    assert schedule.due_projects(db, repair_seconds=60) == [made.name]
    schedule.record_failure(db, made.name, failures=10, error="down")
    assert schedule.due_projects(db, repair_seconds=60) == []


def test_a_round_pauses_after_each_submit_but_only_so_often(made, monkeypatch):
    pauses = []
    monkeypatch.setattr(throttle, "sleep", pauses.append)
    give_way = throttle.Throttle(made.site.db)

    give_way()
    give_way()
    assert len(pauses) == 1

    for _ in range(10):
        request(made, 1)
        give_way()
    assert len(pauses) == throttle.MOST_PAUSES


@pytest.mark.parametrize(("age", "is_over", "waited"), [(10, False, 5), (10, True, 0), (1, False, 0)])
def test_a_long_round_lets_a_later_one_pass_for_half_of_its_time(made, monkeypatch, age, is_over, waited):
    db, name, pauses = made.site.db, made.records.project.name, []
    monkeypatch.setattr(throttle, "MOST_PAUSES", 0)
    monkeypatch.setattr(throttle, "sleep", pauses.append)
    monkeypatch.setattr(throttle, "time", lambda: now - age)
    schedule.request_round(db, name)
    schedule.record_start(db, name)
    now = time.time()
    give_way = throttle.Throttle(db)
    monkeypatch.setattr(throttle, "time", lambda: now)
    if is_over:
        handled = schedule.requests_made(db, name)
        schedule.record_success(db, name, handled=handled, started=now, depth=schedule.Depth.USUAL, rest=0)

    give_way()

    assert sum(pauses) == pytest.approx(waited, abs=throttle.NEXT_TASK_SECONDS)
