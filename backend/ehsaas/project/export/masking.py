"""Taking handles, links and annotators' addresses out of the posts and of every other column."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from typing import Any

from ehsaas.files.columns import fold_name
from ehsaas.files.table import columns_of, is_blank
from ehsaas.text.masking import HANDLE as HANDLE
from ehsaas.text.masking import LINK as LINK
from ehsaas.text.masking import mask_text as mask_text
from ehsaas.text.patterns import TOKEN

Row = dict[str, Any]

ANNOTATOR = "[annotator]"
_NAMES_A_PERSON = re.compile(
    r"(.*(user|screen|author|account|display|nick|full|profile)(name|id|idstr)|.*(handle|mention|replyto)s?"
    r"|(user|author|account|poster|postedby|sender|name|from|by|retweetof|retweetedfrom)s?)_*"
)
_NAME = re.compile(r"(?<![@\w])\w+")
_PIECE = re.compile(r"\w+")
_mask_cell = lru_cache(maxsize=1024)(mask_text)  # most columns repeat a few values


def without_addresses(value: Any, addresses: Collection[str]) -> Any:
    """Data that has been through an earlier export, or a work plan, can name the annotators."""
    if not addresses:
        return value
    pattern = re.compile("|".join(map(re.escape, sorted(addresses, key=len, reverse=True))), re.I)
    return _each_text(value, lambda text: pattern.sub(ANNOTATOR, text) if "@" in text else text)


def mask_values(value: Any) -> Any:
    return _each_text(value, mask_text)


def mask_fields(texts: Sequence[str], rows: Sequence[Row]) -> list[Row]:
    """The posts' other fields. A handle is masked there even without its @."""
    own = [_handles([text, row]) for text, row in zip(texts, rows, strict=True)]
    everyone = set().union(*own)
    lists = {name for name in columns_of(rows) if _lists_handles([row.get(name) for row in rows], everyone)}
    return [
        {name: _masked(name, cell, handles, whole=name in lists) for name, cell in row.items()}
        for row, handles in zip(rows, own, strict=True)
    ]


def _masked(name: str, value: Any, handles: set[str], *, whole: bool) -> Any:
    whole = whole or _names_a_person(name)
    if isinstance(value, dict):
        return {mask_text(key): _masked(key, inner, handles, whole=whole) for key, inner in value.items()}
    if isinstance(value, list):
        return [_masked(name, inner, handles, whole=whole) for inner in value]
    if whole and not is_blank(value) and not isinstance(value, bool):
        return HANDLE
    if not isinstance(value, str):
        return value
    return _NAME.sub(lambda found: HANDLE if found[0].casefold() in handles else found[0], _mask_cell(value))


@lru_cache(maxsize=1024)
def _names_a_person(column: str) -> bool:
    return bool(_NAMES_A_PERSON.fullmatch(fold_name(column).rpartition(".")[2]))


def _handles(value: Any) -> set[str]:
    found = (it for text in _texts(value) if "@" in text for it in TOKEN.finditer(text))
    names = {it[0][1:].replace(" ", "").casefold() for it in found if it.lastgroup == "mention"}
    return {name for name in names if not name.isdecimal()} - {"user", "http", "link"}


def _lists_handles(cells: Sequence[Any], known: set[str]) -> bool:
    """Whether a column's values are mostly names that some post mentions, whatever it is called."""
    values = {frozenset(_PIECE.findall(text.casefold())) for text in set(_texts(list(cells)))} - {frozenset()}
    # A column with one value, such as "twitter", is no list of people even if a post mentions @twitter.
    return len(values) > 1 and 2 * sum(names <= known for names in values) > len(values)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {_each_text(key, change): _each_text(inner, change) for key, inner in value.items()}
    if isinstance(value, list):
        return [_each_text(inner, change) for inner in value]
    return change(value) if isinstance(value, str) else value
