"""Who plays for each team, who did in the rounds before a substitution, and who does at each table of a match."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from tournament.models import Appearance, Event, Player
from tournament.models.teams import Players
from tournament.state.records import TableInfo


@dataclass(frozen=True)
class Names:
    """The names of some teams' players. Each mapping is by team number."""

    current: dict[int, list[str]]
    former: dict[int, list[str]]
    appearances: dict[int, dict[tuple[int, int], list[str]]]
    """By round and board."""

    def at(self, team: int, table: TableInfo) -> list[str]:
        return self.appearances[team].get((table.round, table.board)) or self.current[team]


def load_names(event: Event, teams: Collection[int] | None = None, *, lined_up: bool) -> Names:
    """Load the names of these teams, by default all, at a cost that does not grow with the rest of the event."""
    players = Player.objects.filter(team__event=event)
    if teams is not None:
        players = players.filter(team__number__in=teams)
    names, substituted = Names(defaultdict(list), defaultdict(list), defaultdict(dict)), set()
    for team, name, left_at in players.values_list("team__number", "name", "left_at"):
        if left_at:
            substituted.add(team)
        else:
            names.current[team].append(name)
    if substituted:
        for team, name in former_players(event, substituted).values_list("team__number", "name"):
            names.former[team].append(name)
    if substituted or lined_up:
        seated = Appearance.objects.filter(player__in=players).order_by("position")
        rows = seated.values_list("player__team__number", "seat__round__number", "seat__board", "player__name")
        for team, number, board, name in rows:
            names.appearances[team].setdefault((number, board), []).append(name)
    return names


def former_players(event: Event, teams: Collection[int]) -> Players:
    """Those who took a seat for these teams and have been replaced since, in the order in which they left."""
    left = Player.objects.filter(team__event=event, team__number__in=teams, left_at__isnull=False)
    return left.filter(pk__in=Appearance.objects.filter(player__in=left).values("player")).order_by("left_at", "pk")
