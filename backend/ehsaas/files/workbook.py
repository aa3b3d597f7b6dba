"""Excel and OpenDocument workbooks."""

import datetime
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ehsaas.errors import EhsaasError
from ehsaas.files.header import Row, find_header, to_table
from ehsaas.files.posts import ReadOptions
from ehsaas.files.table import Table, quoted

EXACT_DIGITS = 15  # a spreadsheet rounds longer numbers


def read_workbook(path: Path, options: ReadOptions) -> Table:
    """The one visible sheet that holds posts."""
    sheets = _sheets(path)
    with_header = [name for name, rows in sheets.items() if find_header(rows, options) is not None]
    names = with_header if options.header and with_header else list(sheets)
    if len(names) > 1:
        raise EhsaasError(
            f"the posts could be on any of the sheets {quoted(*names)}. "
            "Hide the other sheets, or save the right one as a file of its own."
        )
    table = to_table(sheets[names[0]] if names else [], options, "row")
    if len(sheets) > 1:
        table.notes.append(f"Read only the sheet {quoted(names[0])}.")
    return table


def _sheets(path: Path) -> dict[str, list[Row]]:
    sheets = {}
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                grid = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
                rows = (Row(number, list(map(_as_text, cells))) for number, cells in enumerate(grid, 1))
                sheets[sheet.name] = [row for row in rows if row.filled]
    except CalamineError as error:
        raise EhsaasError(
            f"it does not open as a workbook ({error}). Save it again as .xlsx, with no password."
        ) from error
    return {name: rows for name, rows in sheets.items() if rows}


def _as_text(value: object) -> str:
    """A cell as it would stand in the same sheet saved as CSV."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # The exponent shows that digits are lost, so a rounded id is refused later.
        return f"{value:.{EXACT_DIGITS}G}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(sep=" ")
    return str(value)
