"""A project's word, and where it stands."""

from dataclasses import dataclass
from enum import StrEnum


class State(StrEnum):
    ADDED = "added"
    APPROVED = "approved"
    MARKED = "marked"
    PROPOSED = "proposed"
    HELD = "held"  # marked, but something speaks against it
    IGNORED = "ignored"  # no mark on it is usable, or it would change nothing
    REJECTED = "rejected"


@dataclass(frozen=True)
class Word:
    key: str
    forms: tuple[str, ...]  # its spellings, the commonest first
    label: str | None
    state: State
    weight: float = 1.0
    reason: str = ""

    @property
    def form(self) -> str:
        return self.forms[0]

    @property
    def counts(self) -> bool:
        return self.state in (State.ADDED, State.APPROVED, State.MARKED)
