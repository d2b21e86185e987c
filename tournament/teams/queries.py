"""Phone numbers. They are kept out of the snapshot, and read here for organizers alone."""

from collections import defaultdict
from collections.abc import Collection

from tournament.models import Event, Player


def phones_of(event: Event, teams: Collection[int] | None = None) -> defaultdict[int, list[str]]:
    """Return the phone numbers by team number, in the order of each team's players."""
    players = Player.objects.current().filter(team__event=event)
    if teams is not None:
        players = players.filter(team__number__in=teams)
    phones = defaultdict(list)
    for team, phone in players.values_list("team__number", "phone"):
        phones[team].append(phone)
    return phones
