"""Builds rosters for the tests, and reads them. Every name and number here is made up."""

import io

from openpyxl import Workbook

from tournament.teams.rosters.detection import choose_layout
from tournament.teams.rosters.files import grids_from_file
from tournament.teams.rosters.layout import LayoutCorrection
from tournament.teams.rosters.reading import read_roster

TEAMS = [("数学学院", "张山", "李思远"), ("数学学院", "王武", "欧阳流云"), ("财务处", "刘琪", "Anne-Marie Lee")]
CSV = "单位,选手1,选手2\n" + "".join(",".join(team) + "\n" for team in TEAMS)


def cells(text):
    return [line.split(",") for line in text.splitlines()]


def xlsx(rows, merge=(), before=(), after=()):
    """`before` and `after` are further sheets, as (name, rows, state)."""
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, content, state in (*before, ("名单", rows, "visible"), *after):
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = state
        for row in cells(content) if isinstance(content, str) else content:
            sheet.append([cell or None for cell in row])
    for area in merge:
        workbook["名单"].merge_cells(area)
    workbook.active = len(before)
    return saved(workbook)


def saved(workbook):
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def read(content, size=2, **correction):
    grids = grids_from_file(content.encode() if isinstance(content, str) else content, size)
    return read_roster(grids, choose_layout(grids, size, LayoutCorrection(**correction)), size)


def entries(roster):
    return [(team.unit, *(player.name for player in team.players)) for team in roster.teams]


def phones(roster):
    return [tuple(player.phone for player in team.players) for team in roster.teams]


def rows_with(roster, level):
    return [problem.row for problem in roster.problems if problem.level == level]
