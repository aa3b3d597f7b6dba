"""What a manager has pinned or held back."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ehsaas.errors import EhsaasError
from ehsaas.files.table import columns_of, quoted
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.typed import label_meant
from ehsaas.project.queue.rare_labels import likeliest, predictions_with
from ehsaas.store.filters import Action, Filter, Kind, delete_filter, save_filters
from ehsaas.store.schedule import request_round
from ehsaas.strategy.word_index import is_keyword

MAX_VALUE_CHARACTERS = 200
MAX_FILTERS = 500
NEIGHBOURS = 20

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


_VALUE_NAMES = {
    Kind.TASK: "task id",
    Kind.KEYWORD: "keyword",
    Kind.EXACT: "keyword",
    Kind.FIELD: "data field's value",
    Kind.EMOTION: "emotion",
    Kind.MORE: "label",
    Kind.LIKE: "task id",
}


Matches = dict[Filter, NDArray[np.bool_]]


def add_filters(records: Records, wanted: Sequence[Filter]) -> list[Filter]:
    """All of them, or none if one is refused. Adding one twice leaves one."""
    checked = list(dict.fromkeys(_checked(records, each) for each in wanted))
    for each in checked:
        _require_a_match(records, each)
    known = {replace(each, id=0): each for each in records.filters}
    new = [each for each in checked if each not in known]
    if len(known) + len(new) > MAX_FILTERS:
        raise EhsaasError(f"A project can have {MAX_FILTERS} pins and holds. Remove some first.")
    known |= zip(new, save_filters(records.site.db, records.project.name, new), strict=True)
    request_round(records.site.db, records.project.name)
    return [known[each] for each in checked]


def would_match(records: Records, wanted: Filter) -> NDArray[np.bool_]:
    """For one that is yet to be added. It is refused as `add_filters` would refuse it."""
    _require_a_match(records, one := _checked(records, wanted))
    return match_filters(records, [one])[one]


def remove_filter(records: Records, number: int) -> Filter:
    found = next((each for each in records.filters if each.id == number), None)
    if found is None:
        raise EhsaasError(f"Project {records.project.id} has no pin or hold with the number {number}.")
    delete_filter(records.site.db, records.project.name, number)
    request_round(records.site.db, records.project.name)
    return found


def match_filters(records: Records, wanted: Sequence[Filter] | None = None) -> Matches:
    """The posts that each filter matches. Those on one task come first, so that no topic buries them."""
    wanted, pool = records.filters if wanted is None else wanted, records.pool
    by_value = {name: _tasks_by_value(records, name) for name in {it.field for it in wanted if it.field}}

    def matches(one: Filter) -> NDArray[np.bool_]:
        match one.kind:
            case Kind.TASK:
                return pool.among([int(one.value)])
            case Kind.KEYWORD:
                return records.index.find(one.value)
            case Kind.EXACT:
                return records.index.find(one.value, exact=True)
            case Kind.FIELD:
                return pool.among(by_value[one.field].get(one.value.casefold(), ()))
            case Kind.EMOTION:
                said = predictions_with(records, one.value)
                return said.chosen[:, said.question.labels.index(one.value)] if said else pool.among(())
            case Kind.MORE:
                free = records.untouched & (pool.overlaps > 0)
                return pool.among(pool.ids[likeliest(records, one.value, free)])
            case Kind.LIKE:
                place = pool.places.get(int(one.value))
                return pool.among(() if place is None else pool.ids[records.index.nearest(place, NEIGHBOURS)])

    return {each: matches(each) for each in sorted(wanted, key=lambda each: each.kind != Kind.TASK)}


def matched_by(records: Records, matches: Matches, *actions: Action) -> NDArray[np.bool_]:
    found = [tasks for each, tasks in matches.items() if each.action in actions]
    return np.logical_or.reduce([records.pool.among(()), *found])


def held_posts(records: Records, matches: Matches | None = None) -> NDArray[np.bool_]:
    """With any that are still closed in Label Studio."""
    if matches is None:
        matches = match_filters(records, [each for each in records.filters if each.action == Action.HOLD])
    return matched_by(records, matches, Action.HOLD) | (records.pool.overlaps == 0)


def _require_a_match(records: Records, one: Filter) -> None:
    """A keyword or a value may be meant for posts that are still to come. A task or a field is a slip."""
    if one.kind in (Kind.TASK, Kind.LIKE) and int(one.value) not in records.pool.places:
        known = (
            f" Its tasks go from {records.pool.ids[0]} to {records.pool.ids[-1]}."
            if len(records.pool.ids)
            else ""
        )
        raise EhsaasError(
            f"Nothing matches: this project has no task {one.value} with a readable post.{known}"
        )
    if one.kind == Kind.FIELD and one.field not in (names := field_names(records)):
        raise EhsaasError(
            f"Nothing matches: no post has the field {quoted(one.field)}. Their fields: {quoted(*names)}."
        )


def field_names(records: Records) -> list[str]:
    return columns_of(it for it in records.data.values() if isinstance(it, dict))


def _checked(records: Records, one: Filter) -> Filter:
    if one.action == Action.HOLD and one.kind in (Kind.MORE, Kind.LIKE):
        raise EhsaasError("More of a label, or more like a post, can be pinned but not held back.")
    field = _trimmed(one.field, "data field's name") if one.kind == Kind.FIELD else ""
    value = _standard(records, one.kind, _trimmed(one.value, _VALUE_NAMES[one.kind]))
    return Filter(one.action, one.kind, value, field)


def _trimmed(text: str, name: str) -> str:
    if not 0 < len(text.strip()) <= MAX_VALUE_CHARACTERS:
        raise EhsaasError(f"Give the {name}, in 1 to {MAX_VALUE_CHARACTERS} characters.")
    if _UNSTORABLE.search(text):
        raise EhsaasError(f"The {name} holds bytes that are not text.")
    return text.strip()


def _standard(records: Records, kind: Kind, value: str) -> str:
    if kind in (Kind.TASK, Kind.LIKE):
        if not re.fullmatch("#?[0-9]{1,18}", value):
            raise EhsaasError(f"{value!r} is not a task id. Label Studio shows it in the ID column.")
        return str(int(value.removeprefix("#")))
    if kind in (Kind.KEYWORD, Kind.EXACT) and not is_keyword(value):
        raise EhsaasError(f"{value!r} has no word, number, hashtag or emoji to look for.")
    if kind in (Kind.EMOTION, Kind.MORE):
        return label_meant(value, [label for question in records.questions for label in question.labels])
    return value


def _tasks_by_value(records: Records, field: str) -> dict[str, list[int]]:
    found = defaultdict(list)
    for task, fields in records.data.items():
        value = fields.get(field) if isinstance(fields, dict) else None
        for each in value if isinstance(value, list) else [value]:
            if each is not None:
                found[str(each).strip().casefold()].append(task)
    return found
