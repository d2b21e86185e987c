"""Builds rosters for the tests, and reads them. Every name and number here is made up."""

import io
from types import SimpleNamespace

import docx
from openpyxl import Workbook

from tournament.teams.rosters.files import Source, open_sources
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.reading import read_roster
from tournament.teams.rosters.roster import Size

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


def word(*parts):
    """A Word document. A part with several lines is a table, and any other a paragraph."""
    document = docx.Document()
    for part in parts:
        if "\n" not in part:
            document.add_paragraph(part)
            continue
        rows = cells(part)
        for row, texts in zip(document.add_table(len(rows), len(rows[0])).rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text.replace("¶", "\n")
    return saved(document)


def read(content, size=2, answers=None, accept=False):
    """`content` is one file's, or several by their names."""
    files = content if isinstance(content, dict) else {"": content}
    players = size if isinstance(size, int) else size.players
    return read_grids(open_sources([Source(*file) for file in files.items()], players), size, answers, accept)


def read_grids(grids, size=2, answers=None, accept=False):
    inquiry = Inquiry(answers or {}, accept)
    roster = read_roster(grids, Size(size, size) if isinstance(size, int) else size, inquiry)
    obstacles = [problem for problem in inquiry.problems if problem.level != "warning"]
    return SimpleNamespace(teams=roster.teams, sheets=roster.sheets, problems=inquiry.problems, obstacles=obstacles)


def entries(roster):
    return [(team.unit, *(player.name for player in team.players)) for team in roster.teams]


def phones(roster):
    return [tuple(player.phone for player in team.players) for team in roster.teams]


def rows_with(roster, level):
    return [problem.row for problem in roster.problems if problem.level == level]
