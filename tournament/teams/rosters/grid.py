"""A worksheet as plain text cells, and how large one may be."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_FILES = 200
MAX_SHEETS = 500

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]|_x000D_")
_TYPED_AS_TEXT = re.compile(r"""^="(.*)"$|^'(?=[\d+])""")
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True)
class Grid:
    """Rows are numbered from 1, as a spreadsheet shows them, and columns from 0. Rows drop their empty tails."""

    name: str
    rows: tuple[tuple[str, ...], ...]
    merges: tuple[Merge, ...] = ()
    file: str = ""
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    struck: frozenset[tuple[int, int]] = frozenset()
    lines: tuple[str, ...] = ()
    """What was typed, if the rows are lines that `typed_lines` has sorted into columns."""

    @property
    def label(self) -> str:
        return " · ".join(filter(None, (self.file, self.name)))

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def row(self, row: int) -> tuple[str, ...]:
        return self.rows[row - 1] if 1 <= row <= len(self.rows) else ()

    def rows_below(self, row: int) -> Iterator[int]:
        """The numbers of the rows after `row` that hold anything."""
        return (number for number in range(row + 1, len(self.rows) + 1) if self.rows[number - 1])

    def cell(self, row: int, column: int) -> str:
        cells = self.row(row)
        return cells[column] if column < len(cells) else ""

    def shown(self, row: int, column: int) -> str:
        """What a reader sees there: a merged cell shows its text in every place it covers."""
        return self.cell(row, column) or self._covered.get((row, column), "")

    def shown_row(self, row: int) -> Sequence[str]:
        return [self.shown(row, column) for column in range(self.width)] if self.merges else self.row(row)

    def with_cells(self, texts: Mapping[tuple[int, int], str]) -> "Grid":
        changed: dict[int, list[str]] = {}
        for (row, column), text in texts.items():
            if row not in changed:
                changed[row] = [self.cell(row, place) for place in range(self.width)]
            changed[row][column] = text
        rows = (_without_tail(changed[row]) if row in changed else cells for row, cells in enumerate(self.rows, 1))
        return replace(self, rows=tuple(rows)) if changed else self

    def transposed(self) -> "Grid":
        """Return it with its columns as rows."""
        rows = range(1, len(self.rows) + 1)
        return replace(
            self,
            rows=tuple(_without_tail([self.cell(row, column) for row in rows]) for column in range(self.width)),
            merges=tuple(Merge(left + 1, top - 1, right + 1, bottom - 1) for top, left, bottom, right in self.merges),
            hidden_rows=frozenset(column + 1 for column in self.hidden_columns),
            hidden_columns=frozenset(row - 1 for row in self.hidden_rows),
            struck=frozenset((column + 1, row - 1) for row, column in self.struck),
        )

    @cached_property
    def _covered(self) -> dict[tuple[int, int], str]:
        covered = {}
        room = len(self.rows) * self.width  # Only a damaged file has merges that overlap, and so cover more.
        for top, left, bottom, right in self.merges:
            rows, columns = range(top, min(bottom, len(self.rows)) + 1), range(left, min(right + 1, self.width))
            room -= len(rows) * len(columns)
            if room >= 0 and (text := self.cell(top, left)):
                covered.update({(row, column): text for row in rows for column in columns})
        return covered


def _without_tail(cells: Sequence[str]) -> tuple[str, ...]:
    return tuple(cells[: next((end for end in range(len(cells), 0, -1) if cells[end - 1]), 0)])


def grid_from_json(sheet: Mapping[str, Any]) -> Grid:
    """Build a grid from what the reading process gave, or from `grid_as_json`."""
    return replace(
        make_grid(sheet["name"], sheet["rows"]),
        merges=tuple(Merge(*merge) for merge in sheet["merges"]),
        file=sheet.get("file", ""),
        hidden=sheet["hidden"],
        hidden_rows=frozenset(sheet["hidden_rows"]),
        hidden_columns=frozenset(sheet["hidden_columns"]),
        struck=frozenset(map(tuple, sheet["struck"])),
        lines=tuple(sheet.get("lines", ())),
    )


def grid_as_json(grid: Grid) -> dict[str, Any]:
    values = {field.name: getattr(grid, field.name) for field in fields(grid)}
    return {name: list(value) if isinstance(value, frozenset) else value for name, value in values.items()}


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def make_grid(name: str, rows: Iterable[Sequence[str]]) -> Grid:
    kept: list[Sequence[str]] = []
    for number, row in enumerate(rows, 1):
        if not any(row):
            continue
        end = next((end for end in range(len(row), 0, -1) if tidy(row[end - 1])), 0)
        if end:
            check_extent(number, end)
            kept += [()] * (number - len(kept) - 1)
            kept.append(row[:end])
    # Tidying is the slow part, so it waits until the worksheet is known to be within the limits.
    return Grid(name, tuple(tuple(map(tidy, row)) for row in kept))


def tidy(text: str) -> str:
    if not text:
        return text
    text = _INVISIBLE.sub("", text).translate(_HALF_WIDTH).strip()
    return _TYPED_AS_TEXT.sub(r"\1", text)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadInput(
            _("A roster can be at most %(limit)s MB. Remove pictures and other sheets, and try again."),
            limit=MAX_BYTES // MEGABYTE,
        )


def check_extent(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise BadInput(
            _("A roster can have at most %(limit)s rows, but there is something in row %(row)s."),
            limit=MAX_ROWS,
            row=rows,
        )
    if columns > MAX_COLUMNS:
        raise BadInput(
            _("A roster can have at most %(limit)s columns, but there is something in column %(column)s."),
            limit=MAX_COLUMNS,
            column=columns,
        )


def check_together(grids: Sequence[Grid]) -> None:
    if sum(len(grid.rows) for grid in grids) > MAX_ROWS:
        raise too_many_rows()
    if len(grids) > MAX_SHEETS:
        raise BadInput(_("At most %(limit)s sheets can be imported at once."), limit=MAX_SHEETS)


def too_many_rows() -> BadInput:
    return BadInput(_("All sheets and files together can have at most %(limit)s rows."), limit=MAX_ROWS)
