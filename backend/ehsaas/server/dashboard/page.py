"""What a page of the dashboard is made of."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ehsaas.errors import EhsaasError
from ehsaas.project.labels.records import Records

Facts = dict[str, Any]
Fields = Mapping[str, str]
CARRIED = ("csrf", "once", "confirmed")
INCOMPLETE = "The form was incomplete, so nothing was changed."


class Done(NamedTuple):
    text: str
    tone: str = "good"


class Download(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Confirmation:
    """What an action is about to do, for the manager to agree to."""

    question: str
    effects: Sequence[str]
    button: str
    fields: Fields = field(default_factory=dict)  # added to the form, to tie the action to what was shown


@dataclass(frozen=True)
class Workplace:
    folder: Path  # what a job writes here is offered as a download
    progress: Callable[[float], None]  # from 0 to 1


@dataclass(frozen=True)
class LongAction:
    """It runs as a job, in a process of its own. After a restart it runs again, and must then resume."""

    title: str
    work: Callable[[Records, Fields, Workplace], str]  # returns what it did, in words


@dataclass(frozen=True)
class Page:
    """Its template has the name under which `PAGES` lists it."""

    title: str
    facts: Callable[[Records, Fields], Facts]  # given the address's query
    by_question: bool = False
    # By the form's `action` field. Each returns the key of a message in `done`.
    actions: Mapping[str, Callable[[Records, Fields], str]] = field(default_factory=dict)
    long_actions: Mapping[str, LongAction] = field(default_factory=dict)
    confirmations: Mapping[str, Callable[[Records, Fields], Confirmation]] = field(default_factory=dict)
    done: Mapping[str, Done] = field(default_factory=dict)
    downloads: Mapping[str, Callable[[Records, Fields], Download]] = field(
        default_factory=dict
    )  # `?download=`


def whole_number(form: Fields, name: str) -> int:
    typed = form.get(name, "").strip()
    if not typed.isdecimal() or len(typed) > 18:
        raise EhsaasError(f"{typed!r} is not a whole number." if typed else INCOMPLETE)
    return int(typed)


def typed_share(form: Fields, name: str, *, example: int) -> float:
    """From a percentage."""
    try:
        return float(typed := form.get(name, "")) / 100
    except ValueError:
        raise EhsaasError(f"{typed!r} is not a percentage. Give a number, such as {example}.") from None


def typed_target(form: Fields) -> float:
    """The share of the data set that may be wrong."""
    with suppress(EhsaasError):
        if 0 < (error := round(typed_share(form, "target", example=10), 12)) < 1:
            return error
    typed = form.get("target", "")
    raise EhsaasError(f"Give the target as a percentage between 0 and 100, such as 10, not {typed!r}.")


def typed_fields(form: Fields) -> dict[str, str]:
    """Without those that every form carries."""
    return {name: form[name] for name in form if name not in CARRIED}
