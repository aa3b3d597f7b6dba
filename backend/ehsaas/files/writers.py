"""Rows as CSV, JSON Lines or XLSX."""

import csv
import datetime
import io
import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import xlsxwriter

from ehsaas.errors import EhsaasError
from ehsaas.files.cells import LONE_SURROGATE
from ehsaas.files.columns import TEXT_NAMES, known_as
from ehsaas.files.formulas import guard
from ehsaas.files.table import columns_of, quoted
from ehsaas.files.workbook import EXACT_DIGITS

Rows = Sequence[Mapping[str, Any]]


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


def _write_csv(path: Path, rows: Rows) -> None:
    columns = columns_of(rows)
    posts = known_as(columns, TEXT_NAMES)
    # Without the byte-order mark, Excel garbles Devanagari.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(guard(_text(name)) for name in columns)
        writer.writerows([_csv_cell(row.get(name), name in posts) for name in columns] for row in rows)


def _csv_cell(value: Any, is_post: bool) -> str:
    return str(value) if isinstance(value, float) else guard(_text(value), is_post=is_post)


def _write_xlsx(path: Path, rows: Rows) -> None:
    columns = columns_of(rows)
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        # A fixed date keeps the same rows giving the same bytes.
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        # With the Text format, a cell stays text even after someone edits it.
        as_text = book.add_format({"num_format": "@"})
        for number, row in enumerate([dict(zip(columns, columns, strict=True)), *rows]):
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


WRITERS = {".csv": _write_csv, ".jsonl": _write_jsonl, ".xlsx": _write_xlsx}
