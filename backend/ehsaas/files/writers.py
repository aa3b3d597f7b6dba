"""Rows as CSV, JSON Lines, Parquet or XLSX."""

import csv
import datetime
import io
import json
import math
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from ehsaas.chunks import streamed_chunks
from ehsaas.errors import EhsaasError
from ehsaas.files.cells import LONE_SURROGATE
from ehsaas.files.columns import TEXT_NAMES, known_as
from ehsaas.files.formulas import guard_throughout
from ehsaas.files.sheet_process import EXACT_DIGITS
from ehsaas.files.table import columns_of, quoted

Rows = Iterable[Mapping[str, Any]]  # read more than once, and never kept
PARQUET_GROUP = 20_000


def plain(value: Any) -> Any:
    """NumPy's values as Python's, and NaN as no value."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _json(value: Any) -> str:
    return json.dumps(
        value, ensure_ascii=False, default=lambda odd: plain(odd) if hasattr(odd, "tolist") else str(odd)
    )


def _text(value: Any) -> str:
    text = (
        "" if value is None else _json(value) if isinstance(value, bool | list | tuple | dict) else str(value)
    )
    return LONE_SURROGATE.sub("\ufffd", text).replace("\0", "\ufffd")


def _write_jsonl(path: Path, rows: Rows) -> None:
    # Escaping a lone surrogate with a backslash gives the JSON that it was read from.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for row in rows:
            # Some readers end a line at these three.
            line = (
                _json(row)
                .replace("\x85", "\\u0085")
                .replace("\u2028", "\\u2028")
                .replace("\u2029", "\\u2029")
            )
            file.write(line + "\n")


def _write_csv(path: Path, rows: Rows) -> int:
    columns = columns_of(rows)
    posts = known_as(columns, TEXT_NAMES)
    guarded = 0
    # Without the byte-order mark, Excel garbles Devanagari.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        for row in chain([dict(zip(columns, columns, strict=True))], rows):
            cells: list[Any] = []
            for name in columns:
                if (value := row.get(name)) is None or isinstance(value, float):
                    cells.append(value)
                    continue
                cell = _text(value)
                safe = guard_throughout(cell, is_post=name in posts)
                guarded += safe != cell
                cells.append(safe)
            writer.writerow(cells)
    return guarded


def _write_parquet(path: Path, rows: Rows) -> None:
    import pyarrow.parquet

    # One value of each kind in a column goes before every group of rows, so that all get the same type.
    kinds: dict[str, dict[Any, Any]] = {}
    for row in rows:
        for name, value in row.items():
            kinds.setdefault(name, {}).setdefault(_kind(value), value)

    def table(group: list[Mapping[str, Any]]) -> Any:
        columns = {name: [*kinds[name].values(), *(row.get(name) for row in group)] for name in kinds}
        return pyarrow.table(
            {_text(name): pyarrow.array(_of_one_type(it))[len(kinds[name]) :] for name, it in columns.items()}
        )

    with pyarrow.parquet.ParquetWriter(path, table([]).schema) as file:
        for group in streamed_chunks(rows, PARQUET_GROUP):
            file.write_table(table(group))


def _kind(value: Any) -> Any:
    """All that `_of_one_type` asks of a value."""
    if type(value) is int:
        return abs(value) < 2**53, abs(value) < 2**63
    return frozenset(map(type, value)) if type(value) is list else type(value)


def _of_one_type(values: list[Any]) -> list[Any]:
    """A Parquet column has one type. Text is the one that holds anything else exactly."""
    filled = [value for value in values if value is not None]
    types = set(map(type, filled))
    exact_below = 2**53 if float in types else 2**63
    numbers = types <= {int, float} and all(type(n) is float or abs(n) < exact_below for n in filled)
    if filled and (numbers or types == {bool}):
        return values
    if types == {list} and all(isinstance(item, str) for value in filled for item in value):
        return [value and list(map(_text, value)) for value in values]
    return [None if value is None else _text(value) for value in values]


def _write_xlsx(path: Path, rows: Rows) -> None:
    import xlsxwriter

    columns = columns_of(rows)
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        # A fixed date keeps the same rows giving the same bytes.
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        # With the Text format, a cell stays text even after someone edits it.
        as_text = book.add_format({"num_format": "@"})
        for number, row in enumerate(chain([dict(zip(columns, columns, strict=True))], rows)):
            for position, name in enumerate(columns):
                value = row.get(name)
                if value is None:
                    continue
                if type(value) in (int, float) and abs(value) < 10**EXACT_DIGITS:
                    failed = sheet.write_number(number, position, value)
                elif (text := _text(value)).startswith("<r>") and text.endswith("</r>"):
                    # XlsxWriter would copy such a string into the file as XML.
                    failed = sheet.write_rich_string(number, position, text[:1], text[1:2], text[2:], as_text)
                else:
                    failed = sheet.write_string(number, position, text, as_text)
                if failed:
                    raise EhsaasError(
                        f"Row {number + 1}, column {quoted(name)} is past Excel's limits (32,767 characters "
                        "in a cell, 1,048,576 rows). Write .csv or .jsonl."
                    )
    path.write_bytes(content.getvalue())


# Only CSV guards cells, and its writer returns how many.
WRITERS: dict[str, Callable[[Path, Rows], int | None]] = {
    ".csv": _write_csv,
    ".jsonl": _write_jsonl,
    ".parquet": _write_parquet,
    ".xlsx": _write_xlsx,
}
