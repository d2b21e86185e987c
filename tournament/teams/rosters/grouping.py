"""Makes teams of players who are listed one by one."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from scoring.messages import gettext_noop as _
from tournament.teams.rosters.roster import ListedTeam, Problem, warning
from tournament.teams.rosters.rows import several_units

Grouping = list[list[ListedTeam]]


def group_players(rows: Sequence[ListedTeam], team_size: int) -> Iterator[ListedTeam | Problem]:
    """Make teams by team number or name if either tells them apart; failing that in order, with a warning."""
    labelled = [*_by_label(rows, lambda row: row.number), *_by_label(rows, lambda row: row.name)]
    joining = (teams for teams in labelled if len(teams) < len(rows))
    teams = max(joining, key=lambda teams: _sizes(teams).count(team_size), default=[])
    sizes = _sizes(teams)
    # A label on twice or three times as many players as a team has names a delegation, not a team.
    delegations = any(size > team_size for size in sizes) and not any(size % team_size for size in sizes)
    if delegations or not teams:
        teams = _in_order(teams or _by_unit(rows), team_size)
        yield warning(
            rows[0].row,
            _("Nothing says who plays with whom, so every %(size)s names in order make a team. Check the teams."),
            size=team_size,
        )
    for team in teams:
        units = list(dict.fromkeys(row.unit for row in team if row.unit))
        if len(units) > 1:
            yield several_units(team[0].row, units)
        yield ListedTeam(
            row=team[0].row,
            players=tuple(person for row in team for person in row.players),
            unit=next(iter(units), ""),
            name=next((row.name for row in team if row.name), ""),
            group=next((row.group for row in team if row.group), ""),
        )


def _sizes(teams: Grouping) -> list[int]:
    return [sum(len(row.players) for row in team) for team in teams]


def _by_label(rows: Sequence[ListedTeam], label: Callable[[ListedTeam], str]) -> list[Grouping]:
    """The ways a label may be meant: for a run of rows, throughout the list, or afresh in each unit and group."""
    labels: list[str] = []
    for row in rows:
        labels.append(label(row) or (labels[-1] if labels else ""))
    if not any(labels):
        return []
    runs = [index for index, (_label, run) in enumerate(groupby(labels)) for _row in run]
    within = [(row.unit, row.group, text) for row, text in zip(rows, labels, strict=True)]
    return [_gather(rows, keys) for keys in (runs, labels, within)]


def _gather(rows: Sequence[ListedTeam], keys: Sequence[Hashable]) -> Grouping:
    teams: dict[Hashable, list[ListedTeam]] = {}
    for row, key in zip(rows, keys, strict=True):
        teams.setdefault(key, []).append(row)
    return list(teams.values())


def _by_unit(rows: Sequence[ListedTeam]) -> Grouping:
    """Count each unit's players off by themselves, so that one missing player does not shift every team below."""
    runs = [list(run) for _key, run in groupby(rows, lambda row: (row.unit, row.group))]
    mixed = _sizes(runs).count(1) > len(runs) / 2
    return [list(rows)] if mixed else runs


def _in_order(runs: Grouping, team_size: int) -> Grouping:
    singles = ([replace(row, players=(person,)) for row in run for person in row.players] for run in runs)
    return [run[start : start + team_size] for run in singles for start in range(0, len(run), team_size)]
