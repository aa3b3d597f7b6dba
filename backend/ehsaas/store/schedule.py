"""Which projects are due a round.

A request only raises a counter, and a round records the count that it started from. So a burst
becomes one round, a request made mid-round gets another, and no crash can lose one.
"""

import time
from enum import IntEnum
from typing import Any

from sqlalchemy import Engine, func, select, update

from ehsaas.store.tables.projects import projects

LONGEST_RETRY_SECONDS = 10
# So many labels end a rest between rounds, well before the head of the queue can run out.
URGENT_BACKLOG = 12


class Depth(IntEnum):
    USUAL = 0  # read what changed
    REPAIR = 1  # also look for deleted tasks, and check the connection
    FULL = 2  # also re-read every task, and refit everything


def request_round(db: Engine, project: str, depth: Depth = Depth.USUAL, *, delay: float = 0) -> None:
    number = projects.c.requests + 1
    values: dict[str, Any] = {"requests": number}
    if depth >= Depth.REPAIR:
        values["repair_request"] = number
    if depth >= Depth.FULL:
        values["full_request"] = number
    if delay:
        values["not_before"] = time.time() + delay
    _update(db, project, values)


def due_projects(db: Engine, repair_seconds: float) -> list[str]:
    """Longest waiting first. Webhooks get lost, so a timer makes a project due as well."""
    now = time.time()
    stale = ~projects.c.gone & (projects.c.last_repair < now - repair_seconds)
    backlog = projects.c.requests - projects.c.handled
    urgent = (backlog >= URGENT_BACKLOG) & (projects.c.failures == 0)
    query = select(projects.c.name).where((projects.c.not_before <= now) | urgent, (backlog > 0) | stale)
    with db.connect() as connection:
        return list(connection.scalars(query.order_by(projects.c.not_before)))


def requests_made(db: Engine, project: str) -> int:
    with db.connect() as connection:
        return connection.execute(select(projects.c.requests).where(projects.c.name == project)).scalar_one()


def all_requests_made(db: Engine) -> int:
    with db.connect() as connection:
        return connection.execute(select(func.sum(projects.c.requests))).scalar_one()


def has_round_since(db: Engine, moment: float) -> bool:
    """Whether a round that was asked for has started, or come due, since then and is not over."""
    is_open = (projects.c.requests > projects.c.handled) & (projects.c.failures == 0)
    query = select(projects.c.name).where(is_open, projects.c.not_before.between(moment, time.time()))
    with db.connect() as connection:
        return connection.execute(query).first() is not None


def record_start(db: Engine, project: str) -> None:
    """To the back of the line, so that a round which kills its worker cannot starve other projects."""
    _update(db, project, {"not_before": time.time()})


def record_success(
    db: Engine, project: str, *, handled: int, started: float, depth: Depth, rest: float
) -> None:
    now = time.time()
    values = {"handled": handled, "failures": 0, "last_round": now, "duration": now - started}
    repaired = {"last_repair": now} if depth >= Depth.REPAIR else {}
    _update(db, project, {**values, **repaired, "not_before": now + rest})


def record_failure(db: Engine, project: str, *, failures: int, error: str) -> None:
    now = time.time()
    retry = now + min(failures, LONGEST_RETRY_SECONDS)
    _update(db, project, {"failures": failures, "error": error, "error_time": now, "not_before": retry})


def _update(db: Engine, project: str, values: dict[str, Any]) -> None:
    with db.begin() as connection:
        connection.execute(update(projects).where(projects.c.name == project).values(values))
