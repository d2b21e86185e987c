"""From grids and a layout to teams, with every doubt named by its row."""

from collections.abc import Iterable, Iterator, Sequence

from scoring.limits import MAX_NAME_LENGTH, MAX_TEAMS
from scoring.messages import BadInput, excerpt, pgettext
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.blocks import find_blocks
from tournament.teams.rosters.cells import looks_like_name
from tournament.teams.rosters.detection import has_header, holds_a_list
from tournament.teams.rosters.grid import MAX_ROWS, Grid
from tournament.teams.rosters.grouping import group_players
from tournament.teams.rosters.layout import Layout, Role
from tournament.teams.rosters.roster import ListedTeam, Problem, Roster, Severity, error, warning
from tournament.teams.rosters.rows import read_rows


def read_roster(grids: Sequence[Grid], layout: Layout, team_size: int) -> Roster:
    """Read the teams from the grids. Only sound teams are returned; each of the others has an error."""
    grid = grids[layout.sheet]
    top = max(layout.header_row, 1)
    if not layout.columns(Role.PLAYER):
        return Roster((), (error(top, _("No column of players' names was found. Say which columns hold them.")),))
    listed, problems = _sort(_read(grid, layout, team_size))
    teams = []
    for team in listed:
        faults = list(_check(team, team_size))
        problems += faults
        if not any(fault.level is Severity.ERROR for fault in faults):
            teams.append(team)
    if not listed:
        problems.append(
            error(
                top, _("No team was found below this row.", pgettext("singles", "No player was found below this row."))
            )
        )
    if others := [other.name for other in grids if other is not grid and holds_a_list(other)]:
        text = _(
            "Only the sheet “%(sheet)s” was read. Import these separately if they hold teams too: %(others)s.",
            pgettext(
                "singles",
                "Only the sheet “%(sheet)s” was read. Import these separately if they hold players too: %(others)s.",
            ),
        )
        problems.append(warning(top, text, sheet=grid.name, others=others))
    return Roster(tuple(teams), tuple(sorted(problems, key=lambda problem: problem.row)))


def _read(grid: Grid, layout: Layout, team_size: int) -> Iterator[ListedTeam | Problem]:
    blocks = find_blocks(grid, layout, team_size)
    rows, problems = _sort(read_rows(grid, layout, blocks))
    yield from problems
    if not rows:
        return
    headed = has_header(grid, layout.header_row)
    if not headed and not grid.free_text and grid.width > 1:
        yield warning(rows[0].row, _("No headings were recognised. Check what each column was taken for."))
    if len(blocks) > 1:
        yield warning(
            rows[0].row,
            _(
                "Each row was read as up to %(count)s teams, side by side.",
                pgettext("singles", "Each row was read as up to %(count)s players, side by side."),
            ),
            count=len(blocks),
        )
    usual = blocks[0].usual_names
    run_together = not headed and len(blocks) == 1 and usual > team_size + 1
    if usual < team_size or run_together:
        yield from group_players(rows, team_size)
    else:
        yield from rows


def _sort(found: Iterable[ListedTeam | Problem]) -> tuple[list[ListedTeam], list[Problem]]:
    listed: list[ListedTeam] = []
    problems: list[Problem] = []
    for item in found:
        if isinstance(item, ListedTeam):
            listed.append(item)
        else:
            problems.append(item)
        # Teams side by side could otherwise run to millions. A list of single players fits, as it has a row for each.
        if len(listed) > MAX_ROWS:
            raise BadInput(
                _(
                    "An event can hold at most %(limit)s teams.",
                    pgettext("singles", "An event can hold at most %(limit)s players."),
                ),
                limit=MAX_TEAMS,
            )
    return listed, problems


def _check(team: ListedTeam, team_size: int) -> Iterator[Problem]:
    names = [person.name for person in team.players]
    if len(names) != team_size:
        yield error(
            team.row,
            _(
                "A team has %(size)s players, but this one has %(count)s: %(names)s.",
                pgettext("singles", "An entry is one player, but this one has %(count)s: %(names)s."),
            ),
            size=team_size,
            count=len(names),
            names=[excerpt(name) for name in names],
        )
    for text in (*names, team.unit, team.name, team.group):
        if len(text) > MAX_NAME_LENGTH:
            yield error(
                team.row,
                _("“%(text)s” is longer than %(limit)s characters."),
                text=excerpt(text),
                limit=MAX_NAME_LENGTH,
            )
    for name in names:
        if name.startswith("#") or name.replace(".", "").isdigit():
            yield error(team.row, _("“%(text)s” is not a name."), text=excerpt(name))
        elif not looks_like_name(name):
            yield warning(team.row, _("“%(text)s” is an unusual name. Check it."), text=excerpt(name))
