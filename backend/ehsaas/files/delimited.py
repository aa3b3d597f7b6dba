"""CSV, TSV and one post per line."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from ehsaas.errors import EhsaasError
from ehsaas.files.header import HEADER_WITHIN, Row, find_header, to_table
from ehsaas.files.posts import ReadOptions
from ehsaas.files.table import Table

SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\0"
_SAMPLE_ROWS = 10 * HEADER_WITHIN

# The default is 128 kB; a long text should meet our own limit and its message.
csv.field_size_limit(2**31 - 1)


def read_delimited(content: str, options: ReadOptions, *, usual: str) -> Table:
    """`usual` is the separator that the file's name promises; it wins a tie."""
    separator = max(usual + SEPARATORS, key=lambda separator: _fit(content, separator, options))
    sample = _sample(content, separator)
    header = find_header(sample, options) if options.header else None
    cells = sample[header].cells if header is not None else []
    if len(cells) == 1:
        separator = _NO_SEPARATOR  # with one column, a comma is part of the post
    spaced = len(cells) > 1 and all(cell.startswith(" ") for cell in cells[1:])
    quoting = csv.QUOTE_NONE if separator == "\t" and _quotes_are_text(content) else csv.QUOTE_MINIMAL
    rows = list(_rows(content, separator, strict=True, skipinitialspace=spaced, quoting=quoting))
    return to_table(rows, options, "line")


def read_lines(content: str, options: ReadOptions) -> Table:
    """One post per line, unless the first line is the header of a table."""
    first = next((line for line in io.StringIO(content, newline=None) if line.strip()), "")
    for separator in SEPARATORS:
        cells = _sample(first, separator)
        names_only = cells and all(len(cell.split()) <= 2 for cell in cells[0].cells)
        is_header = options.header and names_only and find_header(cells, options) == 0
        if separator in first and (is_header or (separator == "\t" and options.text_column)):
            return read_delimited(content, options, usual=separator)
    lines = enumerate(io.StringIO(content, newline=None), 1)
    rows = [Row(number, [line.removesuffix("\n")]) for number, line in lines if line.strip()]
    notes = []
    if options.header and rows and rows[0].cells[0].strip().casefold() == "text":
        notes.append(f"Took 'text' for a header (line {rows.pop(0).number}); --no-header keeps it as a post.")
    return Table(
        ["text"], [{"text": row.cells[0]} for row in rows], [row.number for row in rows], "line", notes
    )


def _rows(content: str, separator: str, **dialect: Any) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(content, newline=""), delimiter=separator, **dialect)
    start = 1
    try:
        for cells in reader:
            yield Row(start, cells)
            start = reader.line_num + 1
    except csv.Error as error:
        raise EhsaasError(
            f"the row that starts on line {start} has a double quote that is not closed where its cell ends. "
            'Put quotes around the whole cell, and write each quote inside it twice ("").'
        ) from error


def _sample(content: str, separator: str) -> list[Row]:
    return list(islice((row for row in _rows(content, separator) if row.filled), _SAMPLE_ROWS))


def _fit(content: str, separator: str, options: ReadOptions) -> tuple[int, float]:
    """The right separator shows a header or, failing that, gives most rows one width."""
    rows = _sample(content, separator)
    header = find_header(rows, options) if options.header else None
    if header is not None:
        return len(rows[header].cells), 0
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    share = max(widths.values(), default=0) / max(len(rows), 1)
    return 0, share if share > 0.5 else 0


def _quotes_are_text(content: str) -> bool:
    """Scripts write TSV with no quoting, where a post's own quote would swallow the lines after it."""
    plain = [row for row in _rows(content, "\t", quoting=csv.QUOTE_NONE) if row.cells]
    if len({len(row.cells) for row in plain}) > 1:
        return False
    with suppress(EhsaasError):
        return sum(1 for row in _rows(content, "\t", strict=True) if row.cells) != len(plain)
    return True
