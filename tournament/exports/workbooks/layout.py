"""Fits a worksheet to A4 paper, never at under 9 pt. Widths are in Excel's unit, the width of a digit."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, starmap
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournament.exports.workbooks.text import lines_needed, names_in, width_of, with_names_whole, words_in
from tournament.exports.workbooks.worksheets import Column, Value, Worksheet

TEXT_SIZE = 11
# This leaves a little over 9 pt, as programs differ in how wide they make a column.
SMALLEST_SCALE = 0.87
WIDTH_TO_SPARE = 1.04
PADDING = 2
INDENT = 1
# Longer text always wraps, and text between the two widths wraps if the page needs it to.
WIDEST_TEXT = 56
NARROWEST_TEXT = 18
NARROWEST_IN_PORTRAIT = 30
# A longer heading wraps rather than widen a column of small figures.
WIDEST_HEADING = 10.5
FEWEST_ON_LAST_PAGE = 3
GAP = 6
# Excel refuses a worksheet with much more of either.
TALLEST_ROW = 409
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


class Banner(NamedTuple):
    """A line of text across all the columns."""

    text: str
    size: int
    height: float
    align: str
    bold: bool


class Layout:
    """A worksheet's paper, widths and heights. Excel does not size merged or generated rows to their text."""

    def __init__(self, worksheet: Worksheet) -> None:
        self._worksheet = worksheet
        self.paper, self.widths = _paper_and_widths(worksheet)
        self._rooms = [
            max(1, width - PADDING - INDENT * column.prose) if width else WIDEST_TEXT
            for width, column in zip(self.widths, worksheet.columns, strict=True)
        ]
        self.above = [
            self._banner(worksheet.title, 18, spacing=8, bold=True),
            self._banner(worksheet.subtitle, 14, spacing=8, bold=True),
            *([self._banner(worksheet.details, TEXT_SIZE, spacing=8)] if worksheet.details else []),
        ]
        notes = [*worksheet.notes, *worksheet.notes_on_groups]
        self.below = [
            *(self._banner(note, TEXT_SIZE, spacing=0, align="left") for note in notes),
            self._banner(worksheet.signature, 12, spacing=28, align="right"),
        ]
        columns = (
            [
                with_names_whole(value, room, bold) if isinstance(value, str) else value
                for value, bold in zip(column.values, column.bold, strict=True)
            ]
            for column, room in zip(worksheet.columns, self._rooms, strict=True)
        )
        self.rows: list[tuple[Value, ...]] = list(zip(*columns, strict=True))
        bold_in_rows = zip(*(column.bold for column in worksheet.columns), strict=True)
        self.heights = list(map(self._row_height, self.rows, bold_in_rows))
        self._head = sum(banner.height for banner in self.above) + sum(self.heading_heights)
        self._foot = GAP + sum(banner.height for banner in self.below)
        self._room = self.paper.height * max(1, sum(self.widths) / (self.paper.width * WIDTH_TO_SPARE)) - self._head

    @property
    def heading_heights(self) -> tuple[float, float]:
        columns, line = self._worksheet.columns, _height(1, TEXT_SIZE, 4)
        bold = [True] * len(columns)
        alone = self._row_height([None if column.group else column.heading for column in columns], bold)
        grouped = self._row_height([column.heading if column.group else None for column in columns], bold)
        return line, max(grouped, alone - line)

    @property
    def fits_one_page(self) -> bool:
        return self._head + sum(self.heights) + self._foot <= self.paper.height / SMALLEST_SCALE

    @property
    def keeps_sections_whole(self) -> bool:
        sections = _runs(range(len(self.rows)), self._worksheet.in_section)
        return sum(self.widths) <= LANDSCAPE.widest and (
            self.fits_one_page or all(self._height_of(section) <= self._room for section in sections)
        )

    def page_breaks(self) -> list[int]:
        """Return the rows that end a page, counted from 1."""
        if self.fits_one_page:
            return []
        breaks, used = [], 0.0
        for run in self._with_a_fuller_end(list(self._unbroken_runs())):
            height = self._height_of(run)
            if used and used + height > self._room:
                breaks.append(run.start)
                used = 0
            used += height
        return breaks[:MOST_PAGE_BREAKS]

    def _with_a_fuller_end(self, runs: list[range]) -> list[range]:
        """Join the last runs, as far as a page holds them, so that no row stands alone above the signature."""
        while len(runs) > 1 and len(runs[-1]) < FEWEST_ON_LAST_PAGE:
            end = range(runs[-2].start, runs[-1].stop)
            if self._height_of(end) > self._room:
                break
            runs[-2:] = [end]
        return runs

    def _unbroken_runs(self) -> Iterator[range]:
        joined = self._worksheet.joined
        for section in _runs(range(len(self.rows)), {*joined, *self._worksheet.in_section}):
            yield from [section] if self._height_of(section) <= self._room else _runs(section, joined)

    def _height_of(self, run: range) -> float:
        """The last rows go with the foot, so that the signature has no page to itself, unless the notes fill one."""
        has_foot = run.stop == len(self.rows) and self._foot + self.heights[-1] <= self._room
        return sum(self.heights[run.start : run.stop]) + self._foot * has_foot

    def _banner(self, text: str, size: int, spacing: int, align: str = "center", bold: bool = False) -> Banner:
        room = (sum(self.widths) - PADDING) * TEXT_SIZE / size
        return Banner(text, size, _height(lines_needed(text, room, bold), size, spacing), align, bold)

    def _row_height(self, values: Sequence[Value], in_bold: Iterable[bool]) -> float:
        sized = zip(values, self._rooms, in_bold, strict=True)
        lines = (lines_needed(value, room, bold) for value, room, bold in sized if isinstance(value, str))
        return _height(max(lines, default=1), TEXT_SIZE, 3)


def one_page_wide(worksheet: Worksheet) -> Iterator[Worksheet]:
    """Cut a worksheet that is too wide into several, each with its headings and key columns. No group is cut.

    The groups begin a worksheet of their own, which leaves the totals of standings together and at full size.
    """
    columns, keys = worksheet.columns, worksheet.key_columns
    widths = [_Need.of(column).width(0, NARROWEST_TEXT) for column in columns]
    if sum(widths) <= LANDSCAPE.widest:
        yield worksheet
        return
    first_grouped = next((index for index, column in enumerate(columns) if column.group), None)
    starts = [keys]
    for group in groups_of(worksheet):
        too_wide = sum(widths[:keys]) + sum(widths[starts[-1] : group.stop]) > LANDSCAPE.widest
        if group.start > starts[-1] and (too_wide or group.start == first_grouped):
            starts.append(group.start)
    continued = _("%(title)s (continued)") % {"title": worksheet.subtitle}
    for start, stop in pairwise([*starts, len(columns)]):
        yield replace(
            worksheet,
            subtitle=worksheet.subtitle if start == keys else continued,
            columns=[*columns[:keys], *columns[start:stop]],
            notes=worksheet.notes if start == keys else (),
            notes_on_groups=worksheet.notes_on_groups if start == first_grouped else (),
        )


def groups_of(worksheet: Worksheet) -> list[range]:
    """The indexes of the columns under each top heading. A column in no group stands alone."""
    runs = groupby(range(len(worksheet.columns)), key=lambda index: worksheet.columns[index].group or index)
    return [range(indexes[0], indexes[-1] + 1) for indexes in (list(run) for _group, run in runs)]


def _paper_and_widths(worksheet: Worksheet) -> tuple[Paper, list[float]]:
    """Take portrait paper if little need wrap for it. Columns narrow in step, so that all wrap to as few lines."""
    needs = list(map(_Need.of, worksheet.columns))
    in_portrait = sum(need.width(0, NARROWEST_IN_PORTRAIT) for need in needs) <= PORTRAIT.widest
    paper, narrowest = (PORTRAIT, NARROWEST_IN_PORTRAIT) if in_portrait else (LANDSCAPE, NARROWEST_TEXT)
    for percent in range(100, -1, -2):
        widths = [need.width(percent / 100, narrowest) for need in needs]
        if sum(widths) <= paper.widest:
            break
    stretch = max(1, paper.width / sum(widths))
    return paper, [width * stretch for width in widths]


def _runs(rows: range, joined: Collection[int]) -> list[range]:
    """Cut rows, counted from 0, wherever one is not among the `joined`, which are counted from 1."""
    starts = [row for row in rows if row == rows.start or row + 1 not in joined]
    return [range(start, stop) for start, stop in pairwise([*starts, rows.stop])]


def _height(lines: int, size: int, spacing: int) -> float:
    return min(lines * size * 1.5 + spacing, TALLEST_ROW)


class _Need(NamedTuple):
    """How wide a column's text is, the room that keeps each name in a list whole, and the room around it."""

    text: float
    name: float
    margin: int

    @classmethod
    def of(cls, column: Column) -> "_Need":
        if column.hidden:
            return cls(0, 0, 0)
        cells = set(zip(column.values, column.bold, strict=True))
        lines = {(line, bold) for value, bold in cells if value is not None for line in str(value).split("\n")}
        words = (width_of(word.strip(), bold=True) for word in words_in(column.heading))
        text = max([min(width_of(column.heading), WIDEST_HEADING), *words, *starmap(width_of, lines)])
        name = max((width_of(name.rstrip(), bold) for line, bold in lines for name in names_in(line)), default=0)
        return cls(text, min(name, NARROWEST_IN_PORTRAIT), PADDING + INDENT * column.prose)

    def width(self, share: float, narrowest: int) -> int:
        """Return the column's width with room for this share of its longest text on a line."""
        return ceil(min(self.text, WIDEST_TEXT, max(narrowest, self.name, share * self.text))) + self.margin
