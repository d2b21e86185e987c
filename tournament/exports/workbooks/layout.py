"""Fits a worksheet to A4 paper, never at under 9 pt. Widths are in Excel's unit, the width of a digit."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

from tournament.exports.workbooks.text import width_of, words_in
from tournament.exports.workbooks.worksheets import Column, Worksheet

PADDING = 2
INDENT = 1
# Longer text always wraps, and text between the two widths wraps if the page needs it to.
WIDEST_TEXT = 56
NARROWEST_TEXT = 20
NARROWEST_IN_PORTRAIT = 30
# A longer heading wraps rather than widen a column of small figures.
WIDEST_HEADING = 10.5
BOLD = 1.1
# Type is 11 pt or more. This leaves a little over 9 pt, as programs differ in how wide they make a column.
SMALLEST_SCALE = 0.87
WIDTH_TO_SPARE = 1.04
# Excel refuses a worksheet with many more.
MOST_PAGE_BREAKS = 1000


@dataclass(frozen=True)
class Paper:
    """The room within the margins, with a little to spare."""

    width: int
    height: int
    """In points."""

    @property
    def widest(self) -> float:
        return self.width / SMALLEST_SCALE


PORTRAIT = Paper(98, 735)
LANDSCAPE = Paper(146, 495)


@dataclass(frozen=True)
class Layout:
    widths: list[float]
    paper: Paper

    def page_breaks(self, heading: float, rows: Sequence[float], foot: float, joined: Collection[int]) -> list[int]:
        """Given the heights, return the rows that end a page, counted from 1.

        The last row goes with the foot, so that the signature has no page to itself.
        """
        if not rows or self.fits_one_page(heading + sum(rows) + foot):
            return []
        room = self.paper.height * max(1, sum(self.widths) / (self.paper.width * WIDTH_TO_SPARE)) - heading
        starts = [row for row in range(len(rows)) if row + 1 not in joined]
        breaks, used = [], 0.0
        for start, stop in zip(starts, [*starts[1:], len(rows)], strict=True):
            height = sum(rows[start:stop])
            if stop == len(rows) and height + foot <= room:
                height += foot
            if used and used + height > room:
                breaks.append(start)
                used = 0
            used += height
        return breaks[:MOST_PAGE_BREAKS]

    def fits_one_page(self, height: float) -> bool:
        return height <= self.paper.height / SMALLEST_SCALE


def lay_out(worksheet: Worksheet) -> Layout:
    """Take portrait paper if little need wrap for it, or else landscape, wrapping as little as will do."""
    needs = list(map(_Need.of, worksheet.columns))
    paper = PORTRAIT if sum(need.width(NARROWEST_IN_PORTRAIT) for need in needs) <= PORTRAIT.widest else LANDSCAPE
    for limit in range(WIDEST_TEXT, NARROWEST_TEXT - 1, -1):
        widths = [need.width(limit) for need in needs]
        if sum(widths) <= paper.widest:
            break
    stretch = max(1, paper.width / sum(widths))
    return Layout([width * stretch for width in widths], paper)


def one_page_wide(worksheet: Worksheet) -> Iterator[Worksheet]:
    """Cut a worksheet that is too wide into several, each with its headings and key columns. No group is cut.

    The groups begin a worksheet of their own, which leaves the totals of standings together and at full size.
    """
    columns, keys = worksheet.columns, worksheet.key_columns
    widths = [_Need.of(column).width(NARROWEST_TEXT) for column in columns]
    if sum(widths) <= LANDSCAPE.widest:
        yield worksheet
        return
    first_grouped = next((index for index, column in enumerate(columns) if column.group), None)
    starts = [keys]
    for group in groups_of(worksheet):
        too_wide = sum(widths[:keys]) + sum(widths[starts[-1] : group.stop]) > LANDSCAPE.widest
        if group.start > starts[-1] and (too_wide or group.start == first_grouped):
            starts.append(group.start)
    for start, stop in zip(starts, [*starts[1:], len(columns)], strict=True):
        yield replace(worksheet, columns=[*columns[:keys], *columns[start:stop]])


def groups_of(worksheet: Worksheet) -> list[range]:
    """The indexes of the columns under each top heading. A column in no group stands alone."""
    runs = groupby(range(len(worksheet.columns)), key=lambda index: worksheet.columns[index].group or index)
    return [range(indexes[0], indexes[-1] + 1) for indexes in (list(run) for _group, run in runs)]


@dataclass(frozen=True)
class _Need:
    """How wide a column's text is, and the room around it."""

    text: float
    margin: int

    @classmethod
    def of(cls, column: Column) -> "_Need":
        lines = (line for value in set(column.values) if value is not None for line in str(value).split("\n"))
        words = (BOLD * width_of(word.strip()) for word in words_in(column.heading))
        widest = max([min(width_of(column.heading), WIDEST_HEADING), *words, *map(width_of, lines)])
        return cls(widest, PADDING + INDENT * column.prose)

    def width(self, limit: int) -> int:
        return ceil(min(self.text, limit)) + self.margin
