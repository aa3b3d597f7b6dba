"""Changing our copy of a project's tasks and annotations."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Engine, Row, delete, text

from ehsaas.chunks import chunks
from ehsaas.store.database import ROWS_PER_WRITE, add_rows, delete_rows, rows_of
from ehsaas.store.tables.mirror import (
    annotations,
    deleted_annotations,
    deleted_tasks,
    predictions,
    served_tasks,
    tasks,
)
from ehsaas.store.tables.queue import changed_overlaps
from ehsaas.studio.messages import Change
from ehsaas.studio.records import Annotation, Task

# An annotation that is new to us, and was saved this long after it was made, has lost its first answer.
SURELY_EDITED_SECONDS = 60
# SQLite and PostgreSQL spell it alike. A task that was ever served with a suggestion stays so.
_SERVED = text(
    "INSERT INTO served_tasks (project, task, suggested) VALUES (:project, :task, :suggested) "
    "ON CONFLICT (project, task) DO UPDATE SET suggested = excluded.suggested "
    "WHERE NOT served_tasks.suggested"
)


def replace_tasks(
    db: Engine, project: str, changed: Sequence[Task], head: Collection[int] | None = None
) -> None:
    """Take these tasks, with all their annotations, as Label Studio now has them.

    Give `head` where any new annotation was made while those tasks led the queue.
    """
    for chunk in chunks(changed, ROWS_PER_WRITE):
        with db.begin() as connection:
            _write(connection, project, chunk, head)


def remove_tasks(db: Engine, project: str, ids: Sequence[int]) -> None:
    for chunk in chunks(ids, ROWS_PER_WRITE):
        with db.begin() as connection:
            delete_rows(connection, tasks, project, tasks.c.id.in_(chunk))
            # On SQLite, an import can give a deleted task's id to a new one.
            for table in annotations, predictions, served_tasks, changed_overlaps:
                delete_rows(connection, table, project, table.c.task.in_(chunk))


def take_change(db: Engine, project: str, change: Change) -> None:
    """Take a webhook at its word. The result is the same if webhooks are repeated or reordered."""
    with db.begin() as connection:
        add_rows(connection, deleted_tasks, project, [{"id": each} for each in change.deleted_tasks])
        add_rows(
            connection, deleted_annotations, project, [{"id": each} for each in change.deleted_annotations]
        )
    for chunk in chunks(change.tasks, ROWS_PER_WRITE):
        with db.begin() as connection:
            _write(connection, project, chunk, keep_others=True)
    named = {task.id for task in change.tasks} | set(change.deleted_tasks)
    remove_tasks(db, project, [row.id for row in rows_of(db, deleted_tasks, project) if row.id in named])
    gone = deleted_annotations.select().with_only_columns(deleted_annotations.c.id).filter_by(project=project)
    with db.begin() as connection:
        delete_rows(connection, annotations, project, annotations.c.id.in_(gone))


def note_served(db: Engine, project: str, task: int, *, suggested: bool) -> None:
    with db.begin() as connection:
        connection.execute(_SERVED, {"project": project, "task": task, "suggested": suggested})


def _write(
    connection: Connection,
    project: str,
    chunk: Sequence[Task],
    head: Collection[int] | None = None,
    *,
    keep_others: bool = False,
) -> None:
    """With `keep_others`, an annotation gives way only to a newer state of itself."""
    ids = [task.id for task in chunk]
    delete_rows(connection, tasks, project, tasks.c.id.in_(ids))
    fields = "id", "text", "data", "done", "context", "overlap"
    rows = [{name: getattr(task, name) for name in fields} | {"live": task.live or None} for task in chunk]
    add_rows(connection, tasks, project, rows)

    if not keep_others:  # a webhook carries no predictions
        delete_rows(connection, predictions, project, predictions.c.task.in_(ids))
        rows = [{"task": task.id, **each._asdict()} for task in chunk for each in task.predictions]
        add_rows(connection, predictions, project, rows)

    removal = delete(annotations).where(annotations.c.project == project, annotations.c.task.in_(ids))
    before = {row.id: row for row in connection.execute(removal.returning(annotations))}
    rows = [_row(each, before.get(each.id), head) for task in chunk for each in task.annotations]
    if keep_others:
        # Of two rows with one key, the first is kept.
        rows = sorted([*rows, *(row._asdict() for row in before.values())], key=lambda row: -row["updated"])
    add_rows(connection, annotations, project, rows)


def _row(annotation: Annotation, before: Row[Any] | None, head: Collection[int] | None) -> dict[str, Any]:
    row = annotation._asdict()
    row["entries"] = json.dumps(annotation.entries, sort_keys=True)
    row["shown"] = None if annotation.shown is None else json.dumps(annotation.shown)
    if before is None or before.created != annotation.created:  # an import can reuse a deleted id
        no_first_answer = annotation.ruling or annotation.updated - annotation.created > SURELY_EDITED_SECONDS
        row["first"] = "{}" if no_first_answer else None
        row["editor"] = annotation.editor if no_first_answer and not annotation.ruling else None
        row["ranked"] = None if head is None else annotation.task in head
    elif before.updated == annotation.updated:
        # Its author cannot have answered "none of these" to a question that has been added since.
        asked = json.loads(before.entries)
        kept = {name: entry for name, entry in annotation.entries.items() if entry or name in asked}
        row |= {"entries": json.dumps(kept, sort_keys=True), "first": before.first, "ranked": before.ranked}
        row["editor"] = before.editor
    else:
        changed = before.entries if before.entries != row["entries"] else None
        row |= {"first": before.first or changed, "ranked": before.ranked}
        row["editor"] = annotation.editor if changed else before.editor
    del row["choices"]
    return row
