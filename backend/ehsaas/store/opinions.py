"""A project's opinions: those that we were given, and the predictions that Label Studio holds."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import JSON, Engine, Table, Text, cast, func, select, tuple_

from ehsaas.chunks import chunks
from ehsaas.core import Choice, Choices, Opinion, Post
from ehsaas.store.database import ROWS_PER_WRITE, add_rows, choices_from, delete_rows, rows_of
from ehsaas.store.mirror import Pool
from ehsaas.store.scores import checksum
from ehsaas.store.tables.mirror import predictions
from ehsaas.store.tables.opinions import opinions, own_labels
from ehsaas.studio.config import LabelConfig
from ehsaas.studio.results import nothing_ticked


def save_opinions(db: Engine, project: str, given: Sequence[Opinion], posts: Mapping[int, Post]) -> int:
    """Each replaces the source's earlier one on that task. Returns how many were new or different."""
    names = "task", "checksum", "source", "question"
    wanted = {(it.post, checksum(posts[it.post]), _storable(it.source), it.question): it for it in given}
    changed = 0
    for chunk in chunks(list(wanted), ROWS_PER_WRITE):
        before = rows_of(db, opinions, project, opinions.c.task.in_([key[0] for key in chunk]))
        had = {row[:4]: (tuple(row.labels), row.confidence) for row in before}
        new = [key for key in chunk if had.get(key) != (wanted[key].labels, wanted[key].confidence)]
        rows = [
            dict(zip(names, key, strict=True), labels=it.labels, confidence=it.confidence, heard=time.time())
            for key in new
            for it in [wanted[key]]
        ]
        with db.begin() as connection:
            if stale := [key for key in new if key in had]:
                delete_rows(connection, opinions, project, tuple_(*opinions.c[names]).in_(stale))
            add_rows(connection, opinions, project, rows)
        changed += len(new)
    return changed


def load_opinions(
    db: Engine, project: str, config: LabelConfig, pool: Pool
) -> Iterator[tuple[Opinion, float]]:
    """Those that fit today's posts and labels, each with when it came. A source can speak twice."""
    controls = {each.question.name: each for each in config.controls}

    # Every round reads them all, and few of them differ.
    @cache
    def predicted(entries: str) -> Choices:
        ticked = json.loads(entries)
        return config.choices_of({**nothing_ticked(config), **ticked}) if ticked.keys() & controls else {}

    @cache
    def choice_of(question: str, labels: str) -> Choice | None:
        return controls[question].choice_of(json.loads(labels)) if question in controls else None

    for task, _, source, entries, score, created in _unparsed(db, predictions, project):
        sure = score if score is not None and 0 <= score <= 1 else None
        for question, labels in predicted(entries).items() if task in pool.places else ():
            yield Opinion(task, question, source, labels, sure), created
    for task, about, source, question, stored, confidence, heard in _unparsed(db, opinions, project):
        place, choice = pool.places.get(task), choice_of(question, stored)
        if place is not None and choice is not None and checksum(pool.posts[place]) == about:
            yield Opinion(task, question, source, choice, confidence), heard


def _unparsed(db: Engine, table: Table, project: str) -> Sequence[Any]:
    columns = (cast(it, Text) if isinstance(it.type, JSON) else it for it in table.c if it.name != "project")
    with db.connect() as connection:
        return connection.execute(
            select(*columns).where(table.c.project == project).order_by(*table.primary_key)
        ).all()


def forget_source(db: Engine, project: str, source: str) -> None:
    with db.begin() as connection:
        delete_rows(connection, opinions, project, opinions.c.source == source)


def count_predictions(db: Engine, project: str) -> dict[str, int]:
    """By source."""
    query = (
        select(predictions.c.source, func.count()).filter_by(project=project).group_by(predictions.c.source)
    )
    with db.connect() as connection:
        return {row[0]: row[1] for row in connection.execute(query)}


def load_own_labels(db: Engine, project: str) -> dict[tuple[int, str], Choices]:
    """By task and model version."""
    return {(row.task, row.version): choices_from(row.choices) for row in rows_of(db, own_labels, project)}


def save_own_labels(db: Engine, project: str, version: str, said: Mapping[int, Choices]) -> None:
    rows = [{"task": task, "version": version, "choices": choices} for task, choices in said.items()]
    with db.begin() as connection:
        delete_rows(connection, own_labels, project, own_labels.c.task.in_(said))
        add_rows(connection, own_labels, project, rows)


def _storable(name: str) -> str:
    return name.encode(errors="replace").decode().replace("\0", " ")[:200]
