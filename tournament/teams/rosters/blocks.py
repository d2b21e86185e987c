"""Which columns make up one team. A row holds several teams if it has several such blocks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tournament.teams.rosters.cells import one_line
from tournament.teams.rosters.headings import duty_under, ordinal
from tournament.teams.rosters.names import Duty, Person, full_name, is_unit, people_in
from tournament.teams.rosters.roster import Role, Size
from tournament.teams.rosters.tables import Table


@dataclass(frozen=True)
class Block:
    table: Table
    columns: Mapping[Role, Sequence[int]]
    phones: Sequence[int | None]  # In the players' order; None for a player without a phone column.
    usual_names: int  # How many names a row usually has here.
    reserves: Sequence[int] = ()  # Those of the players' columns that hold reserves.

    @cached_property
    def unit_overhead(self) -> list[str]:
        """The unit that stands over this block's headings, if each of the teams side by side has its own."""
        cells = self.table.grid.row(self.table.header_row - 1)
        units = {column: one_line(cell) for column, cell in enumerate(cells) if is_unit(one_line(cell))}
        own = [unit for column, unit in units.items() if column <= max(self.columns[Role.PLAYER])]
        return own[-1:] if len(units) > 1 else []

    def shown(self, row: int, role: Role) -> list[str]:
        return [self.table.grid.shown(row, column) for column in self.columns[role]]

    def people(self, row: int) -> list[list[Person]]:
        """Return the people in each of the row's cells of names."""
        grid, players = self.table.grid, self.columns[Role.PLAYER]
        texts = {column: grid.cell(row, column) for column in players}
        free = sorted(players)
        for family in sorted(self.columns[Role.FAMILY_NAME])[: len(players)]:
            given = min(free, key=lambda column: abs(column - family))
            free.remove(given)
            texts[given] = full_name(texts[given], grid.cell(row, family))
        return [
            [replace(person, duty=Duty.RESERVE) for person in people_in(text)]
            if column in self.reserves
            else people_in(text)
            for column, text in texts.items()
        ]


def find_blocks(table: Table, roles: Sequence[Role], size: Size) -> list[Block]:
    def columns(role: Role) -> list[int]:
        return _in_stated_order([column for column, given in enumerate(roles) if given is role], titles)

    titles = table.titles
    players = columns(Role.PLAYER)
    sizes = {column: table.names_per_cell(column) for column in players}
    sizes = {column: names or max(*sizes.values(), 1) for column, names in sizes.items()}
    reserves = [column for column in players if size.is_team_event and duty_under(titles[column]) is Duty.RESERVE]
    teams: list[list[int]] = [[]]
    for column in players:
        if sum(sizes[taken] for taken in teams[-1]) >= size.players:
            teams.append([])
        teams[-1].append(column)
    if sum(sizes[column] for column in teams[-1]) < size.players or size.is_team_event:
        teams = [players]
    shares = {role: _share(columns(role), teams, role) for role in Role}
    return [
        Block(
            table=table,
            columns={role: shares[role][index] for role in Role} | {Role.PLAYER: team},
            phones=_match_phones(shares[Role.PHONE][index], team, titles),
            usual_names=min(names, size.players) if size.is_team_event else names,
            reserves=reserves,
        )
        for index, team in enumerate(teams)
        for names in [sum(sizes[column] for column in team if column not in reserves)]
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
    if role is Role.PHONE or (min(columns) > min(teams[0]) and len(columns) > len(teams)):
        ends = [min(team) for team in teams[1:]] + [max(columns) + 1]
        return [[c for c in columns if min(team) < c < end] for team, end in zip(teams, ends, strict=True)]
    return [[column for column in columns if column < min(team)][-1:] or columns[:1] for team in teams]
