"""Writes pages as an xlsx file that is ready to print on A4."""

from collections.abc import Callable, Sequence
from io import BytesIO
from itertools import accumulate
from typing import Any, NamedTuple

import openpyxl
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties

from tournament.exports.workbooks.layout import PADDING, RUN_ON_SCALE, groups_of, lay_out
from tournament.exports.workbooks.pages import Page, Value
from tournament.exports.workbooks.text import cell_text, lines_needed, tab_names

A4 = 9
TEXT_SIZE = 11
TALLEST_ROW = 409

HEADING_FILL = "EDEDED"
HIGHLIGHT_FILL = "FFF6DD"
THIN = Side(style="thin", color="A6A6A6")
FIRM = Side(style="thin", color="000000")
THICK = Side(style="thick", color="A61C1C")


class Look(NamedTuple):
    size: int = TEXT_SIZE
    bold: bool = False
    align: str = "center"
    fill: str = ""
    boxed: bool = False
    starts_group: bool = False
    underlined: bool = False


def write_pages(pages: Sequence[Page], progress: Callable[[float], None]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    book.properties.title = cell_text(pages[0].title)
    book.properties.creator = "Touyou"
    sizes = [1 + len(page.columns) * len(page.columns[0].values) for page in pages]
    for page, tab, written in zip(pages, tab_names(page.tab for page in pages), accumulate(sizes), strict=True):
        _SheetWriter(book.create_sheet(tab), page).write()
        progress(written / sum(sizes))
    file = BytesIO()
    book.save(file)
    return file.getvalue()


class _SheetWriter:
    def __init__(self, sheet: Any, page: Page) -> None:
        self._sheet = sheet
        self._page = page
        self._layout = lay_out(page)
        self._groups = groups_of(page)
        self._typeface = "宋体" if (get_language() or "").startswith("zh") else "Calibri"
        self._next_row = 1

    def write(self) -> None:
        page = self._page
        banners = [(page.title, Look(18, bold=True)), (page.subtitle, Look(14, bold=True))]
        if page.details:
            banners.append((page.details, Look()))
        self._set_up(heading_rows=len(banners) + 2)
        for text, look in banners:
            self._banner(text, look, spacing=8)
        self._headings()
        self._body()
        self._append([], [], height=6)
        for note in page.notes:
            self._banner(note, Look(10, align="left"), spacing=1)
        self._banner(page.signature, Look(12, align="right"), spacing=28)
        self._sheet.close()

    def _set_up(self, heading_rows: int) -> None:
        sheet, layout = self._sheet, self._layout
        for index, width in enumerate(layout.widths, start=1):
            sheet.column_dimensions[get_column_letter(index)].width = width
        sheet.sheet_view.showGridLines = False
        frozen_columns = self._page.key_columns if layout.breaks else 0
        sheet.freeze_panes = f"{get_column_letter(frozen_columns + 1)}{heading_rows + 1}"

        sheet.page_setup.paperSize = A4
        sheet.page_setup.orientation = "landscape" if layout.landscape else "portrait"
        sheet.page_margins = PageMargins(left=0.4, right=0.4, top=0.5, bottom=0.65, footer=0.3)
        sheet.oddFooter.center.text = _("Page %(page)s of %(pages)s") % {"page": "&P", "pages": "&N"}
        sheet.print_title_rows = f"1:{heading_rows}"
        if layout.breaks:
            sheet.oddFooter.left.text = cell_text(self._page.subtitle).replace("&", "&&")
            sheet.page_setup.scale = RUN_ON_SCALE
            sheet.print_title_cols = f"A:{get_column_letter(frozen_columns)}"
            for column in layout.breaks:
                sheet.col_breaks.append(Break(id=column))
        else:
            sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
            sheet.page_setup.fitToHeight = 1 if layout.one_page else 0
            sheet.print_options.horizontalCentered = True

    def _banner(self, text: str, look: Look, spacing: int) -> None:
        widths, breaks = self._layout.widths, self._layout.breaks
        # Key columns are printed again on every page across, and would bring a stump of the text with them.
        span = range(self._page.key_columns, breaks[0]) if breaks else range(len(widths))
        room = (sum(widths[span.start : span.stop]) - PADDING) * TEXT_SIZE / look.size
        self._merge(span, rows=1)
        cells = [*(WriteOnlyCell(self._sheet) for _column in range(span.start)), self._cell(look)]
        self._append([*[None] * span.start, text], cells, _height(lines_needed(text, room), look.size, spacing))

    def _headings(self) -> None:
        """Two rows: a group's heading over those of its columns, and any other heading across both."""
        columns = self._page.columns
        upper: list[str | None] = [None] * len(columns)
        for group in self._groups:
            first = columns[group.start]
            upper[group.start] = first.group or first.heading
            self._merge(group, rows=1 if first.group else 2)
        lower = [column.heading if column.group else None for column in columns]
        cells = [self._cell(look._replace(bold=True, align="center", fill=HEADING_FILL)) for look in self._looks()]
        line = _height(1, TEXT_SIZE, 4)
        tall = self._row_height([None if column.group else column.heading for column in columns])
        self._append(upper, cells, line)
        self._append(lower, cells, max(self._row_height(lower), tall - line))

    def _body(self) -> None:
        columns, shaded_rows, looks = self._page.columns, self._page.shaded, self._looks()
        plain = [self._cell(look) for look in looks]
        shaded = [self._cell(look._replace(fill=HIGHLIGHT_FILL)) for look in looks]
        underlined = [self._cell(look._replace(fill=HIGHLIGHT_FILL, underlined=True)) for look in looks]
        last_shaded = max(shaded_rows, default=0)
        spans = [(index, column.span) for index, column in enumerate(columns) if column.span > 1]
        for number, values in enumerate(zip(*(column.values for column in columns), strict=True), start=1):
            for index, span in spans:
                if number % span == 1:
                    self._merge(range(index, index + 1), rows=span)
            cells = underlined if number == last_shaded else shaded if number in shaded_rows else plain
            self._append(values, cells, self._row_height(values))

    def _looks(self) -> list[Look]:
        columns = self._page.columns
        edges = {edge for group in self._groups if columns[group.start].group for edge in (group.start, group.stop)}
        return [
            Look(
                bold=column.strong, align="left" if column.prose else "center", boxed=True, starts_group=index in edges
            )
            for index, column in enumerate(columns)
        ]

    def _row_height(self, values: Sequence[Value]) -> float:
        sized = zip(values, self._layout.widths, strict=True)
        lines = (lines_needed(value, width - PADDING) for value, width in sized if isinstance(value, str))
        return _height(max(lines, default=1), TEXT_SIZE, 3)

    def _append(self, values: Sequence[Value], cells: Sequence[Cell], height: float) -> None:
        """Write the next row. Styling a cell is slow, so the same styled `cells` are filled again for each row."""
        for cell, value in zip(cells, values, strict=True):
            if value and isinstance(value, str):
                cell.value = cell_text(value)
                cell.data_type = "s"  # So that a name such as =A1 is no formula, and #N/A no error.
            else:
                cell.value = None if value == "" else value
        self._sheet.row_dimensions[self._next_row].height = height
        self._sheet.append(cells)
        self._next_row += 1

    def _cell(self, look: Look) -> Cell:
        cell = WriteOnlyCell(self._sheet)
        cell.font = Font(name=self._typeface, size=look.size, bold=look.bold)
        indent = int(look.boxed and look.align == "left")
        cell.alignment = Alignment(horizontal=look.align, vertical="center", wrap_text=True, indent=indent)
        if look.fill:
            cell.fill = PatternFill("solid", fgColor=look.fill)
        if look.boxed:
            left, bottom = FIRM if look.starts_group else THIN, THICK if look.underlined else THIN
            cell.border = Border(left=left, right=THIN, top=THIN, bottom=bottom)
        return cell

    def _merge(self, columns: range, rows: int) -> None:
        """Merges cells from the next row down."""
        top = self._next_row
        merged = CellRange(min_col=columns.start + 1, max_col=columns.stop, min_row=top, max_row=top + rows - 1)
        # Adding to `merged_cells` itself compares the range with every other.
        self._sheet.merged_cells.ranges.add(merged)


def _height(lines: int, size: int, spacing: int) -> float:
    return min(lines * size * 1.5 + spacing, TALLEST_ROW)
