"""The first pass: where a sheet's tables are, and what their headings say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from statistics import multimode

from tournament.teams.rosters.cells import is_note, is_nothing, unit_on_form
from tournament.teams.rosters.grid import MAX_COLUMNS, Grid
from tournament.teams.rosters.headings import has_plain_heading, is_header, ordinal, role_of, role_under
from tournament.teams.rosters.names import is_likely_name, is_unit, people_in
from tournament.teams.rosters.roster import Role

_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Table:
    """The rows that share a set of columns. A header that is only repeated starts no new table."""

    grid: Grid
    rows: range
    """The first table also has the rows above its header."""
    header_row: int
    """The header's last row, or 0."""
    heading_rows: frozenset[int]

    @cached_property
    def titles(self) -> list[str]:
        return _headings(self.grid, self.header_row)

    @cached_property
    def usual_rows(self) -> list[int]:
        """The first rows that are probably entries, by which the columns are judged."""
        grid = self.grid
        below = (row for row in range(self.header_row + 1, self.rows.stop) if _is_seen(grid, row))
        rows = [row for row in islice(below, _SAMPLE_ROWS) if row not in self.heading_rows]
        rows = [
            row for row in rows if not is_note(next(filter(None, grid.row(row)))) and not unit_on_form(grid.row(row))
        ]
        several = [row for row in rows if _cells(grid, row) > 1 or names_somebody(grid.row(row))]
        return several if len(several) > len(rows) / 4 and not grid.lines else rows

    @cached_property
    def samples(self) -> list[list[str]]:
        columns = ([self.grid.cell(row, column) for row in self.usual_rows] for column in range(self.grid.width))
        return [[cell for cell in cells if not is_nothing(cell)] for cells in columns]

    def names_per_cell(self, column: int) -> int:
        """How many names the column's cells usually hold; 0 for an empty column."""
        return max(multimode(len(people_in(cell)) for cell in self.samples[column]), default=0)


def find_tables(grid: Grid, header_row: int | None) -> list[Table]:
    """`header_row` is the first table's, if the organizer has chosen it."""
    if grid.lines:
        return [Table(grid, range(1, len(grid.rows) + 1), 0, frozenset())]
    first = first_header_row(grid) if header_row is None else header_row
    top = first
    while top > 1 and _is_second_header_row(grid, top):
        top -= 1
    starts, headers, heading_rows = [1], [first], set(range(top, first + 1))
    meaning = _meaning(grid, first)
    for top, bottom in _headers_below(grid, first):
        heading_rows.update(range(top, bottom + 1))
        if meaning != (meaning := _meaning(grid, bottom)):
            starts.append(top)
            headers.append(bottom)
    ends, everywhere = [*starts[1:], len(grid.rows) + 1], frozenset(heading_rows)
    return [
        Table(grid, range(start, end), row, everywhere) for start, end, row in zip(starts, ends, headers, strict=True)
    ]


def upright(grid: Grid) -> Grid:
    """Turn a sheet that has its headings down the first column, and a team in each of the others."""
    rows = [cells for cells in grid.rows[:_SAMPLE_ROWS] if cells and role_of(cells[0]) is Role.PLAYER]
    places = [ordinal(cells[0]) for cells in rows]
    is_sideways = (
        len(rows) > 1
        and places == list(range(1, len(rows) + 1))
        and all(
            len(cells) > 2 and all(is_likely_name(cell) and not role_of(cell) for cell in cells[1:]) for cells in rows
        )
    )
    return grid.transposed() if is_sideways and len(grid.rows) <= MAX_COLUMNS else grid


def first_header_row(grid: Grid) -> int:
    rows = list(islice((row for row in grid.rows_below(0) if _is_seen(grid, row)), _SAMPLE_ROWS))
    candidates = [row for row in rows if is_header(grid.row(row))]
    if len({grid.row(row) for row in candidates}) > max(2, len(rows) / 2):
        # Stand-in names such as 选手甲 make every team look like a header, so only a first row without them is one.
        candidates = [row for row in candidates[:1] if has_plain_heading(grid.row(row)) or _counts_players(grid, row)]
    wide = [row for row in candidates if _cells(grid, row) > 1 or has_plain_heading(grid.row(row))]
    several = max(multimode(_cells(grid, row) for row in rows), default=0) > 1
    if found := next(iter(wide if several else wide or candidates), 0):
        return _last_row_of_header(grid, found)
    return _header_in_unknown_words(grid, [row for row in rows if _cells(grid, row) > 1])


def _header_in_unknown_words(grid: Grid, rows: Sequence[int]) -> int:
    for index, row in enumerate(rows):
        cells = grid.row(row)
        if any(":" in cell or "：" in cell for cell in cells) or is_unit(unit_on_form(cells)):
            continue
        if names_somebody(cells) or any(cell.isdigit() for cell in cells):
            return 0
        below = rows[index + 1 : index + 4]
        over_numbers = any(
            cell and below and all(grid.cell(lower, column).isdigit() for lower in below)
            for column, cell in enumerate(cells)
        )
        return _last_row_of_header(grid, row) if over_numbers or has_plain_heading(cells) else 0
    return 0


def _headers_below(grid: Grid, header_row: int) -> Iterator[tuple[int, int]]:
    bottom = header_row
    for row in grid.rows_below(header_row):
        cells = grid.row(row)
        repeated = cells == grid.row(header_row)
        if row > bottom and _is_seen(grid, row) and (repeated or (has_plain_heading(cells) and is_header(cells))):
            bottom = _last_row_of_header(grid, row)
            yield row, bottom


def _meaning(grid: Grid, header_row: int) -> list[Role]:
    return [role_under(title) or Role.IGNORE for title in _headings(grid, header_row)]


def _last_row_of_header(grid: Grid, row: int) -> int:
    while _is_second_header_row(grid, row + 1):
        row += 1
    return row


def _is_seen(grid: Grid, row: int) -> bool:
    return bool(grid.row(row)) and row not in grid.hidden_rows


def names_somebody(cells: Sequence[str]) -> bool:
    return any(is_likely_name(person.name) for cell in set(cells) if not role_of(cell) for person in people_in(cell))


def _counts_players(grid: Grid, row: int) -> bool:
    return all(re.fullmatch(r"\D+[1-6]", cell) for cell in grid.row(row))


def _cells(grid: Grid, row: int) -> int:
    return sum(map(bool, grid.row(row)))


def _is_second_header_row(grid: Grid, row: int) -> bool:
    """Whether `row` subdivides the headings above it, as 姓名 and 电话 do under 选手1."""
    upper, lower = grid.row(row - 1), [cell for cell in grid.row(row) if cell]
    if sum(map(bool, upper)) < 2 or not lower or grid.row(row) == upper:
        return False
    if not all(role_of(cell) or len(cell) == 1 for cell in lower) and not is_header(lower):
        return False
    spans_down = any(role_of(text) and not grid.cell(row, column) for column, text in enumerate(upper))
    spans_across = any(text and not grid.cell(row - 1, column) for column, text in enumerate(grid.row(row)))
    if is_header(upper):
        return has_plain_heading(lower) or (spans_across and spans_down)
    return (
        spans_across
        and spans_down
        and not any(re.search("[:：]", text) for text in upper)
        and not is_unit(unit_on_form(upper))
    )


def _headings(grid: Grid, header_row: int) -> list[str]:
    """Each column's heading; of a two-row header, both parts with a line break between them."""
    lower = [" ".join(grid.shown(header_row, column).split()) for column in range(grid.width)]
    if not _is_second_header_row(grid, header_row):
        return lower
    joined, upper = [], ""
    for column, text in enumerate(lower):
        # A CSV file has lost its merges, so an upper heading runs on to the next one.
        upper = " ".join(grid.shown(header_row - 1, column).split()) or (upper if text else "")
        both = "\n".join(dict.fromkeys(filter(None, (upper, text))))
        joined.append(both or grid.cell(header_row - 2, column))
    return joined
