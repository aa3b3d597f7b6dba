"""Reading our copy of a project's tasks and annotations."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Engine, Text, cast, func, or_, select

from ehsaas.core import Post
from ehsaas.store.database import choices_from, rows_of
from ehsaas.store.tables.mirror import annotations, served_tasks, tasks
from ehsaas.store.tables.queue import sampled_tasks
from ehsaas.studio.config import LabelConfig
from ehsaas.studio.records import Annotation, LivePrediction


@dataclass(frozen=True)
class Pool:
    """The tasks that have a readable text, by rising id."""

    ids: NDArray[np.int64]
    texts: Sequence[str]
    contexts: Sequence[str]
    done: NDArray[np.bool_]  # it has all the answers that it needs
    overlaps: NDArray[np.int64]  # 0 for a task that is closed without them

    @cached_property
    def places(self) -> dict[int, int]:
        return {task: place for place, task in enumerate(self.ids.tolist())}

    @cached_property
    def posts(self) -> list[Post]:
        return list(map(Post, self.ids.tolist(), self.texts, self.contexts))

    def text(self, task: int) -> str:
        return self.texts[self.places[task]]

    def among(self, task_ids: Iterable[int]) -> NDArray[np.bool_]:
        return np.isin(self.ids, np.fromiter(task_ids, np.int64))


def load_pool(db: Engine, project: str) -> Pool:
    columns = tasks.c["id", "text", "context", "done", "overlap"]
    readable = select(*columns).where(tasks.c.project == project, tasks.c.text.is_not(None))
    with db.connect() as connection:
        rows = connection.execute(readable.order_by(tasks.c.id)).all()
    ids, texts, contexts, done, overlaps = zip(*rows, strict=True) if rows else [()] * len(columns)
    wanted = np.array(overlaps, np.int64)
    return Pool(np.array(ids, np.int64), texts, contexts, np.array(done, bool) & (wanted > 0), wanted)


def load_unreadable(db: Engine, project: str) -> dict[int, Any]:
    """The data of the tasks that are not in the pool."""
    return {row.id: row.data for row in rows_of(db, tasks, project, tasks.c.text.is_(None))}


def load_live(db: Engine, project: str) -> dict[int, list[LivePrediction]]:
    """For the tasks that have been served or sampled."""
    known = (
        tasks.c.id.in_(select(table.c.task).filter_by(project=project))
        for table in (served_tasks, sampled_tasks)
    )
    return {
        row.id: [
            LivePrediction(number, said and choices_from(said), *rest) for number, said, *rest in row.live
        ]
        for row in rows_of(db, tasks, project, tasks.c.live.is_not(None), or_(*known))
    }


def load_annotations(db: Engine, project: str, config: LabelConfig) -> list[Annotation]:
    """Oldest first, each read under this config."""

    parsed = cache(json.loads)
    choices = cache(lambda stored: None if stored is None else config.choices_of(parsed(stored)))
    marks = cache(lambda stored: tuple(json.loads(stored)))
    stored = [name for name in Annotation._fields if name != "choices"]
    query = select(*(cast(it, Text) if it.name == "cues" else it for it in annotations.c[tuple(stored)]))
    with db.connect() as connection:
        rows = sorted(
            connection.execute(query.where(annotations.c.project == project)).all(), key=itemgetter(0)
        )
    if not rows:
        return []
    # By column, since that leaves the loops to C.
    columns: dict[str, Iterable[Any]] = dict(zip(stored, zip(*rows, strict=True), strict=True))
    columns["choices"] = map(choices, columns["entries"])
    for name, read in {"entries": parsed, "first": choices, "shown": choices, "cues": marks}.items():
        columns[name] = map(read, columns[name])
    return list(map(Annotation._make, zip(*map(columns.__getitem__, Annotation._fields), strict=True)))


def load_served(db: Engine, project: str) -> dict[int, bool]:
    """The tasks that have been on someone's screen, and whether with a suggestion."""
    return {row.task: row.suggested for row in rows_of(db, served_tasks, project)}


def load_data(db: Engine, project: str) -> dict[int, Any]:
    """Each task's own fields, those without a readable text included."""
    with db.connect() as connection:
        query = select(tasks.c.id, tasks.c.data).filter_by(project=project).order_by(tasks.c.id)
        return dict(connection.execute(query).all())


def task_ids(db: Engine, project: str, low: int, high: int) -> list[int]:
    query = select(tasks.c.id).where(tasks.c.project == project, tasks.c.id.between(low, high))
    with db.connect() as connection:
        return list(connection.scalars(query.order_by(tasks.c.id)))


def count_annotations(db: Engine, project: str, low: int, high: int) -> int:
    """Skips aside, as Label Studio counts them."""
    ours = annotations.c.project == project, annotations.c.task.between(low, high), ~annotations.c.skipped
    with db.connect() as connection:
        return connection.execute(select(func.count()).where(*ours)).scalar_one()
