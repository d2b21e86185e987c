"""Which erasures of phone numbers a backup has missed.

The record of an erasure is its entry in the event's log. A backup that holds the event without that entry is older.
It loses the numbers and gains the entry, so it is purged once, and numbers entered after an erasure are left alone.

A backup from before a roster was divided holds a division's teams in another event. It is purged in the same way when
that division's numbers are erased, but keeps those that the other divisions still have.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tournament.backups.queries.archive import Row
from tournament.backups.queries.backups import Backup
from tournament.backups.queries.contents import HeldEvent, Identity
from tournament.models import Event, Individual, Player, SignUp, Team
from tournament.state.actions import Action


class Erasure(NamedTuple):
    action: Action
    at: str
    actor: str


class Purge(NamedTuple):
    """What is due to one event in one backup."""

    missed: list[Erasure]
    spared: Container[str]


@dataclass(frozen=True)
class Erasures:
    of_events: Mapping[Identity, Mapping[str, str]]
    """When each one's numbers were erased, and by whom."""
    of_meets: Mapping[str, Mapping[str, str]]
    """The same for the divisions of each meet that gave or took teams."""
    moves: Mapping[Identity, Mapping[str, str]]
    """Each event's, as it was last seen: a move that a restore undid counts no more."""
    still_held: Container[str]

    def due_to(self, event: HeldEvent) -> Purge | None:
        own = self.of_events.get(event.identity, {})
        missed = [Erasure(Action.ERASE_PHONES, at, by) for at, by in own.items() if at not in event.erasures]
        meets = (meet for at, meet in self.moves.get(event.identity, {}).items() if at not in event.moves)
        elsewhere = {at: by for meet in meets for at, by in self.of_meets.get(meet, {}).items() if at not in own}
        moved = [Erasure(Action.ERASE_MOVED_PHONES, at, by) for at, by in elsewhere.items()]
        moved = [one for one in moved if one.at not in event.erasures_elsewhere]
        return Purge(missed + moved, () if missed else self.still_held) if missed or moved else None


def erasures_of(events: Iterable[HeldEvent], found: Iterable[Backup], still_held: Container[str] = ()) -> Erasures:
    """Gather what these events, or backups listed newest first, record. Backups remember an event that is gone."""
    of_events: defaultdict[Identity, dict[str, str]] = defaultdict(dict)
    of_meets: defaultdict[str, dict[str, str]] = defaultdict(dict)
    moves: dict[Identity, Mapping[str, str]] = {}
    for event in *events, *(event for backup in found for event in backup.events_and_rehearsals):
        of_events[event.identity] |= event.erasures
        moves.setdefault(event.identity, event.moves)
        for meet in event.moves.values():
            of_meets[meet] |= event.erasures
    return Erasures(of_events, of_meets, moves, still_held)


def phones_of_divisions(live: Iterable[HeldEvent]) -> set[str]:
    """Return the numbers that those of these events which gave or took teams have now."""
    events = Event.objects.filter(pk__in=[event.id for event in live if event.moves])
    waiting = SignUp.objects.filter(event__in=events, waiting_entry__isnull=False)
    return {
        *Player.objects.filter(team__event__in=events).values_list("phone", flat=True),
        *Team.objects.filter(event__in=events).values_list("leader_phone", flat=True),
        *Individual.objects.filter(event__in=events).values_list("phone", flat=True),
        *(row[key] for one in waiting for row, key in phones_in(one.waiting_entry)),
    }


def phones_in(entry: Row | None) -> list[tuple[Row, str]]:
    """Return where there is a number in an entry as the waiting list stores it, or in a team's row."""
    places = [(entry, "leader_phone"), *((player, "phone") for player in entry.get("players", ()))] if entry else []
    return [(row, key) for row, key in places if row.get(key)]
