"""The organizer's own sheets as the preview shows them, with how each cell was read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from scoring.messages import Message, excerpt
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.grid import column_letter
from tournament.teams.rosters.reading import SHEET_CHOICES
from tournament.teams.rosters.roster import (
    KIND_NAMES,
    ROLE_NAMES,
    TEAM_EVENT_ROLES,
    Columns,
    Kind,
    Problem,
    Role,
    SheetReading,
)
from tournament.teams.rosters.rows import ROW_CHOICES
from tournament.teams.services.rosters import NewTeam, RosterReport

MOST_LINES_SHOWN = 300
MOST_CELLS_SHOWN = 20_000  # For all sheets together, apart from rows that have a problem.
HEADER_ROWS_OFFERED = 30


@dataclass(frozen=True)
class Menu:
    """Shows how something was read, and changes it. Its first option leaves that to the reader."""

    key: str
    options: Sequence[tuple[str, Message]]
    chosen: str


@dataclass(frozen=True)
class ShownCell:
    column: int
    text: str
    use: str
    span: int = 1


@dataclass(frozen=True)
class ShownRow:
    number: int
    kind: Kind
    menu: Menu | None
    cells: Sequence[ShownCell]
    line: str
    level: str


@dataclass(frozen=True)
class ShownTable:
    columns: Sequence[tuple[str, Role, Menu]]
    rows: Sequence[ShownRow]


@dataclass(frozen=True)
class ShownSheet:
    index: int
    reading: SheetReading
    menu: Menu
    header: Menu | None
    tables: Sequence[ShownTable]
    rows_shown: int
    rows_in_all: int
    teams: Sequence[NewTeam]
    teams_in_all: int
    warnings: Sequence[Problem]


@dataclass(frozen=True)
class ShownProblem:
    problem: Problem
    sheet: str
    difference: Sequence[Message]


def shown_problems(report: RosterReport, problems: Sequence[Problem]) -> list[ShownProblem]:
    sheets = report.roster.sheets
    return [
        ShownProblem(
            problem,
            sheets[problem.sheet].grid.label if len(sheets) > 1 else "",
            report.differences[problem.key].lines() if problem.key in report.differences else (),
        )
        for problem in problems
    ]


def shown_sheets(report: RosterReport, answers: Mapping[str, str], *, is_team_event: bool) -> list[ShownSheet]:
    sheets = report.roster.sheets
    roles = {role: name for role, name in ROLE_NAMES.items() if is_team_event or role not in TEAM_EVENT_ROLES}
    return [
        _shown_sheet(index, report, answers, roles, MOST_CELLS_SHOWN // len(sheets)) for index in range(len(sheets))
    ]


def _shown_sheet(
    index: int, report: RosterReport, answers: Mapping[str, str], roles: Mapping[Role, Message], room: int
) -> ShownSheet:
    reading = report.roster.sheets[index]
    grid = reading.grid
    obstacles = [problem for problem in reversed(report.obstacles) if problem.sheet == index]
    levels = {row: str(problem.level) for problem in obstacles for row in problem.rows}
    filled = list(grid.rows_below(0))
    most = min(MOST_LINES_SHOWN if reading.tables else 5, room // max(grid.width, 1))
    # Beyond the first rows, those that most need a look: with a problem, or set aside.
    notable = [*sorted(levels), *(row for row, kind in reading.rows.items() if kind is not Kind.ENTRY)]
    rows = sorted(
        {*filled[:most], *[problem.row for problem in obstacles[-MOST_LINES_SHOWN:]], *notable[:most]} & {*filled}
    )
    unread = Columns(range(1, len(grid.rows) + 1), 0, (), ())
    tables = [
        ShownTable(
            [
                ("" if grid.lines else column_letter(column), role, _menu(key, ROLE_NAMES[role], roles, answers))
                for column, (key, role) in enumerate(zip(table.keys, table.roles, strict=True))
            ],
            [_shown_row(index, reading, table, row, levels.get(row, ""), answers) for row in rows if row in table.rows],
        )
        for table in (reading.tables or [unread])[:MOST_LINES_SHOWN]
    ]
    teams = [team for team in (*report.revised, *report.teams) if team.listed.sheet == index]
    return ShownSheet(
        index=index,
        reading=reading,
        menu=_menu(
            f"{index}.read",
            KIND_NAMES[reading.kind],
            {kind: KIND_NAMES[kind] for kind in SHEET_CHOICES if grid.rows},
            answers,
        ),
        header=_header_menu(index, reading, answers),
        tables=tables,
        rows_shown=len(rows),
        rows_in_all=len(filled),
        teams=teams[:MOST_LINES_SHOWN],
        teams_in_all=len(teams),
        warnings=[problem for problem in report.warnings if problem.sheet == index],
    )


def _shown_row(
    index: int, reading: SheetReading, table: Columns, row: int, level: str, answers: Mapping[str, str]
) -> ShownRow:
    grid, kind = reading.grid, reading.rows.get(row, Kind.UNFILLED)

    def use(column: int) -> str:
        if (row, column) in grid.struck and answers.get(f"{index}.row.{row}") != Kind.ENTRY:
            return Kind.STRUCK
        if kind is Kind.ENTRY:
            return table.roles[column]
        return kind if kind in (Kind.UNIT, Kind.GROUP, Kind.HEADING) else "aside"

    cells = [ShownCell(column, grid.cell(row, column), use(column)) for column in range(grid.width)]
    if kind is not Kind.ENTRY and len(grid.row(row)) == 1:
        cells = [ShownCell(0, cells[0].text, cells[0].use, grid.width)]
    menu = _menu(f"{index}.row.{row}", KIND_NAMES[kind], {each: KIND_NAMES[each] for each in ROW_CHOICES}, answers)
    line = excerpt(grid.lines[row - 1], 60) if grid.lines else ""
    return ShownRow(row, kind, menu if reading.tables else None, cells, line, level)


def _header_menu(index: int, reading: SheetReading, answers: Mapping[str, str]) -> Menu | None:
    grid = reading.grid
    if not reading.tables or grid.lines:
        return None
    found = reading.tables[0].header_row
    rows = sorted({0, found, *islice(grid.rows_below(0), HEADER_ROWS_OFFERED)})
    names = {
        str(row): Message(_("Headings in row %(row)s"), row=row) if row else Message(_("No headings")) for row in rows
    }
    return _menu(f"{index}.header", names[str(found)], names, answers)


def _menu(key: str, read_as: Message, choices: Mapping[Any, Message], answers: Mapping[str, str]) -> Menu:
    chosen = answers.get(key, "")
    options = [(str(value), label) for value, label in choices.items()]
    return Menu(key, [("", Message(_("Automatic")) if chosen else read_as), *options], chosen)
