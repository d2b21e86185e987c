"""Fits a worksheet's columns to their contents and to A4 paper. Widths are in Excel's unit, the width of a digit."""

from dataclasses import dataclass
from itertools import groupby
from math import ceil

from tournament.exports.workbooks.text import width_of
from tournament.exports.workbooks.worksheets import Column, Worksheet

PADDING = 2
INDENT = 1
WIDEST_TEXT = 56
# A longer heading wraps rather than widen a column of small figures.
WIDEST_HEADING = 10.5

PORTRAIT = 98
LANDSCAPE = 146
# A worksheet is shrunk to one page across while that stays legible, and otherwise runs on over several.
WIDEST_SHRUNK = 240
MULTI_PAGE_SCALE = 60
MULTI_PAGE_WIDTH = 180
# Up to this many rows are shrunk to one page down, rather than leave the signature on a page of its own.
ROWS_ON_ONE_PAGE = 36


@dataclass(frozen=True)
class Layout:
    widths: list[float]
    landscape: bool
    one_page: bool
    breaks: list[int]
    """The columns after which a new page starts, counted from 1."""


def lay_out(worksheet: Worksheet) -> Layout:
    widths = [_fitted(column) for column in worksheet.columns]
    total = sum(widths)
    if total > WIDEST_SHRUNK:
        return Layout(widths, landscape=True, one_page=False, breaks=_breaks(worksheet, widths))
    landscape = total > PORTRAIT * 1.15
    stretch = max(1, (LANDSCAPE if landscape else PORTRAIT) / total)
    one_page = len(worksheet.columns[0].values) <= ROWS_ON_ONE_PAGE
    return Layout([width * stretch for width in widths], landscape, one_page, breaks=[])


def groups_of(worksheet: Worksheet) -> list[range]:
    """The indexes of the columns under each top heading. A column in no group stands alone."""
    runs = groupby(range(len(worksheet.columns)), key=lambda index: worksheet.columns[index].group or index)
    return [range(indexes[0], indexes[-1] + 1) for indexes in (list(run) for _group, run in runs)]


def _fitted(column: Column) -> float:
    lines = (line for value in set(column.values) if value is not None for line in str(value).split("\n"))
    unbreakable = (word for word in column.heading.split() if word.isascii())
    heading = min(width_of(column.heading), WIDEST_HEADING)
    widest = max([heading, *map(width_of, unbreakable), *map(width_of, lines)])
    return ceil(min(widest, WIDEST_TEXT)) + PADDING + INDENT * column.prose


def _breaks(worksheet: Worksheet, widths: list[float]) -> list[int]:
    """Return the columns after which a page ends. They fall between groups, so that no round is cut in two."""
    repeated = sum(widths[: worksheet.key_columns])
    breaks, used = [], 0.0
    for group in groups_of(worksheet):
        width = sum(widths[group.start : group.stop])
        if used + width > MULTI_PAGE_WIDTH and group.start > worksheet.key_columns:
            breaks.append(group.start)
            used = repeated
        used += width
    return breaks
