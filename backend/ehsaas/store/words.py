"""A project's own words, and the manager's decisions on them, which outlast the marks that led to them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from sqlalchemy import Engine

from ehsaas.store.database import add_rows, delete_rows, rows_of
from ehsaas.store.schedule import request_round
from ehsaas.store.tables.projects import words
from ehsaas.text import keys, keys_of_all

_BETWEEN_FORMS = ", "


class WordState(StrEnum):
    ADDED = "added"
    APPROVED = "approved"
    MARKED = "marked"
    PROPOSED = "proposed"
    HELD = "held"  # marked, but something speaks against it
    IGNORED = "ignored"  # no mark on it is usable, or it would change nothing
    REJECTED = "rejected"


@dataclass(frozen=True)
class ProjectWord:
    key: str
    forms: tuple[str, ...]  # its spellings, the commonest first
    label: str | None
    state: WordState
    weight: float = 1.0
    reason: str = ""

    @property
    def form(self) -> str:
        return self.forms[0]

    @property
    def counts(self) -> bool:
        return self.state in (WordState.ADDED, WordState.APPROVED, WordState.MARKED)


def key_of(form: str) -> str:
    """The same for a word's spellings, in either script."""
    return " ".join(keys(form))


def stored_decisions(db: Engine, project: str) -> list[ProjectWord]:
    """Oldest first, with the keys that they had then."""
    return [
        ProjectWord(
            row.key, tuple(row.form.split(_BETWEEN_FORMS)), row.label, WordState(row.state), row.weight
        )
        for row in sorted(rows_of(db, words, project), key=lambda row: row.decided)
    ]


def load_decisions(db: Engine, project: str) -> dict[str, ProjectWord]:
    """By key. Keys are worked out again, since they change with the spelling rules."""
    stored = stored_decisions(db, project)
    keyed = zip(map(" ".join, keys_of_all(word.form for word in stored)), stored, strict=True)
    return {key: replace(word, key=key) for key, word in keyed}


def save_decisions(db: Engine, project: str, decided: Sequence[ProjectWord]) -> None:
    """All or none. Each replaces any earlier decision on its word."""
    # All are written again, since the keys of earlier ones may have changed with the spelling rules.
    every = load_decisions(db, project) | {word.key: word for word in decided}
    rows = [
        {"form": _BETWEEN_FORMS.join(word.forms), "decided": time.time()}
        | {name: getattr(word, name) for name in ("key", "label", "weight", "state")}
        for word in every.values()
    ]
    with db.begin() as connection:
        delete_rows(connection, words, project)
        add_rows(connection, words, project, rows)
    request_round(db, project)
