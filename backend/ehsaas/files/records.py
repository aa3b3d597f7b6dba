"""JSON and JSON Lines. Values keep their types."""

import io
import json
from typing import Any

from ehsaas.errors import EhsaasError
from ehsaas.files.columns import TEXT_NAMES, known_as
from ehsaas.files.table import Table, columns_of, quoted

# Data frames write a missing value as NaN, which JSON does not have.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)


def read_json(content: str, text_column: str | None) -> Table:
    """A list of posts, an object around such a list, a data frame's columns, or one post after another."""
    documents = _documents(content)
    if len(documents) == 1 and (items := _list_in(documents[0][1], text_column)) is not None:
        return _table(list(enumerate(items, 1)), "item")
    return _table(documents, "line")


def _documents(content: str) -> list[tuple[int, Any]]:
    """Each top-level value, with the line that it starts on."""
    content = io.StringIO(content, newline=None).read()
    documents: list[tuple[int, Any]] = []
    line, counted, position = 1, 0, 0
    while True:
        while position < len(content) and content[position] in " \t\n\ufeff":
            position += 1
        if position == len(content):
            return documents
        line += content.count("\n", counted, position)
        counted = position
        try:
            value, position = _DECODER.raw_decode(content, position)
        except json.JSONDecodeError as error:
            start = f", in the value that starts on line {line}" if line != error.lineno else ""
            raise EhsaasError(
                f"line {error.lineno}, column {error.colno} is not valid JSON ({error.msg}){start}."
            ) from error
        except (RecursionError, ValueError) as error:
            raise EhsaasError(
                f"the JSON from line {line} on is nested too deeply or has a huge number."
            ) from error
        documents.append((line, value))


def _list_in(document: Any, text_column: str | None) -> list[Any] | None:
    if isinstance(document, list):
        return document
    if not isinstance(document, dict) or isinstance(document.get("data"), dict):
        return None
    texts = [
        document[key]
        for key in ([text_column] if text_column in document else known_as(list(document), TEXT_NAMES))
    ]
    if any(isinstance(text, str) for text in texts):
        return None
    if texts and (rows := _from_columns(document)):
        return rows
    lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
    of_objects = {key: value for key, value in lists.items() if isinstance(value[0], dict)}
    found = of_objects or lists
    if len(found) > 1:
        raise EhsaasError(
            f"the posts could be under any of {quoted(*found)}. Save one list, with an object per post."
        )
    return next(iter(found.values()), None)


def _from_columns(document: dict[str, Any]) -> list[dict[str, Any]] | None:
    """{"text": [...], "label": [...]}, or the same with each column an object keyed by row."""
    columns = {
        name: dict(enumerate(cells)) if isinstance(cells, list) else cells for name, cells in document.items()
    }
    first = next(iter(columns.values()))
    if not all(isinstance(cells, dict) and cells.keys() == first.keys() for cells in columns.values()):
        return None
    if any(isinstance(cell, dict) for cell in first.values()):
        return None
    return [{name: cells[key] for name, cells in columns.items()} for key in first]


def _table(items: list[tuple[int, Any]], unit: str) -> Table:
    rows = []
    for number, item in items:
        if not isinstance(item, dict | str):
            raise EhsaasError(
                f'{unit} {number} is {quoted(json.dumps(item))}, not a post such as {{"text": "…"}}.'
            )
        rows.append(item if isinstance(item, dict) else {"text": item})
    return Table(columns_of(rows), rows, [number for number, _ in items], unit)
