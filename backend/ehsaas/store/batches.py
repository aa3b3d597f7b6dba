"""Batches of machine labels as they are stored, each from its check to its undo."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, Engine, insert, update

from ehsaas.errors import EhsaasError, Remedy
from ehsaas.store.database import rows_of
from ehsaas.store.tables.batches import batches
from ehsaas.strategy.acceptance import Verdict, judge


class Method(StrEnum):
    TARGET = "target"  # guaranteed, for the whole data set
    BOUND = "bound"  # guaranteed, for the batch's own labels
    THRESHOLD = "threshold"  # by confidence alone


class BatchState(StrEnum):
    CHECKING = "checking"
    CHECKED = "checked"  # a target's check is over, and people go on until the target is met
    READY = "ready"  # the check is over, and the manager may apply
    FAILED = "failed"
    CANCELLED = "cancelled"
    APPLYING = "applying"
    APPLIED = "applied"
    UNDOING = "undoing"
    UNDONE = "undone"


OPEN = (BatchState.CHECKING, BatchState.CHECKED, BatchState.READY, BatchState.APPLYING)
WRITTEN = (BatchState.APPLYING, BatchState.APPLIED, BatchState.UNDOING)  # some may have the machine's label


@dataclass(frozen=True)
class Batch:
    project: str
    number: int
    method: Method
    threshold: float  # the lowest confidence that was let in
    version: str  # of the model whose labels these are
    labels: dict[str, list[str]]  # the project's at the time, by question
    candidates: int  # the checks included
    checks: int
    state: BatchState = BatchState.CHECKING
    bound: float | None = None  # these two only under `Method.BOUND`
    allowed_errors: int | None = None
    attempt: int | None = None  # these two only where there is a guarantee
    risk: float | None = None  # its part of the project's 5%
    multiple: list[str] = field(default_factory=list)  # the questions that allowed several labels
    answered: int = 0
    errors: int = 0
    error_limit: float | None = None  # the most that may be wrong, as a share of the labels to write
    written: int = 0  # an undo, an edit or a person's label does not lower it
    left_out: int = 0
    note: str = ""  # why it ended as it did
    started: float = field(default_factory=time.time)
    changed: float = field(default_factory=time.time)

    def verdict(self, to_write: int | None = None) -> Verdict | None:
        """None while checks are open, and where there is no guarantee."""
        if self.bound is None or self.risk is None or self.answered < self.checks:
            return None
        return judge(
            self.errors,
            checks=self.checks,
            candidates=self.candidates,
            bound=self.bound,
            alpha=self.risk,
            to_write=self.to_write if to_write is None else to_write,
        )

    @property
    def after_check(self) -> BatchState:
        """The state in which it waits to be applied."""
        return BatchState.CHECKED if self.method == Method.TARGET else BatchState.READY

    @property
    def to_write(self) -> int:
        return self.candidates - self.checks - self.left_out


def load_batches(db: Engine, project: str) -> list[Batch]:
    """Oldest first."""
    return [
        Batch(project, **{**row._asdict(), "method": Method(row.method), "state": BatchState(row.state)})
        for row in rows_of(db, batches, project)
    ]


def open_batch(db: Engine, project: str) -> Batch | None:
    return next((each for each in load_batches(db, project) if each.state in OPEN), None)


def add_batch(connection: Connection, new: Batch) -> None:
    connection.execute(insert(batches), vars(new))


def change_batch(connection: Connection, present: Batch, **values: Any) -> bool:
    """False, with nothing changed, if another process has moved the batch to another state."""
    same = (batches.c[name] == getattr(present, name) for name in ("project", "number", "state"))
    return bool(
        connection.execute(update(batches).where(*same).values(changed=time.time(), **values)).rowcount
    )


def save_batch(db: Engine, present: Batch, **values: Any) -> Batch:
    with db.begin() as connection:
        if not change_batch(connection, present, **values):
            raise EhsaasError(f"Batch {present.number} was changed meanwhile.", Remedy.SEE_BATCHES)
    return replace(present, **values)


def find_batch(batches: Sequence[Batch], number: int) -> Batch:
    if not 1 <= number <= len(batches):
        raise EhsaasError(f"There is no batch {number}: this project has had {len(batches)}.")
    return batches[number - 1]
