"""Dividing a project's posts by one of their own columns."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import Any

from ehsaas.errors import EhsaasError
from ehsaas.files.dates import is_number, read_dates
from ehsaas.files.table import columns_of, quoted
from ehsaas.project.labels.records import Records

EMPTY, NO_DATE, OTHERS = "(empty)", "(no date)", "(all others)"
MOST_VALUES, MOST_PERIODS = 50, 400
DATES_SHARE = 0.8  # of a column's filled cells, for it to be taken for dates unasked
_GLANCE = 200


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"  # named for its Monday
    MONTH = "month"


@dataclass(frozen=True)
class Grouping:
    column: str
    every: Period | None = None  # chosen by their span where the column holds dates
    day_first: bool | None = None


@dataclass(frozen=True)
class Groups:
    places: dict[str, list[int]]  # in the pool. A post with a list in the column is in several
    every: Period | None = None


def post_columns(records: Records) -> list[str]:
    """But for the post's own text."""
    data = _data(records)
    texts = zip(data[:_GLANCE], records.pool.texts, strict=False)
    own = [{name for name, cell in fields.items() if cell == text} for fields, text in texts]
    return [name for name in columns_of(data) if not all(name in each for each in own)]


def group_posts(records: Records, by: Grouping) -> Groups:
    data = _data(records)
    if by.column not in (names := columns_of(data)):
        raise EhsaasError(f"No post has the column {quoted(by.column)}. Their columns: {quoted(*names)}.")
    cells = [_values(fields.get(by.column)) for fields in data]
    filled = [value for values in cells for value in values]
    if by.every or _look_like_dates(filled[:: len(filled) // _GLANCE + 1]):
        return _by_period(cells, filled, by)
    places = defaultdict(list)
    for place, values in enumerate(cells):
        for value in values or [EMPTY]:
            places[value].append(place)
    largest = sorted(places, key=lambda value: (-len(places[value]), value))
    others = sorted({place for value in largest[MOST_VALUES:] for place in places[value]})
    return Groups(
        {value: places[value] for value in largest[:MOST_VALUES]} | ({OTHERS: others} if others else {})
    )


def _look_like_dates(values: Sequence[str]) -> bool:
    """A bare number is a date only when a period is asked for."""
    read = sum(_is_date(value) for value in values if not is_number(value))
    return bool(values) and read >= DATES_SHARE * len(values)


def _is_date(value: str) -> bool:
    try:
        return read_dates([value])[value] is not None
    except EhsaasError:  # it is one either way round
        return True


def _by_period(cells: Sequence[Sequence[str]], filled: Sequence[str], by: Grouping) -> Groups:
    days = read_dates(filled, day_first=by.day_first)
    read = [day for value in filled if (day := days[value])]
    if 2 * len(read) <= len(filled):
        example = next((f", such as {value[:40]!r}," for value in filled if not days[value]), "")
        raise EhsaasError(
            f"Most cells of {quoted(by.column)}{example} are not dates with a day, month and year."
        )
    span = (max(read) - min(read)).days
    every = by.every or (Period.DAY if span <= 14 else Period.WEEK if span <= 100 else Period.MONTH)
    places = defaultdict(list)
    for place, values in enumerate(cells):
        day = days[values[0]] if values else None
        places[_period_of(day, every) if day else NO_DATE].append(place)
    if len(places) > MOST_PERIODS:
        raise EhsaasError(
            f"The posts fall in {len(places):,} {every}s, and {MOST_PERIODS} can be shown. "
            "Choose a longer period."
        )
    return Groups({name: places[name] for name in sorted(places, key=lambda it: (it == NO_DATE, it))}, every)


def _period_of(day: date, every: Period) -> str:
    start = day - timedelta(days=day.weekday()) if every == Period.WEEK else day
    return start.isoformat()[:7] if every == Period.MONTH else start.isoformat()


def _data(records: Records) -> list[dict[str, Any]]:
    found = map(records.data.get, records.pool.ids.tolist())
    return [fields if isinstance(fields, dict) else {} for fields in found]


def _values(cell: Any) -> list[str]:
    texts = (str(each).strip() for each in (cell if isinstance(cell, list) else [cell]) if each is not None)
    return list(dict.fromkeys(filter(None, texts)))
