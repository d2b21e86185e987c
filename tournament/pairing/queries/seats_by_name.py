"""Where each player sits in a round, listed by name."""

from collections import Counter
from dataclasses import dataclass

from tournament.state.records import RoundInfo, TeamInfo
from tournament.state.search import pinyin_order
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Place:
    player: str
    initial: str
    team: TeamInfo
    table: int | None
    """None for a bye."""
    namesake: bool
    """Whether another player in the round has the same name."""


def places_by_name(snapshot: Snapshot, played: RoundInfo) -> list[Place]:
    """List where each player sits in a round, in pinyin order."""
    return snapshot.cache_ignoring_results.get(("places by name", played.id), lambda: _places(snapshot, played))


def _places(snapshot: Snapshot, played: RoundInfo) -> list[Place]:
    teams = (snapshot.teams[team].in_round(played.number) for team in played.teams)
    players = sorted((pinyin_order(name), team.number, name) for team in teams for name in team.players)
    bearers = Counter(name for *_, name in players)
    tables = {team: table.number for team, table in played.table_of.items()}
    return [
        Place(
            name,
            spelling[0][:1].upper(),
            snapshot.teams[team].in_round(played.number),
            tables.get(team),
            bearers[name] > 1,
        )
        for spelling, team, name in players
    ]
