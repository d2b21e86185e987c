"""Writes worksheets as an xlsx file that is ready to print on A4."""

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

from tournament.exports.workbooks.layout import MULTI_PAGE_SCALE, PADDING, groups_of, lay_out
from tournament.exports.workbooks.text import cell_text, lines_needed, tab_names
from tournament.exports.workbooks.worksheets import Look, Value, Worksheet

A4 = 9
TEXT_SIZE = 11
TALLEST_ROW = 409

HEADING_FILL = "EDEDED"
HIGHLIGHT_FILL = "FFF6DD"
THIN = Side(style="thin", color="A6A6A6")
FIRM = Side(style="thin", color="000000")
THICK = Side(style="thick", color="A61C1C")


class CellStyle(NamedTuple):
    size: int = TEXT_SIZE
    bold: bool = False
    align: str = "center"
    fill: str = ""
    boxed: bool = False
    starts_group: bool = False
    underlined: bool = False


def write_worksheets(worksheets: Sequence[Worksheet], progress: Callable[[float], None]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    book.properties.title = cell_text(worksheets[0].title)
    book.properties.creator = "Touyou"
    sizes = [1 + len(worksheet.columns) * len(worksheet.columns[0].values) for worksheet in worksheets]
    for worksheet, tab, written in zip(
        worksheets, tab_names(worksheet.tab for worksheet in worksheets), accumulate(sizes), strict=True
    ):
        _WorksheetWriter(book.create_sheet(tab), worksheet).write()
        progress(written / sum(sizes))
    file = BytesIO()
    book.save(file)
    return file.getvalue()


class _WorksheetWriter:
    def __init__(self, output: Any, worksheet: Worksheet) -> None:
        self._output = output
        self._worksheet = worksheet
        self._layout = lay_out(worksheet)
        self._groups = groups_of(worksheet)
        self._typeface = "宋体" if (get_language() or "").startswith("zh") else "Calibri"
        self._next_row = 1

    def write(self) -> None:
        worksheet = self._worksheet
        banners = [(worksheet.title, CellStyle(18, bold=True)), (worksheet.subtitle, CellStyle(14, bold=True))]
        if worksheet.details:
            banners.append((worksheet.details, CellStyle()))
        self._set_up(heading_rows=len(banners) + 2)
        for text, style in banners:
            self._banner(text, style, spacing=8)
        self._headings()
        if worksheet.columns[0].looks:
            self._drawing()
        else:
            self._body()
        self._append([], [], height=6)
        for note in worksheet.notes:
            self._banner(note, CellStyle(10, align="left"), spacing=1)
        self._banner(worksheet.signature, CellStyle(12, align="right"), spacing=28)
        self._output.close()

    def _set_up(self, heading_rows: int) -> None:
        output, layout = self._output, self._layout
        for index, width in enumerate(layout.widths, start=1):
            output.column_dimensions[get_column_letter(index)].width = width
        output.sheet_view.showGridLines = False
        frozen_columns = self._worksheet.key_columns if layout.breaks else 0
        output.freeze_panes = f"{get_column_letter(frozen_columns + 1)}{heading_rows + 1}"

        output.page_setup.paperSize = A4
        output.page_setup.orientation = "landscape" if layout.landscape else "portrait"
        output.page_margins = PageMargins(left=0.4, right=0.4, top=0.5, bottom=0.65, footer=0.3)
        output.oddFooter.center.text = _("Page %(page)s of %(pages)s") % {"page": "&P", "pages": "&N"}
        output.print_title_rows = f"1:{heading_rows}"
        if layout.breaks:
            output.oddFooter.left.text = cell_text(self._worksheet.subtitle).replace("&", "&&")
            output.page_setup.scale = MULTI_PAGE_SCALE
            if frozen_columns:
                output.print_title_cols = f"A:{get_column_letter(frozen_columns)}"
            for column in layout.breaks:
                output.col_breaks.append(Break(id=column))
        else:
            output.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
            output.page_setup.fitToHeight = 1 if layout.one_page else 0
            output.print_options.horizontalCentered = True

    def _banner(self, text: str, style: CellStyle, spacing: int) -> None:
        widths, breaks = self._layout.widths, self._layout.breaks
        # Key columns are printed again on every page across, and would bring a stump of the text with them.
        span = range(self._worksheet.key_columns, breaks[0]) if breaks else range(len(widths))
        room = (sum(widths[span.start : span.stop]) - PADDING) * TEXT_SIZE / style.size
        self._merge(span, rows=1)
        cells = [*(WriteOnlyCell(self._output) for _column in range(span.start)), self._cell(style)]
        self._append([*[None] * span.start, text], cells, _height(lines_needed(text, room), style.size, spacing))

    def _headings(self) -> None:
        """Two rows: a group's heading over those of its columns, and any other heading across both."""
        columns = self._worksheet.columns
        upper: list[str | None] = [None] * len(columns)
        for group in self._groups:
            first = columns[group.start]
            upper[group.start] = first.group or first.heading
            self._merge(group, rows=1 if first.group else 2)
        lower = [column.heading if column.group else None for column in columns]
        cells = [
            self._cell(style._replace(bold=True, align="center", fill=HEADING_FILL)) for style in self._column_styles()
        ]
        line = _height(1, TEXT_SIZE, 4)
        tall = self._row_height([None if column.group else column.heading for column in columns])
        self._append(upper, cells, line)
        self._append(lower, cells, max(self._row_height(lower), tall - line))

    def _body(self) -> None:
        columns, shaded_rows, styles = self._worksheet.columns, self._worksheet.shaded, self._column_styles()
        plain = [self._cell(style) for style in styles]
        shaded = [self._cell(style._replace(fill=HIGHLIGHT_FILL)) for style in styles]
        underlined = [self._cell(style._replace(fill=HIGHLIGHT_FILL, underlined=True)) for style in styles]
        last_shaded = max(shaded_rows, default=0)
        for number, values in enumerate(zip(*(column.values for column in columns), strict=True), start=1):
            cells = underlined if number == last_shaded else shaded if number in shaded_rows else plain
            self._append(values, cells, self._row_height(values))

    def _drawing(self) -> None:
        columns = self._worksheet.columns
        drawn = [{look: self._drawn_cell(look) for look in set(column.looks)} for column in columns]
        for row, values in enumerate(zip(*(column.values for column in columns), strict=True)):
            cells = [own[column.looks[row]] for own, column in zip(drawn, columns, strict=True)]
            self._append(values, cells, self._row_height(values))

    def _drawn_cell(self, look: Look) -> Cell:
        cell = self._cell(CellStyle(9 if Look.SMALL in look else TEXT_SIZE, Look.STRONG in look, "left"))
        left, right, top, bottom = (FIRM if edge in look else Side() for edge in Look.BOXED)
        cell.border = Border(left=left, right=right, top=top, bottom=bottom)
        return cell

    def _column_styles(self) -> list[CellStyle]:
        columns = self._worksheet.columns
        edges = {edge for group in self._groups if columns[group.start].group for edge in (group.start, group.stop)}
        return [
            CellStyle(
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
        self._output.row_dimensions[self._next_row].height = height
        self._output.append(cells)
        self._next_row += 1

    def _cell(self, style: CellStyle) -> Cell:
        cell = WriteOnlyCell(self._output)
        cell.font = Font(name=self._typeface, size=style.size, bold=style.bold)
        indent = int(style.boxed and style.align == "left")
        cell.alignment = Alignment(horizontal=style.align, vertical="center", wrap_text=True, indent=indent)
        if style.fill:
            cell.fill = PatternFill("solid", fgColor=style.fill)
        if style.boxed:
            left, bottom = FIRM if style.starts_group else THIN, THICK if style.underlined else THIN
            cell.border = Border(left=left, right=THIN, top=THIN, bottom=bottom)
        return cell

    def _merge(self, columns: range, rows: int) -> None:
        """Merges cells from the next row down."""
        top = self._next_row
        merged = CellRange(min_col=columns.start + 1, max_col=columns.stop, min_row=top, max_row=top + rows - 1)
        # Adding to `merged_cells` itself compares the range with every other.
        self._output.merged_cells.ranges.add(merged)


def _height(lines: int, size: int, spacing: int) -> float:
    return min(lines * size * 1.5 + spacing, TALLEST_ROW)
