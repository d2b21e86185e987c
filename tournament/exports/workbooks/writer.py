"""Writes worksheets as an xlsx file that is ready to print on A4."""

from collections.abc import Callable, Iterator, Sequence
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

from tournament.exports.workbooks.layout import INDENT, LANDSCAPE, PADDING, groups_of, lay_out, one_page_wide
from tournament.exports.workbooks.text import cell_text, lines_needed, tab_names, with_names_whole
from tournament.exports.workbooks.worksheets import Look, Value, Worksheet

A4 = 9
TEXT_SIZE = 11
"""Nothing is smaller, which the layout relies on."""
GAP = 6
TALLEST_ROW = 409

HEADING_FILL = "EDEDED"
HIGHLIGHT_FILL = "FFF6DD"
THIN = Side(style="thin", color="A6A6A6")
FIRM = Side(style="thin", color="000000")
HEAVY = Side(style="medium", color="000000")
THICK = Side(style="thick", color="A61C1C")


class CellStyle(NamedTuple):
    size: int = TEXT_SIZE
    bold: bool = False
    align: str = "center"
    fill: str = ""
    boxed: bool = False
    starts_group: bool = False
    underlined: bool = False
    overlined: bool = False


class _Banner(NamedTuple):
    """A line of text across all the columns."""

    text: str
    style: CellStyle
    height: float


def write_worksheets(worksheets: Sequence[Worksheet], progress: Callable[[float], None]) -> bytes:
    worksheets = [part for worksheet in worksheets for part in one_page_wide(worksheet)]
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
        self._rooms = [
            max(1, width - PADDING - INDENT * column.prose)
            for width, column in zip(self._layout.widths, worksheet.columns, strict=True)
        ]
        self._groups = groups_of(worksheet)
        self._typeface = "宋体" if (get_language() or "").startswith("zh") else "Calibri"
        self._next_row = 1

    def write(self) -> None:
        worksheet = self._worksheet
        above = [
            self._banner(worksheet.title, CellStyle(18, bold=True), spacing=8),
            self._banner(worksheet.subtitle, CellStyle(14, bold=True), spacing=8),
            *([self._banner(worksheet.details, CellStyle(), spacing=8)] if worksheet.details else []),
        ]
        below = [
            *(self._banner(note, CellStyle(align="left"), spacing=0) for note in worksheet.notes),
            self._banner(worksheet.signature, CellStyle(12, align="right"), spacing=28),
        ]
        rows = self._rows()
        heights = list(map(self._row_height, rows))
        head = sum(banner.height for banner in above) + sum(self._heading_heights())
        foot = GAP + sum(banner.height for banner in below)
        heading_rows = len(above) + 2
        self._set_up(heading_rows, one_page=self._layout.fits_one_page(head + sum(heights) + foot))
        for row in self._layout.page_breaks(head, heights, foot, worksheet.joined):
            self._output.row_breaks.append(Break(id=heading_rows + row))

        self._append_banners(above)
        self._headings()
        cells = self._drawing_cells() if worksheet.columns[0].looks else self._table_cells()
        for values, own, height in zip(rows, cells, heights, strict=True):
            self._append(values, own, height)
        self._append([], [], GAP)
        self._append_banners(below)
        self._output.close()

    def _set_up(self, heading_rows: int, *, one_page: bool) -> None:
        output, layout = self._output, self._layout
        for index, width in enumerate(layout.widths, start=1):
            output.column_dimensions[get_column_letter(index)].width = width
        output.sheet_view.showGridLines = False
        output.freeze_panes = f"A{heading_rows + 1}"

        output.page_setup.paperSize = A4
        output.page_setup.orientation = "landscape" if layout.paper is LANDSCAPE else "portrait"
        output.page_margins = PageMargins(left=0.4, right=0.4, top=0.5, bottom=0.65, footer=0.3)
        output.oddFooter.center.text = _("Page %(page)s of %(pages)s") % {"page": "&P", "pages": "&N"}
        output.oddFooter.center.size = TEXT_SIZE
        output.print_title_rows = f"1:{heading_rows}"
        output.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        output.page_setup.fitToHeight = 1 if one_page else 0
        output.print_options.horizontalCentered = True

    def _banner(self, text: str, style: CellStyle, spacing: int) -> _Banner:
        room = (sum(self._layout.widths) - PADDING) * TEXT_SIZE / style.size
        return _Banner(text, style, _height(lines_needed(text, room), style.size, spacing))

    def _append_banners(self, banners: Sequence[_Banner]) -> None:
        for text, style, height in banners:
            self._merge(range(len(self._rooms)), rows=1)
            self._append([text], [self._cell(style)], height)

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
        for values, height in zip((upper, lower), self._heading_heights(), strict=True):
            self._append(values, cells, height)

    def _heading_heights(self) -> tuple[float, float]:
        columns, line = self._worksheet.columns, _height(1, TEXT_SIZE, 4)
        alone = self._row_height([None if column.group else column.heading for column in columns])
        grouped = self._row_height([column.heading if column.group else None for column in columns])
        return line, max(grouped, alone - line)

    def _rows(self) -> list[tuple[Value, ...]]:
        columns = (
            [with_names_whole(value, room) if isinstance(value, str) else value for value in column.values]
            for column, room in zip(self._worksheet.columns, self._rooms, strict=True)
        )
        return list(zip(*columns, strict=True))

    def _table_cells(self) -> Iterator[list[Cell]]:
        """Yield each row's styled cells. Where rows are joined, a firm line sets each run of them apart."""
        worksheet, styles = self._worksheet, self._column_styles()
        plain = [self._cell(style) for style in styles]
        overlined = [self._cell(style._replace(overlined=True)) for style in styles]
        shaded = [self._cell(style._replace(fill=HIGHLIGHT_FILL)) for style in styles]
        underlined = [self._cell(style._replace(fill=HIGHLIGHT_FILL, underlined=True)) for style in styles]
        last_shaded = max(worksheet.shaded, default=0)
        for row in range(1, len(worksheet.columns[0].values) + 1):
            if row in worksheet.shaded:
                yield underlined if row == last_shaded else shaded
            else:
                yield overlined if worksheet.joined and row not in worksheet.joined else plain

    def _drawing_cells(self) -> Iterator[list[Cell]]:
        columns = self._worksheet.columns
        drawn = [{look: self._drawn_cell(look) for look in set(column.looks)} for column in columns]
        for looks in zip(*(column.looks for column in columns), strict=True):
            yield [own[look] for own, look in zip(drawn, looks, strict=True)]

    def _drawn_cell(self, look: Look) -> Cell:
        cell = self._cell(CellStyle(bold=Look.STRONG in look, align="left"))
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
        sized = zip(values, self._rooms, strict=True)
        lines = (lines_needed(value, room) for value, room in sized if isinstance(value, str))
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
            cell.border = Border(left=left, right=THIN, top=HEAVY if style.overlined else THIN, bottom=bottom)
        return cell

    def _merge(self, columns: range, rows: int) -> None:
        """Merges cells from the next row down."""
        top = self._next_row
        merged = CellRange(min_col=columns.start + 1, max_col=columns.stop, min_row=top, max_row=top + rows - 1)
        # Adding to `merged_cells` itself compares the range with every other.
        self._output.merged_cells.ranges.add(merged)


def _height(lines: int, size: int, spacing: int) -> float:
    return min(lines * size * 1.5 + spacing, TALLEST_ROW)
