"""Who plays for each team, and who did in the rounds before a substitution."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from tournament.models import Appearance, Event, Player
from tournament.models.teams import Players


@dataclass(frozen=True)
class Names:
    """The names of some teams' players. Each mapping is by team number."""

    current: dict[int, list[str]]
    former: dict[int, list[str]]
    by_round: dict[int, dict[int, list[str]]]

    def in_round(self, team: int, number: int) -> list[str]:
        return self.by_round[team].get(number) or self.current[team]


def load_names(event: Event, teams: Collection[int] | None = None) -> Names:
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
        seated = Appearance.objects.filter(player__team__event=event, player__team__number__in=substituted)
        rows = seated.order_by("position").values_list("player__team__number", "seat__round__number", "player__name")
        for team, number, name in rows:
            names.by_round[team].setdefault(number, []).append(name)
    return names


def former_players(event: Event, teams: Collection[int]) -> Players:
    """Those who took a seat for these teams and have been replaced since, in the order in which they left."""
    left = Player.objects.filter(team__event=event, team__number__in=teams, left_at__isnull=False)
    return left.filter(pk__in=Appearance.objects.filter(player__in=left).values("player")).order_by("left_at", "pk")
