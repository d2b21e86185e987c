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
    seated: list[tuple[TeamInfo, int | None]] = [
        *((snapshot.teams[team].at(table), table.number) for table in played.tables for team in table.teams),
        *((snapshot.teams[team].in_round(played.number), None) for team in played.byes),
    ]
    players = sorted(
        (pinyin_order(name), team.number, name, index)
        for index, (team, _table) in enumerate(seated)
        for name in team.players
    )
    bearers = Counter(name for *_, name, _index in players)
    return [
        Place(name, spelling[0][:1].upper(), *seated[index], bearers[name] > 1)
        for spelling, _team, name, index in players
    ]
