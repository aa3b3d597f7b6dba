"""What a manager has pinned or held back."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Engine, delete, insert, select

from ehsaas.errors import EhsaasError
from ehsaas.service.store.mirror import Pool, load_data
from ehsaas.service.store.projects import Project
from ehsaas.service.store.schedule import request_round
from ehsaas.service.store.snapshot import Snapshot
from ehsaas.service.store.tables import rules
from ehsaas.text import keys

MAX_VALUE_CHARACTERS = 200


class Action(StrEnum):
    PIN = "pin"
    HOLD = "hold"


class Kind(StrEnum):
    TASK = "task"
    KEYWORD = "keyword"
    FIELD = "field"
    EMOTION = "emotion"


@dataclass(frozen=True)
class Rule:
    action: Action
    kind: Kind
    value: str
    field: str = ""
    id: int = 0

    def __str__(self) -> str:
        return f"{self.field or self.kind} {self.value}"


def load_rules(db: Engine, project: str) -> list[Rule]:
    with db.connect() as connection:
        rows = connection.execute(select(rules).where(rules.c.project == project).order_by(rules.c.id))
        return [Rule(Action(row.action), Kind(row.kind), row.value, row.field, row.id) for row in rows]


def add_rule(db: Engine, project: Project, action: Action, kind: Kind, value: str, field: str = "") -> Rule:
    """Adding a rule twice leaves one."""
    value, field = _checked(project, kind, value.strip()), field.strip() if kind == Kind.FIELD else ""
    if kind == Kind.FIELD and not field:
        raise EhsaasError("Name the data field as well as its value.")
    for rule in load_rules(db, project.name):
        if rule == Rule(action, kind, value, field, rule.id):
            return rule
    row = {"project": project.name, "action": action, "kind": kind, "value": value, "field": field}
    with db.begin() as connection:
        number = connection.execute(insert(rules).values(row).returning(rules.c.id)).scalar_one()
    request_round(db, project.name)
    return Rule(action, kind, value, field, number)


def remove_rule(db: Engine, project: Project, number: int) -> None:
    if number not in {rule.id for rule in load_rules(db, project.name)}:
        raise EhsaasError(f"Project {project.id} has no pin or hold with the number {number}.")
    with db.begin() as connection:
        connection.execute(delete(rules).where(rules.c.id == number))
    request_round(db, project.name)


def match_rules(
    db: Engine, project: str, pool: Pool, snapshot: Snapshot, wanted: Sequence[Rule]
) -> dict[Rule, NDArray[np.bool_]]:
    data = load_data(db, project) if any(rule.kind == Kind.FIELD for rule in wanted) else {}

    def matches(rule: Rule) -> NDArray[np.bool_]:
        match rule.kind:
            case Kind.TASK:
                return pool.among([int(rule.value)])
            case Kind.KEYWORD:
                phrase = _keyed(rule.value)
                return np.array([phrase in _keyed(text) for text in pool.texts], dtype=bool)
            case Kind.FIELD:
                return pool.among(task for task, fields in data.items() if _has_value(fields, rule))
            case Kind.EMOTION:
                predicted = np.array(snapshot.labels)[snapshot.probabilities.argmax(axis=1)]
                return pool.among(snapshot.ids[predicted == rule.value])

    return {rule: matches(rule) for rule in wanted}


def held_back(pool: Pool, matched: dict[Rule, NDArray[np.bool_]]) -> NDArray[np.bool_]:
    holds = [tasks for rule, tasks in matched.items() if rule.action == Action.HOLD]
    return np.logical_or.reduce([pool.among(()), *holds])


def _checked(project: Project, kind: Kind, value: str) -> str:
    if not 0 < len(value) <= MAX_VALUE_CHARACTERS:
        raise EhsaasError(f"Give a {kind} of 1 to {MAX_VALUE_CHARACTERS} characters.")
    if kind == Kind.TASK and not (value.isascii() and value.isdigit() and len(value) <= 18):
        raise EhsaasError(f"{value!r} is not a task id. Label Studio shows it in the ID column.")
    if kind == Kind.KEYWORD and not keys(value):
        raise EhsaasError(f"{value!r} has no word, hashtag or emoji to look for.")
    if kind == Kind.EMOTION:
        labels = {label.casefold(): label for label in project.config.labels}
        if value.casefold() not in labels:
            raise EhsaasError(f"{value!r} is not one of this project's labels: {', '.join(labels.values())}.")
        return labels[value.casefold()]
    return value


@lru_cache(maxsize=2**18)
def _keyed(text: str) -> str:
    return f" {' '.join(keys(text))} "


def _has_value(fields: object, rule: Rule) -> bool:
    value = fields.get(rule.field) if isinstance(fields, dict) else None
    return value is not None and str(value).strip().casefold() == rule.value.casefold()
