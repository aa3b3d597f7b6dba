"""Opens a file by its extension."""

import codecs
from pathlib import Path

from ehsaas.errors import EhsaasError
from ehsaas.files.delimited import read_delimited, read_lines
from ehsaas.files.formulas import is_unguarded, unguard
from ehsaas.files.posts import ReadOptions
from ehsaas.files.records import read_json
from ehsaas.files.table import Table, quoted
from ehsaas.files.workbook import read_workbook

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SEPARATED = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
JSON = (".json", ".jsonl", ".ndjson")
LINES = (".txt", "")


def read_table(path: Path, options: ReadOptions) -> Table:
    suffix = path.suffix.lower()
    if suffix in WORKBOOKS:
        return read_workbook(path, options)
    if suffix not in (*SEPARATED, *JSON, *LINES):
        raise EhsaasError(
            f"cannot read {quoted(suffix)} files. Use .csv, .tsv, .xlsx, .json, .jsonl or .txt."
        )
    data = path.read_bytes()
    content = _decode(data, options.encoding)
    if suffix in JSON:
        return read_json(content, options.text_column)
    if suffix in LINES:
        return read_lines(content, options)
    table = read_delimited(content, options, usual=SEPARATED[suffix])
    if is_our_output(table) or (data.startswith(codecs.BOM_UTF8) and _is_all_guarded(table)):
        _remove_guards(table)
    return table


def is_our_output(table: Table) -> bool:
    return {"label", "source", "confidence"} <= set(table.columns)


def _decode(data: bytes, encoding: str) -> str:
    remedy = "Name its encoding with --encoding (such as utf-16 or cp1252), or save it as UTF-8."
    try:
        content = data.decode(encoding)
    except LookupError as error:
        raise EhsaasError(
            f"--encoding {quoted(encoding)} is not known. Try utf-8, utf-16 or cp1252."
        ) from error
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise EhsaasError(f"line {line} is not {encoding.removesuffix('-sig')} text. {remedy}") from error
    if "\0" in content:
        line = content.count("\n", 0, content.index("\0")) + 1
        raise EhsaasError(f"line {line} holds a NUL character. Remove it, or try --encoding utf-16.")
    return content.removeprefix("\ufeff")


def _is_all_guarded(table: Table) -> bool:
    return not any(is_unguarded(cell) for row in table.rows for cell in row.values())


def _remove_guards(table: Table) -> None:
    rows = [{unguard(name): unguard(cell) for name, cell in row.items()} for row in table.rows]
    if not is_our_output(table):
        changed = [index for index, row in enumerate(rows) if row != table.rows[index]]
        table.note(changed, "Removed the apostrophe that keeps a cell from running as a formula")
    table.columns, table.rows = [unguard(name) for name in table.columns], rows
