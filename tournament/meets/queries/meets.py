"""A meet, who may change it, and what its public pages need of each event."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from scoring.limits import MAX_EVENTS_IN_MEET
from scoring.messages import excerpt
from scoring.messages import gettext_noop as _
from tournament.core.refusals import Forbidden, NotFound
from tournament.models import Event, Meet, User
from tournament.standings.queries.attendance import event_demotions
from tournament.standings.queries.standings import standings_of
from tournament.state.access import hall_mates
from tournament.state.cache import snapshot_of
from tournament.state.halls import table_range
from tournament.state.records import TeamInfo
from tournament.state.search import find_among
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class Summary:
    """The little that a meet needs of an event, so that a long season does not hold a snapshot for each station."""

    event: Event
    teams: Mapping[int, TeamInfo]
    rounds: int
    """How many are published."""
    ranks: Mapping[int, int]
    """Empty until it is finished. A team that never came or was disqualified has none."""
    unit_teams: int


class Clash(NamedTuple):
    first: Event
    second: Event
    table: int
    """The lowest number that both use."""


def find_meet(slug: str) -> Meet:
    if slug.isprintable():  # PostgreSQL refuses even to look for a NUL.
        with suppress(Meet.DoesNotExist):
            return Meet.objects.get(slug=slug)
    raise NotFound(_("There is no meet at the address “%(slug)s”."), slug=excerpt(slug))


def meet_of(event: Event) -> Meet:
    if event.meet_id is None:
        raise NotFound(_("This event has no other divisions or stations."))
    return find_meet(event.meet_id)


def events_of(meet: Meet) -> list[Event]:
    return list(meet.events.order_by("place_in_meet", "pk"))


def manages_meet(user: User, meet: Meet) -> bool:
    return not meet.events.exclude(organizers=user).exists()


def check_manages_meet(user: User, meet: Meet) -> None:
    if not manages_meet(user, meet):
        raise Forbidden(_("Only somebody who organizes all the events of “%(name)s” can do this."), name=meet.name)


def summaries_of(meet: Meet) -> list[Summary]:
    return [_summary(event.slug, event.play_stamp) for event in events_of(meet)]


@lru_cache(maxsize=2 * MAX_EVENTS_IN_MEET)
def _summary(slug: str, _play_stamp: str) -> Summary:
    snapshot, ranks = snapshot_of(slug), {}
    if snapshot.finished:
        unplaced = event_demotions(snapshot, len(snapshot.rounds))
        ranks = {row.team: row.rank for row in standings_of(snapshot).rows if row.team not in unplaced}
    return Summary(snapshot.event, snapshot.teams, len(snapshot.rounds), ranks, snapshot.rules.unit_teams)


def search(summaries: Sequence[Summary], query: str) -> list[tuple[Event, TeamInfo]]:
    """Find a name in every event, those that are not over first."""
    return [
        (one.event, one.teams[number])
        for one in sorted(summaries, key=lambda one: one.event.finished_at is not None)
        for number in sorted(find_among(one.teams, query))
    ]


def still_to_seat(meet: Meet) -> list[Snapshot]:
    return [snapshot_of(event.slug) for event in events_of(meet) if not event.finished_at]


def clashes(meet: Meet) -> list[Clash]:
    """Return the unfinished events of one day whose table numbers overlap."""
    return [
        Clash(one.event, other.event, min(shared))
        for one, other in combinations(still_to_seat(meet), 2)
        if one.event.date == other.event.date and (shared := numbers_used(one) & numbers_used(other))
    ]


def clashes_of(event: Event) -> list[Clash]:
    """Return those that concern an event, once it is a division. A season's undated stations all begin at table 1."""
    if not event.meet_id or event.finished_at or not (event.date or hall_mates(event)):
        return []
    return [clash for clash in clashes(meet_of(event)) if event in (clash.first, clash.second)]


def numbers_used(snapshot: Snapshot) -> set[int]:
    return {*table_range(snapshot), *(team.fixed_table for team in snapshot.teams.values() if team.fixed_table)}
