"""A large file as one table after another, so that it never has to fit in memory."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, tee
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ehsaas.errors import EhsaasError
from ehsaas.files import exports
from ehsaas.files.decoding import decode
from ehsaas.files.delimited import split_header
from ehsaas.files.formats import SEPARATED, read_table
from ehsaas.files.posts import ReadOptions
from ehsaas.files.table import Table

PIECE_BYTES = 512 * 1024
PIECE_ROWS = 4000  # of Parquet
_JSON_LINES = (".jsonl", ".ndjson")
_SAME_AS_BYTES = "latin-1"


class Piece(NamedTuple):
    table: Table
    done: float  # the share of the file, up to its end


def read_pieces(path: Path, options: ReadOptions) -> Iterator[Piece]:
    """CSV, TSV, JSON Lines and Parquet come in pieces. Any other file is one piece, as is a small one."""
    suffix, pieces = path.suffix.lower(), iter(list[Piece]())
    with TemporaryDirectory() as folder:
        # The usual reader opens each piece as a file, so a piece is read just as the whole would be.
        draft = Path(folder, f"piece{suffix}")
        if path.stat().st_size > 2 * PIECE_BYTES:
            if suffix == ".parquet":
                pieces = _of_parquet(path, draft, options)
            elif suffix in _JSON_LINES or (suffix in SEPARATED and options.header):
                pieces = _of_lines(path, draft, options)
        first = None
        # Reading it whole then names the fault, or copes with it: JSON over many lines, or UTF-16.
        with suppress(EhsaasError, ValueError, csv.Error):
            first = next(pieces, None)
        # An export of Label Studio's can have a post's answers in several rows.
        if first is None or exports.holds_tasks(first.table) or exports.holds_annotations(first.table):
            yield Piece(read_table(path, options), 1.0)
        else:
            yield first
            yield from pieces


def remark_of(note: str) -> str:
    """Without the places that it names."""
    return note.rpartition(" (")[0] or note


def _of_lines(path: Path, draft: Path, options: ReadOptions) -> Iterator[Piece]:
    def read(text: str) -> Table:
        draft.write_bytes(text.encode(_SAME_AS_BYTES))
        return read_table(draft, options)

    def read_on(text: str, skipped: int) -> Table:
        with suppress(EhsaasError):
            table = read("".join(head) + text)
            if set(map(remark_of, table.notes)) <= set(map(remark_of, told)):
                table.numbers = [number + skipped for number in table.numbers]
                table.notes = [f"{remark_of(note)} (further on)." for note in table.notes if note not in told]
                return table
        # An error or a new kind of note names lines, so this slower reading has them in their places.
        return read("".join(head) + "\r\n" * skipped + text)

    head, before, told = list[str](), 0, set[str]()
    for lines, done in _runs(path, options):
        if before:
            table = read_on("".join(lines), before - len(head))
            del table.rows[0], table.numbers[0]
        else:
            table = read("".join(lines))
            if table.unit != "line" or len(table.rows) < 2:
                return
            # With the first row too, each piece is seen to have the same separator and header.
            head = lines[: table.numbers[1] - 1]
        before += len(lines)
        told.update(table.notes)
        if table.rows:
            yield Piece(table, done)


def _runs(path: Path, options: ReadOptions) -> Iterator[tuple[list[str], float]]:
    """Runs of lines that end where a row does. The last is never short."""
    total, done, size, run = path.stat().st_size, 0, 0, []
    for row in _rows(path, options):
        run += row
        size += sum(map(len, row))
        if size >= PIECE_BYTES and total - done - size >= PIECE_BYTES:
            done += size
            yield run, done / total
            run, size = [], 0
    yield run, 1.0


def _rows(path: Path, options: ReadOptions) -> Iterator[list[str]]:
    with path.open(encoding=_SAME_AS_BYTES, newline="") as file:
        sample = file.read(PIECE_BYTES)
        if "\0" in sample:
            raise ValueError("a character takes two bytes or four")
        file.seek(0)
        if (usual := SEPARATED.get(path.suffix.lower())) is None:
            yield from ([line] for line in file)
            return
        separator, names = split_header(
            decode(sample.encode(_SAME_AS_BYTES), options.encoding)[0], options, usual
        )
        if not names:
            raise ValueError("the separator would have to be guessed for each piece")
        ahead, behind = tee(file)
        reader, taken = csv.reader(ahead, delimiter=separator, skipinitialspace=True), 0
        for _ in reader:
            yield list(islice(behind, reader.line_num - taken))
            taken = reader.line_num


def _of_parquet(path: Path, draft: Path, options: ReadOptions) -> Iterator[Piece]:
    import pyarrow
    import pyarrow.parquet

    before = 0
    try:
        with path.open("rb") as opened, pyarrow.parquet.ParquetFile(opened, buffer_size=PIECE_BYTES) as file:
            total = file.metadata.num_rows
            # Of equal size, so that the last is not a single row.
            size = total // max(total // PIECE_ROWS, 1) + 1
            for batch in file.iter_batches(batch_size=size, use_threads=False):
                pyarrow.parquet.write_table(pyarrow.table(batch), draft)
                table = read_table(draft, options)
                table.numbers = [number + before for number in table.numbers]
                before += len(batch)
                yield Piece(table, before / total)
    except pyarrow.ArrowException as error:
        raise EhsaasError(f"it is damaged after row {before:,} ({error}). Write it again.") from error
