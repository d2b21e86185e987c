import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from scoring.messages import BadInput
from tests.teams.rosters.building import CSV, TEAMS, cells, entries, phones, read, rows_with, saved, word, xlsx


def archive(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in parts.items():
            packed.writestr(name, text)
    return content.getvalue()


def ods(rows, repeat=1, hide_last=False):
    cell = '<table:table-cell office:value-type="string" table:number-columns-repeated="{}">'
    cell += "<text:p>{}</text:p></table:table-cell>"
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    body = "".join(row.format(repeat, "".join(cell.format(repeat, text) for text in texts)) for texts in rows)
    sheet = f'<table:table table:name="名单">{body}</table:table>'
    if hide_last:
        sheet = '<table:table-row table:visibility="filter" '.join(sheet.rsplit("<table:table-row ", 1))
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content {spaces}>{sheet}</office:document-content>",
        }
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"])
@pytest.mark.parametrize("separator", ",\t;|，")
def test_text_is_read_in_any_usual_encoding_and_with_any_usual_separator(encoding, separator):
    assert entries(read(CSV.replace(",", separator).replace("\n", "\r\n").encode(encoding))) == TEAMS


def test_western_and_traditional_windows_encodings_are_not_taken_for_gbk():
    assert entries(read("Player 1,Player 2\nJo Müller,René Roy".encode("cp1252"))) == [("", "Jo Müller", "René Roy")]
    assert entries(read("圖書館,張山,劉琪".encode("big5"))) == [("圖書館", "張山", "劉琪")]


def test_xlsx_xls_and_ods_give_the_same_teams():
    xls = Path(__file__).with_name("teams.xls").read_bytes()  # `CSV`, saved by LibreOffice: openpyxl writes no xls.
    assert entries(read(xlsx(CSV))) == entries(read(xls)) == entries(read(ods(cells(CSV)))) == TEAMS


def test_what_is_hidden_or_struck_out_is_set_aside_in_every_kind_of_file():
    header, first, *others = cells(CSV)
    gone = [["图书馆", "何九", "林石"], ["图书馆", "周七", "吴八"]]
    rows = [[*row, "陈实"] for row in (first, *gone, *others)]
    workbook = load_workbook(io.BytesIO(xlsx([[*header, "选手1"], *rows])))
    sheet = workbook.active
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["D"].hidden = True
    sheet["B4"].font = sheet["C4"].font = Font(strike=True)
    sheet["B2"] = CellRichText(TextBlock(InlineFont(strike=True), "赵柳"), "张山")
    page = "".join(f"<tr><td>{'<td>'.join(row)}" for row in cells(CSV))
    page += '<tr style="display: none"><td>图书馆<td>何九<td>林石<tr class=x><td>图书馆<td>周七<td>吴八'
    files = [
        saved(workbook),
        Path(__file__).with_name("marked.xls").read_bytes(),  # The same marks, written by xlwt.
        ods([*cells(CSV), gone[0]], hide_last=True),
        f"<style>.x {{text-decoration: line-through}}</style><table>{page}</table>".encode("gbk"),
    ]
    roster = read(dict(zip("abcd", files, strict=True)))
    assert ([entries(sheet) for sheet in roster.sheets], roster.obstacles) == ([TEAMS] * 4, [])
    assert [roster.sheets[0].rows[row] for row in (3, 4)] == ["hidden", "struck"]


def test_hidden_rows_are_asked_about_when_they_are_most_of_the_sheet_and_any_one_can_be_brought_back():
    workbook = load_workbook(io.BytesIO(xlsx(CSV)))
    workbook.active.row_dimensions[2].hidden = workbook.active.row_dimensions[3].hidden = True
    assert [question.rows for question in read(saved(workbook)).obstacles] == [(2, 3)]
    assert entries(read(saved(workbook), answers={"0.row.2": "entry"}, accept=True)) == [TEAMS[0], TEAMS[2]]


def test_a_word_form_gives_its_unit_and_two_lines_in_a_cell():
    roster = read(word("报名表", "单位（盖章）：财务处", "序号,队员\n1,张山¶李思\n2,王武¶刘琪", "领队：陈实"))
    assert (entries(roster), roster.problems) == ([("财务处", "张山", "李思"), ("财务处", "王武", "刘琪")], [])


def test_a_web_page_keeps_its_merged_cells():
    page = "<p>名单</p><table><tr><th>单位<th>队员<tr><td rowspan=2>数学学院<td>张山<br>李思远"
    page += "<tr><td>王武、欧阳流云</table>"
    assert (entries(read(page)), read(page).problems) == (TEAMS[:2], [])


def test_a_phone_stored_as_a_number_is_read_as_digits():
    assert phones(read(xlsx([["姓名", "手机"], ["张山", 19900000001.0]]), size=1)) == [("19900000001",)]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert rows_with(read('sep=;\n单位;选手1;选手2\n"数学\n学院";张山;李思\n\n财务处;刘琪;'), "error") == [4]
    assert rows_with(read(xlsx("\n\n,,选手1,选手2\n,,张山,李思\n,,刘琪")), "error") == [5]


def test_formatting_in_a_distant_cell_is_no_reason_to_refuse():
    workbook = load_workbook(io.BytesIO(xlsx(CSV)))
    workbook.active["XFD1048576"].font = Font(bold=True)
    assert entries(read(saved(workbook))) == TEAMS


def with_cell(place):
    workbook = load_workbook(io.BytesIO(xlsx(CSV)))
    workbook.active[place] = "x"
    return saved(workbook)


REFUSED = {
    "nothing": (lambda: b"", "empty"),
    "only separators": (lambda: b",,\n,,\n", "empty"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n\0", "not a spreadsheet"),
    "a stray zero byte": (lambda: CSV.replace("张", "\0").encode(), "not a spreadsheet"),
    "a web page": (lambda: b"<html><table>", "web page"),
    "a damaged Word document": (lambda: archive({"word/document.xml": ""}), "damaged"),
    "one bad file of several": (lambda: {"a.xlsx": xlsx(CSV), "b.xlsx": archive({"a": "a"})}, "b.xlsx: .*damaged"),
    "too many bytes together": (lambda: dict.fromkeys("ab", b"a" * 6 * 1024**2), "10 MB"),
    "too much unpacked together": (lambda: dict.fromkeys("ab", archive({"a": b" " * 51 * 1024**2})), "100 MB"),
    "too many rows together": (lambda: dict.fromkeys("ab", ods([["x"]] + [[]] * 10_000 + [["x"]])), "together"),
    "a web page of endless cells": (lambda: '<table><tr><td colspan="999999999">x', "200 columns"),
    "another archive": (lambda: archive({"a.txt": "a"}), "cannot be read"),
    "half a workbook": (lambda: xlsx(CSV)[:900], "damaged"),
    "an open quotation": (lambda: '选手1,选手2\n"张山,李思\n王武,刘琪\n', "Row 2"),
    "too many bytes": (lambda: b"a" * (10 * 1024**2 + 1), "10 MB"),
    "too much unpacked": (lambda: archive({"a": b" " * (100 * 1024**2 + 1)}), "100 MB"),
    "too many rows": (lambda: "选手1,选手2\n" + "张山,李思\n" * 20_000, "20000 rows"),
    "too many lines": (lambda: "张山\n" * 20_001, "20000 rows"),
    "too many columns": (lambda: "选手1,选手2" + ",x" * 199, "200 columns"),
    "the last cell of a sheet": (lambda: with_cell("XFD1048576"), "row 1048576"),
    "a cell one column too far": (lambda: with_cell("GS1"), "column 201"),
    "a small file of endless cells": (lambda: ods([["x"]], repeat=16_000), "200 columns"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_what_cannot_be_a_roster_is_refused_with_its_cause(kind):
    build, cause = REFUSED[kind]
    with pytest.raises(BadInput, match=cause):
        read(build())


PIECES = [
    "选手1",
    "姓名",
    "单位",
    "手机",
    "队号",
    "张山",
    "李",
    "1.",
    "19900000001",
    "注：",
    "#接龙",
    *',,,\n\n\t "()、-:',
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=40), st.integers(1, 4))
def test_any_text_gives_whole_teams_or_says_why_not(pieces, size):
    try:
        roster = read("".join(pieces), size)
    except BadInput:
        return
    assert roster.teams or roster.obstacles
    assert all(len(team.players) == size and all(player.name for player in team.players) for team in roster.teams)
