"""The Label Studio that `ehsaas start` runs."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from tests.harness.waiting import eventually


@pytest.mark.parametrize("as_shipped", [True, False])
def test_a_request_that_meets_a_write_starts_again_as_shipped_and_waits_its_turn_in_ours(
    blank_studio, tmp_path, as_shipped
):
    studio, log = blank_studio.copy_to(tmp_path, as_shipped=as_shipped), tmp_path / "label-studio.log"
    log.unlink()  # the blank one's
    with studio:
        project, [task] = studio.manager.create_project(["dar"])
        studio.manager.next_task(project)
        database = sqlite3.connect(tmp_path / "label_studio.sqlite3")
        with ThreadPoolExecutor() as threads, closing(database):
            database.execute("BEGIN IMMEDIATE")
            request = threads.submit(studio.manager.next_task, project)
            if as_shipped:
                eventually(lambda: request.done() or "database is locked" in log.read_text())
            else:
                wait([request], timeout=3)  # a request that waits its turn gives no sign of it
            database.rollback()
            plan = database.execute("EXPLAIN QUERY PLAN SELECT id FROM prediction WHERE model_version = 'a'")
            assert ("USING COVERING INDEX" in str(plan.fetchall())) != as_shipped
            assert request.result()["id"] == task

    assert ("database is locked" in log.read_text()) == as_shipped
