"""Which columns make up one team. A row holds several teams if it has several such blocks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tournament.teams.rosters.detection import names_per_cell
from tournament.teams.rosters.grid import Grid
from tournament.teams.rosters.headings import headings, ordinal
from tournament.teams.rosters.layout import Layout, Role


@dataclass(frozen=True)
class Block:
    columns: Mapping[Role, Sequence[int]]
    phones: Sequence[int | None]  # In the players' order; None for a player without a phone column.
    usual_names: int  # How many names a row usually has here.


def find_blocks(grid: Grid, layout: Layout, team_size: int) -> list[Block]:
    titles = headings(grid, layout.header_row)
    players = _in_stated_order(layout.columns(Role.PLAYER), titles)
    sizes = {column: names_per_cell(grid, layout.header_row, column) for column in players}
    sizes = {column: size or max(*sizes.values(), 1) for column, size in sizes.items()}
    teams: list[list[int]] = [[]]
    for column in players:
        if sum(sizes[taken] for taken in teams[-1]) >= team_size:
            teams.append([])
        teams[-1].append(column)
    if sum(sizes[column] for column in teams[-1]) < team_size:
        teams = [players]
    shares = {role: _share(_in_stated_order(layout.columns(role), titles), teams, role) for role in Role}
    return [
        Block(
            columns={role: shares[role][index] for role in Role} | {Role.PLAYER: team},
            phones=_match_phones(shares[Role.PHONE][index], team, titles),
            usual_names=sum(sizes[column] for column in team),
        )
        for index, team in enumerate(teams)
    ]


def _match_phones(phones: Sequence[int], players: Sequence[int], titles: Sequence[str]) -> Sequence[int | None]:
    if len(phones) > len(players):
        return phones
    stated = {ordinal(titles[column]): column for column in phones}
    if len(stated) == len(phones) and set(stated) <= set(range(1, len(players) + 1)):
        return [stated.get(place) for place in range(1, len(players) + 1)]
    if len(phones) == len(players):
        return [sorted(phones)[sorted(players).index(column)] for column in players]
    if min(phones) < max(players) and all(column - 1 in players for column in phones):
        return [column + 1 if column + 1 in phones else None for column in players]
    return phones


def _in_stated_order(columns: list[int], titles: Sequence[str]) -> list[int]:
    """Sort columns by the number in their heading: 选手1 comes before 选手2 wherever they stand."""
    places = {ordinal(titles[column]) or 0: column for column in columns}
    return [places[place] for place in sorted(places)] if len(places) == len(columns) and 0 not in places else columns


def _share(columns: list[int], teams: Sequence[Sequence[int]], role: Role) -> list[list[int]]:
    """Deal a role's columns out among the row's teams."""
    each, left_over = divmod(len(columns), len(teams))
    if not left_over:
        return [columns[index * each : (index + 1) * each] for index in range(len(teams))]
    if role is Role.PHONE:
        ends = [min(team) for team in teams[1:]] + [max(columns) + 1]
        return [[c for c in columns if min(team) < c < end] for team, end in zip(teams, ends, strict=True)]
    return [[column for column in columns if column < min(team)][-1:] or columns[:1] for team in teams]
