import datetime
import io

import pytest
import xlsxwriter

from ehsaas.errors import EhsaasError


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def test_cells_read_as_they_would_in_csv(read):
    rows = [["Week 3"], [], ["id", "Tweet", "label", "day"], [7, "डर", 1.0, datetime.date(2024, 2, 1)]]
    posts = read(workbook(posts=rows), "posts.xlsx")
    assert posts.rows == [{"id": "7", "Tweet": "डर", "label": "1", "day": "2024-02-01"}]


def test_a_long_id_is_exact_as_text_and_refused_as_a_number(read):
    def ids(value):
        return read(workbook(posts=[["id", "text"], [value, "dar"]]), "posts.xlsx").ids

    assert ids("1580000000000000001") == ["1580000000000000001"]
    assert ids(123456789012345) == ["123456789012345"]
    with pytest.raises(EhsaasError, match=r"row 2 .*rounded"):
        ids(1580000000000000001)


def test_the_sheet_with_posts_is_found_but_two_are_ambiguous(read):
    rows = [["text"], ["dar"]]
    posts = read(workbook(about=[["Collected in May"]], may=rows), "posts.xlsx")
    assert (posts.texts, posts.notes) == (["dar"], ("Read only the sheet 'may'.",))
    with pytest.raises(EhsaasError, match="'may', 'june'"):
        read(workbook(may=rows, june=rows), "posts.xlsx")


def test_a_damaged_workbook_gets_a_message(read):
    with pytest.raises(EhsaasError, match="does not open as a workbook"):
        read(workbook(posts=[["text"], ["dar"]])[:900], "posts.xlsx")
