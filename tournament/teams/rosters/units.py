"""The last pass: each team's unit, from its own rows, the rows above, or the name of its sheet or file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import PurePath

from django.utils import translation

from scoring.games import GAMES
from scoring.messages import Message, excerpt
from scoring.messages import gettext_noop as _
from tournament.core.words import translate
from tournament.teams.rosters.cells import HAN, is_group, is_host, is_title, is_unit_label, simplified
from tournament.teams.rosters.grid import Grid
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.lines import Line
from tournament.teams.rosters.names import is_unit
from tournament.teams.rosters.roster import Kind, ListedTeam, Role

_OPTIONAL = re.compile("俱乐部|社团|协会|选填|可不填|如有|club|optional", re.IGNORECASE)
_ROOM = re.compile(r".*(赛场|考场|场地|[号第].*[室厅场桌]|赛室)\w{0,2}|(room|hall|table) ?\w{1,3}", re.IGNORECASE)
_UNNAMED = re.compile(
    r"(sheet|工作[表簿]|book|table|表格?|page)? ?\d*|.*(补报|补充|新增|最终|正式|备份|副本|旧).*", re.IGNORECASE
)
_ABOUT_THE_EVENT = r"\d+年?|第.{1,3}届|教?职工|比赛|大赛|参赛|报名|名单|汇总|附件|表|[\W_]"


def settle_units(teams: Sequence[ListedTeam], lines: Sequence[Line], inquiry: Inquiry) -> tuple[list[ListedTeam], bool]:
    """Return the teams with their units, and whether an empty cell took the unit above."""
    fills = _fills(teams, lines, inquiry)
    several = [team for team in teams if len(team.units) > 1]
    answer = "first"
    if several:
        units = [excerpt(unit) for unit in several[0].units]
        answer = inquiry.ask(
            "several_units",
            (team.row for team in several),
            Message(_("Some entries have several units, such as %(units)s. Which counts?"), units=units),
            {"first": Message(_("The first")), "last": Message(_("The last")), "all": Message(_("All, as one name"))},
        )

    def unit_of(team: ListedTeam) -> str:
        if team.units:
            return {"first": team.units[0], "last": team.units[-1], "all": "、".join(team.units)}[answer]
        return (team.unit_above if fills else "") or team.unit

    return [replace(team, unit=unit_of(team)) for team in teams], fills


def _fills(teams: Sequence[ListedTeam], lines: Sequence[Line], inquiry: Inquiry) -> bool:
    """Whether an empty unit means "as above". It does not in a list that plainly writes its units out each time."""
    empty = [team for team in teams if team.unit_above and not team.units]
    if not empty:
        return False
    table = lines[0].blocks[0].table
    columns = lines[0].columns(Role.UNIT)
    optional = any(_OPTIONAL.search(simplified(table.titles[column])) for column in columns)
    written = [
        team.units[0] for team in teams if team.units and any(table.grid.cell(team.row, column) for column in columns)
    ]
    repeats = max(Counter(written).values(), default=0) > 1
    adjacent = sum(above == below for above, below in pairwise(written))
    key = f"ask.{inquiry.key('empty_units')}"
    if key not in inquiry.answers and repeats and (optional or adjacent > 2 * len(empty)):
        return False
    options = {"above": Message(_("The same as above")), "none": Message(_("No unit"))}
    message = Message(
        _("Some units are left empty, the first below “%(unit)s”. What does that mean?"),
        unit=excerpt(empty[0].unit_above),
    )
    likeliest_first = dict(reversed(options.items())) if optional or repeats else options
    return inquiry.ask_under(key, (team.row for team in empty), message, likeliest_first) == "above"


def names_a_part(name: str) -> bool:
    """Whether a sheet's name says that it holds one unit, group or room of a larger list."""
    return is_unit(name) or is_group(name) or bool(_ROOM.fullmatch(simplified(name)))


def from_the_sheet(
    teams: list[ListedTeam], lines: Sequence[Line], grid: Grid, grids: Sequence[Grid], inquiry: Inquiry
) -> list[ListedTeam]:
    """Give teams the group or unit that their sheet is named after, and ask about a unit in a title or file name."""
    if is_group(grid.name):
        teams = [replace(team, group=team.group or grid.name) for team in teams]
    if not teams or any(team.unit for team in teams):
        return teams
    siblings = [other.name for other in grids if other.file == grid.file and not other.hidden]
    is_named = not (
        _UNNAMED.fullmatch(grid.name)
        or is_title(grid.name)
        or is_group(grid.name)
        or _ROOM.fullmatch(simplified(grid.name))
    )
    if is_named and is_unit(grid.name):
        return [replace(team, unit=grid.name) for team in teams]
    notes = [line.row for line in lines if line.kind in (Kind.TITLE, Kind.UNIT, Kind.NOTE, Kind.UNFILLED)]
    around = [
        cell for row in notes[:20] if not re.search("[主承协]办", "".join(grid.row(row))) for cell in grid.row(row)[:12]
    ]
    stem = PurePath(grid.file).stem
    found = [unit for text in (grid.name, *around, stem) for unit in _units_in(text)]
    if is_named and len(siblings) > 1:
        found.insert(0, grid.name)
    elif len({other.file for other in grids}) > 1:
        found += [
            word for word in _about_the_event().split(stem) if re.fullmatch(f"[{HAN}]{{2,}}|[A-Za-z]{{3,}}", word)
        ]
    if not found:
        return teams
    candidates = {f"unit{index}": unit for index, unit in enumerate(list(dict.fromkeys(found))[:3], 1)}
    options = {key: Message("%(unit)s", unit=unit) for key, unit in candidates.items()} | {
        "none": Message(_("No unit"))
    }
    if not is_unit(found[0]) and found[0] != grid.name:  # Only a word of the file's name.
        options = {"none": options["none"], **options}
    answer = inquiry.ask(
        "unit", [teams[0].row], Message(_("No unit is written beside these entries. Whose are they?")), options
    )
    return [replace(team, unit=candidates.get(answer, "")) for team in teams]


@cache
def _about_the_event() -> re.Pattern[str]:
    """Match the words of a title that name no unit, among them each game's name in Chinese."""
    with translation.override("zh-hans"):
        games = [re.escape(translate(game.name)) for game in GAMES.values()]
    return re.compile("|".join([*games, _ABOUT_THE_EVENT]))


def _units_in(title: str) -> list[str]:
    """Return the units that a title names, other than a university or trade union that is only the host."""
    words = _about_the_event().split(title[:60])
    units = [word for word in words if is_unit(word) and not is_unit_label(word)]
    return [unit for unit in units if not is_host(unit) or (unit == title and "工会" not in unit)]
