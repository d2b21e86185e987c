"""Each player's own record in a team event, for a best-player prize."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.standings.tiebreaks import halves_won
from scoring.verdicts import Earned
from tournament.models import Appearance, Status
from tournament.standings.queries.attendance import annulled
from tournament.state.records import TableInfo, TeamInfo
from tournament.state.snapshot import Snapshot


class TablePlayed(NamedTuple):
    table: TableInfo
    partners: Sequence[str]
    opponents: TeamInfo
    """With only those who sat there."""
    earned: Earned


@dataclass(frozen=True)
class PlayerRecord:
    rank: int
    name: str
    team: TeamInfo
    tables_won: int
    """2 for each table won and 1 for each drawn."""
    figure: int
    """The game's own total, such as level score."""
    tables: Sequence[TablePlayed]


def player_records(snapshot: Snapshot) -> list[PlayerRecord]:
    """Rank by tables won, then by the game's own total. A forfeit counts for nobody, as nobody played it."""
    return snapshot.cache.get("player records", lambda: _records(snapshot))


def _records(snapshot: Snapshot) -> list[PlayerRecord]:
    played_by: defaultdict[tuple[int, str, int], list[TablePlayed]] = defaultdict(list)
    namesakes = _namesakes(snapshot)
    for table in _counted_tables(snapshot):
        if table.verdict and table.finished and not table.verdict.forfeited:
            sides = [snapshot.teams[team].at(table) for team in table.teams]
            for own, other in sides, sides[::-1]:
                for place, name in enumerate(own.players):
                    partners = [*own.players[:place], *own.players[place + 1 :]]
                    played_by[own.number, name, namesakes.get((own.number, table.round, table.board, place), 0)].append(
                        TablePlayed(table, partners, other, table.verdict.sides[own.number])
                    )
    figure = snapshot.game.figure.key if snapshot.game.figure else ""
    totals = {
        player: (
            snapshot.teams[player[0]].status is not Status.DISQUALIFIED,
            sum(halves_won(one.earned) for one in tables),
            sum(one.earned.figures.get(figure, 0) for one in tables),
        )
        for player, tables in sorted(played_by.items())
    }
    ranks: dict[object, int] = {}
    return [
        PlayerRecord(
            ranks.setdefault(total, place), player[1], snapshot.teams[player[0]], *total[1:], played_by[player]
        )
        for place, (player, total) in enumerate(sorted(totals.items(), key=lambda one: one[1], reverse=True), 1)
    ]


def _counted_tables(snapshot: Snapshot) -> Iterator[TableInfo]:
    void = annulled(snapshot)
    for played in snapshot.rounds:
        for table in played.tables:
            if table.board and void.isdisjoint((played.stage, team) for team in table.teams):
                yield table


def _namesakes(snapshot: Snapshot) -> dict[tuple[int, ...], int]:
    """For teams with two players of one name, return the player's id by team, round, board and place at the table."""
    names = {team.id: [*team.players, *team.former_players] for team in snapshot.teams.values()}
    seated = Appearance.objects.filter(seat__team__in=[pk for pk, own in names.items() if len(set(own)) < len(own)])
    rows = seated.values_list("seat__team__number", "seat__round__number", "seat__board", "position", "player")
    return {row[:-1]: row[-1] for row in rows}
