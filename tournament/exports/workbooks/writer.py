"""Writes worksheets as an xlsx file that is ready to print on A4."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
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

from tournament.exports.workbooks.layout import GAP, LANDSCAPE, TEXT_SIZE, Banner, Layout, groups_of, one_page_wide
from tournament.exports.workbooks.text import cell_text, tab_names
from tournament.exports.workbooks.worksheets import NOTHING, Look, Value, Worksheet

A4 = 9
UNSHOWN = ";".join([f'"{NOTHING}"'] * 3)
"""A number format, for positive, negative and zero."""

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
    top: Side = THIN
    bottom: Side = THIN
    unshown: bool = False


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
        self._layout = Layout(worksheet)
        self._groups = groups_of(worksheet)
        self._typeface = "宋体" if (get_language() or "").startswith("zh") else "Calibri"
        self._next_row = 1

    def write(self) -> None:
        layout = self._layout
        self._set_up(heading_rows=len(layout.above) + 2)
        self._append_banners(layout.above)
        self._headings()
        cells = self._drawing_cells() if self._worksheet.columns[0].looks else self._table_cells()
        for values, own, height in zip(layout.rows, cells, layout.heights, strict=True):
            self._append(values, own, height)
        self._append([], [], GAP)
        self._append_banners(layout.below)
        self._output.close()

    def _set_up(self, heading_rows: int) -> None:
        output, layout = self._output, self._layout
        for index, width in enumerate(layout.widths, start=1):
            dimension = output.column_dimensions[get_column_letter(index)]
            dimension.width, dimension.hidden = width or dimension.width, not width
        output.sheet_view.showGridLines = False
        output.freeze_panes = f"A{heading_rows + 1}"

        output.page_setup.paperSize = A4
        output.page_setup.orientation = "landscape" if layout.paper is LANDSCAPE else "portrait"
        output.page_margins = PageMargins(left=0.4, right=0.4, top=0.5, bottom=0.65, footer=0.3)
        output.oddFooter.center.text = _("Page %(page)s of %(pages)s") % {"page": "&P", "pages": "&N"}
        output.oddFooter.center.size = TEXT_SIZE
        output.print_title_rows = f"1:{heading_rows}"
        output.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        output.page_setup.fitToHeight = 1 if layout.fits_one_page else 0
        output.print_options.horizontalCentered = True
        for row in layout.page_breaks():
            output.row_breaks.append(Break(id=heading_rows + row))

    def _append_banners(self, banners: Sequence[Banner]) -> None:
        for banner in banners:
            self._merge(range(len(self._worksheet.columns)), rows=1)
            self._append([banner.text], [self._cell(CellStyle(banner.size, banner.bold, banner.align))], banner.height)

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
        for values, height in zip((upper, lower), self._layout.heading_heights, strict=True):
            self._append(values, cells, height)

    def _table_cells(self) -> Iterator[list[Cell]]:
        """Yield each row's styled cells. Lines set apart the runs of joined rows, and the last of the shaded rows."""
        worksheet, styles = self._worksheet, self._column_styles()
        partly_shown = [(index, column.unshown) for index, column in enumerate(worksheet.columns) if column.unshown]

        @cache
        def cells(shaded: bool, within_run: bool, within_section: bool, last: bool, *unshown: int) -> list[Cell]:
            top, bottom = THIN if within_run else FIRM if within_section else HEAVY, THICK if last else THIN
            fill = HIGHLIGHT_FILL if shaded else ""
            return [
                self._cell(style._replace(fill=fill, top=top, bottom=bottom, unshown=index in unshown))
                for index, style in enumerate(styles)
            ]

        last_shaded = 0 if worksheet.joined else max(worksheet.shaded, default=0)
        for row in range(1, len(self._layout.rows) + 1):
            yield cells(
                row in worksheet.shaded,
                not worksheet.joined or row in worksheet.joined,
                row in worksheet.in_section,
                row == last_shaded,
                *(index for index, rows in partly_shown if row in rows),
            )

    def _drawing_cells(self) -> Iterator[list[Cell]]:
        columns = self._worksheet.columns
        drawn = [{look: self._drawn_cell(look) for look in set(column.looks)} for column in columns]
        for looks in zip(*(column.looks for column in columns), strict=True):
            yield [own[look] for own, look in zip(drawn, looks, strict=True)]

    def _drawn_cell(self, look: Look) -> Cell:
        cell = self._cell(CellStyle(bold=Look.STRONG in look))
        vertical = "center" if Look.BOXED in look else "bottom"  # A caption stands on its box.
        cell.alignment = Alignment(horizontal="left", vertical=vertical, wrap_text=True, indent=1)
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
            left = FIRM if style.starts_group else THIN
            cell.border = Border(left=left, right=THIN, top=style.top, bottom=style.bottom)
        if style.unshown:
            cell.number_format = UNSHOWN
        return cell

    def _merge(self, columns: range, rows: int) -> None:
        """Merges cells from the next row down."""
        top = self._next_row
        merged = CellRange(min_col=columns.start + 1, max_col=columns.stop, min_row=top, max_row=top + rows - 1)
        # Adding to `merged_cells` itself compares the range with every other.
        self._output.merged_cells.ranges.add(merged)
