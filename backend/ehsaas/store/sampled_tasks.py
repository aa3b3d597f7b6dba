"""Tasks picked by lot for a measurement, with what the model said of each when it was picked."""

import json
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Engine, Text, bindparam, cast, select, update

from ehsaas.core import Choices, Prediction
from ehsaas.store.database import add_rows, choices_from, delete_rows
from ehsaas.store.scores import Scores
from ehsaas.store.tables.queue import sampled_tasks
from ehsaas.strategy.suggestion import Suggestion


class Purpose(StrEnum):
    AUDIT = "audit"  # how good is the model?
    CHECK = "check"  # may the machine label the rest?
    HIDDEN = "trial-hidden"  # do suggestions sway people?
    SHOWN = "trial-shown"
    PILOT = "pilot"  # do annotators read the labels alike?


@dataclass(frozen=True)
class FirstAnswer:
    """As we first read it, whatever has become of the annotation since."""

    annotation: int
    choices: Choices
    unsure: bool
    suggested: bool


@dataclass(frozen=True)
class SampledTask:
    task: int
    purpose: Purpose
    drawn: float
    version: str
    labels_known: int
    said: Suggestion
    answer: FirstAnswer | None = None

    @classmethod
    def of(cls, scores: Scores, place: int, purpose: Purpose) -> "SampledTask":
        task, said = int(scores.ids[place]), scores.suggestion(place)
        return cls(task, purpose, time.time(), scores.version, scores.labels_known, said)


class Samples(Mapping[int, SampledTask]):
    """By task, in the order of their draw. A trial samples most tasks, so each is parsed when asked for."""

    def __init__(self, rows: Iterable[Sequence[Any]]) -> None:
        self._rows = {row[0]: row for row in rows}
        self._purposes = {task: row[1] for task, row in self._rows.items()}
        self._parsed: dict[int, SampledTask] = {}

    def __getitem__(self, task: int) -> SampledTask:
        if task not in self._parsed:
            _, purpose, drawn, version, known, said, answer = self._rows[task]
            self._parsed[task] = SampledTask(
                task, Purpose(purpose), drawn, version, known, _suggestion(said), _answer(answer)
            )
        return self._parsed[task]

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def drawn_for(self, *purposes: Purpose) -> list[int]:
        wanted = set(map(str, purposes))
        return [task for task, purpose in self._purposes.items() if purpose in wanted]

    def unanswered(self) -> set[int]:
        return {task for task, row in self._rows.items() if row[-1] is None}


def load_samples(db: Engine, project: str) -> Samples:
    table = sampled_tasks.c
    draw = table["task", "purpose", "drawn", "version", "labels_known"]
    query = select(*draw, cast(table.said, Text), cast(table.answer, Text)).where(table.project == project)
    with db.connect() as connection:
        return Samples(sorted(connection.execute(query).all(), key=itemgetter(2, 0)))


# Built once, since an annotator waits for it.
_BLIND = select(sampled_tasks.c.task).where(
    sampled_tasks.c.project == bindparam("project"),
    sampled_tasks.c.task.between(bindparam("low"), bindparam("high")),
    sampled_tasks.c.purpose != Purpose.SHOWN,
)


def blind_tasks(db: Engine, project: str, low: int, high: int) -> set[int]:
    with db.connect() as connection:
        return set(connection.scalars(_BLIND, {"project": project, "low": low, "high": high}))


def save_samples(connection: Connection, project: str, new: Iterable[SampledTask]) -> None:
    """A task is sampled for one purpose, so these replace any earlier ones."""
    rows = [{**asdict(each), "said": asdict(each.said)["predictions"]} for each in new]
    forget_samples(connection, project, [row["task"] for row in rows])
    add_rows(connection, sampled_tasks, project, rows)


def save_first_answers(db: Engine, project: str, answers: Mapping[int, FirstAnswer]) -> None:
    if rows := [{"answered": task, "answer": vars(answer)} for task, answer in answers.items()]:
        same = sampled_tasks.c.project == project, sampled_tasks.c.task == bindparam("answered")
        with db.begin() as connection:
            connection.execute(update(sampled_tasks).where(*same), rows)


def forget_samples(connection: Connection, project: str, tasks: list[int]) -> None:
    if tasks:
        delete_rows(connection, sampled_tasks, project, sampled_tasks.c.task.in_(tasks))


def _suggestion(stored: str) -> Suggestion:
    said = json.loads(stored).items()
    return Suggestion({name: Prediction(**{**it, "labels": tuple(it["labels"])}) for name, it in said})


def _answer(stored: str | None) -> FirstAnswer | None:
    answer = stored and json.loads(stored)
    return FirstAnswer(**{**answer, "choices": choices_from(answer["choices"])}) if answer else None
