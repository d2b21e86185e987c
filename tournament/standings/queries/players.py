"""Each player's own record in a team event, for a best-player prize."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.standings.tiebreaks import halves_won
from scoring.verdicts import Earned
from tournament.models import Status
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
    played_by: defaultdict[tuple[int, str], list[TablePlayed]] = defaultdict(list)
    for table in (table for played in snapshot.rounds for table in played.tables if table.board):
        if table.verdict and table.finished and not table.verdict.forfeited:
            sides = [snapshot.teams[team].at(table) for team in table.teams]
            for own, other in sides, sides[::-1]:
                for name in own.players:
                    partners = [one for one in own.players if one != name]
                    played_by[own.number, name].append(
                        TablePlayed(table, partners, other, table.verdict.sides[own.number])
                    )
    figure = snapshot.game.figure.key if snapshot.game.figure else ""
    totals = {
        (team, name): (
            snapshot.teams[team].status is not Status.DISQUALIFIED,
            sum(halves_won(one.earned) for one in tables),
            sum(one.earned.figures.get(figure, 0) for one in tables),
        )
        for (team, name), tables in sorted(played_by.items())
    }
    ranks: dict[object, int] = {}
    return [
        PlayerRecord(ranks.setdefault(total, place), name, snapshot.teams[team], *total[1:], played_by[team, name])
        for place, ((team, name), total) in enumerate(sorted(totals.items(), key=lambda one: one[1], reverse=True), 1)
    ]
