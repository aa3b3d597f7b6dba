"""The Label Studio that `ehsaas start` runs."""

import sqlite3
from contextlib import closing
from threading import Timer

import pytest


@pytest.mark.parametrize("as_shipped", [True, False])
def test_a_request_that_meets_a_write_starts_again_as_shipped_and_waits_its_turn_in_ours(
    blank_studio, tmp_path, as_shipped
):
    with blank_studio.copy_to(tmp_path, as_shipped=as_shipped) as studio:
        project, [task] = studio.manager.create_project(["dar"])
        studio.manager.next_task(project)
        database = sqlite3.connect(tmp_path / "label_studio.sqlite3", check_same_thread=False)
        with closing(database):
            database.execute("BEGIN IMMEDIATE")
            writer = Timer(3, database.rollback)
            writer.start()
            assert studio.manager.next_task(project)["id"] == task
            writer.join()

    assert ("database is locked" in (tmp_path / "label-studio.log").read_text()) == as_shipped
