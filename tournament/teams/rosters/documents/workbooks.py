"""The cells of an xlsx, xls or ods workbook, and which of them are hidden or struck out."""

import io
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from tournament.teams.rosters.documents.sheet import Refused, Room, Sheet

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>\s*<(?:\w+:)?(?:v|is|f)\b')
_TRUE = ("1", "true")
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}%s"


def read_workbook(content: bytes, parts: list[str], room: Room) -> list[Sheet]:
    for rows, columns in xlsx_extents(content):
        if rows * columns > room.max_rows * room.max_columns:
            raise Refused("extent", rows, columns)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except PasswordError:
        raise Refused("locked") from None
    sheets = {}
    for index, about in enumerate(workbook.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = sheets[about.name] = Sheet(about.name, hidden=about.visible != SheetVisibleEnum.Visible)
        if not sheet.hidden:
            cells = workbook.get_sheet_by_index(index)
            last_row, last_column = cells.end or (-1, -1)
            room.check(last_row + 1, last_column + 1)
            sheet.rows = [list(map(as_text, row)) for row in cells.to_python(skip_empty_area=False)]
            room.take(sheet.rows)
            ranges = cells.merged_cell_ranges or ()
            sheet.merges = [(top + 1, left, bottom + 1, right) for (top, left), (bottom, right) in ranges]
    # calamine gives values only, so what is hidden or struck out is looked up apart.
    filled = {name: sheet for name, sheet in sheets.items() if sheet.rows}
    if not parts:
        mark_xls(content, filled)
    elif "xl/workbook.xml" in parts:
        mark_xlsx(zipfile.ZipFile(io.BytesIO(content)), filled)
    elif "content.xml" in parts:
        mark_ods(zipfile.ZipFile(io.BytesIO(content)), filled)
    return list(sheets.values())


def xlsx_extents(content: bytes) -> Iterator[tuple[int, int]]:
    """How far each worksheet's filled cells reach, found without laying them out. A declared dimension may lie."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                rows, letters = 0, {b"A"}
                for cell in _FILLED_CELL.finditer(archive.read(name)):
                    rows = max(rows, int(cell[2]))
                    letters.add(cell[1])
                yield rows, max(map(column_number, letters))


def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def as_text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def mark_xls(content: bytes, sheets: dict[str, Sheet]) -> None:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, on_demand=True, logfile=sys.stderr
    )
    for name, sheet in sheets.items():
        cells = book.sheet_by_name(name)
        sheet.hidden_rows = [row + 1 for row, about in cells.rowinfo_map.items() if about.hidden]
        sheet.hidden_columns = [column for column, about in cells.colinfo_map.items() if about.hidden]
        for row in range(min(cells.nrows, len(sheet.rows))):
            for column, cell in enumerate(cells.row(row)):
                text = str(cell.value)
                fonts = [
                    (0, book.xf_list[cell.xf_index].font_index),
                    *cells.rich_text_runlist_map.get((row, column), ()),
                ]
                ends = [start for start, _font in fonts[1:]] + [len(text)]
                runs = [
                    (text[at:end], book.font_list[font].struck_out) for (at, font), end in zip(fonts, ends, strict=True)
                ]
                if any(piece and struck for piece, struck in runs):
                    sheet.strike(row + 1, column, runs)


def mark_xlsx(archive: zipfile.ZipFile, sheets: dict[str, Sheet]) -> None:
    def part(name: str) -> ElementTree.Element:
        return ElementTree.fromstring(archive.read(name) if name in archive.namelist() else "<none/>")

    styles = part("xl/styles.xml")
    fonts = {str(index) for index, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if is_struck(font)}
    struck = {str(index) for index, xf in enumerate(styles.iterfind("{*}cellXfs/{*}xf")) if xf.get("fontId") in fonts}
    strings = list(part("xl/sharedStrings.xml"))
    paths = {link.get("Id"): link.get("Target", "") for link in part("xl/_rels/workbook.xml.rels")}
    for about in part("xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
        if sheet := sheets.get(about.get("name", "")):
            path = paths[next(value for key, value in about.items() if key.endswith("}id"))]
            xml = archive.read("xl/" + path.removeprefix("/").removeprefix("xl/"))
            if struck or b"hidden=" in xml or b"strike" in xml or any(len(string) > 1 for string in strings):
                mark_worksheet(xml, sheet, struck, strings)


def mark_worksheet(xml: bytes, sheet: Sheet, struck_styles: set[str], strings: list[ElementTree.Element]) -> None:
    row = 0
    for _event, element in ElementTree.iterparse(io.BytesIO(xml)):
        hidden = element.get("hidden") in _TRUE
        if element.tag.endswith("}col") and hidden:
            sheet.hidden_columns += range(
                int(element.get("min", 1)) - 1, min(int(element.get("max", 1)), len(sheet.rows[0]))
            )
        elif element.tag.endswith("}row"):
            row, column = int(element.get("r", row + 1)), -1
            sheet.hidden_rows += [row] * hidden
            for cell in element:
                letters = cell.get("r", "").rstrip("0123456789")
                column = column_number(letters.encode()) - 1 if letters else column + 1
                index, whole = cell.findtext("{*}v"), cell.get("s") in struck_styles
                pieces = (
                    strings[int(index)].findall("{*}r") if index and cell.get("t") == "s" else cell.findall("*/{*}r")
                )
                runs = [(run.findtext("{*}t", ""), is_struck(run.find("{*}rPr"), whole)) for run in pieces]
                if any(struck for _text, struck in runs) or (whole and not runs):
                    sheet.strike(row, column, runs)
            element.clear()


def is_struck(font: ElementTree.Element | None, inherited: bool = False) -> bool:
    return inherited if font is None else any(mark.get("val", "1") in _TRUE for mark in font.iterfind("{*}strike"))


def mark_ods(archive: zipfile.ZipFile, sheets: dict[str, Sheet]) -> None:
    def places(elements: Iterable[ElementTree.Element], kind: str, end: int) -> Iterator[tuple[int, Any]]:
        place = 0
        for element in elements:
            count = int(element.get(_OFFICE % ("table", f"number-{kind}-repeated"), 1))
            yield from ((index, element) for index in range(place, min(place + count, end)))
            place += count

    def is_hidden(element: ElementTree.Element) -> bool:
        return element.get(_OFFICE % ("table", "visibility"), "visible") != "visible"

    root = ElementTree.fromstring(archive.read("content.xml"))
    struck = {
        style.get(_OFFICE % ("style", "name"))
        for style in root.iterfind(".//{*}style")
        if any(font.get(_OFFICE % ("style", "text-line-through-style"), "none") != "none" for font in style)
    }
    for table in root.iterfind(".//{*}table"):
        if sheet := sheets.get(table.get(_OFFICE % ("table", "name"), "")):
            columns = places(table.iterfind(".//{*}table-column"), "columns", len(sheet.rows[0]))
            sheet.hidden_columns = [column for column, element in columns if is_hidden(element)]
            for row, cells in places(table.iterfind(".//{*}table-row"), "rows", len(sheet.rows)):
                sheet.hidden_rows += [row + 1] * is_hidden(cells)
                for column, cell in places(cells, "columns", len(sheet.rows[0])):
                    if cell.get(_OFFICE % ("table", "style-name")) in struck:
                        sheet.strike(row + 1, column)
