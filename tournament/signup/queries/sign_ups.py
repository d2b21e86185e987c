"""Where sign-up stands: whether it is open, who waits, and which places are left."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from django.db.models import QuerySet
from django.utils import timezone

from scoring.limits import MAX_TEAMS
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.core.refusals import NotFound
from tournament.models import Admission, Event, SignUp, Status, Team, Unit
from tournament.state.snapshot import Snapshot
from tournament.teams.queries import leaders_phones_of, phones_of, without_partners


class SignUpState(StrEnum):
    ENTERED = "entered"
    AWAITING_PARTNER = "awaiting_partner"
    """It has a place, and partners are yet to be drawn."""
    WAITING = "waiting"
    OUT = "out"
    """Its team was withdrawn or disqualified by an organizer."""
    CANCELLED = "cancelled"
    REMOVED = "removed"
    """An organizer took it off the waiting list, or removed its team."""


def admission_of(event: Event) -> Admission:
    return Admission.objects.filter(event=event).first() or Admission(event_id=event.pk)


def is_paired(snapshot: Snapshot) -> bool:
    return bool(snapshot.rounds or snapshot.draft)


def why_closed(snapshot: Snapshot, admission: Admission) -> Message | None:
    if is_paired(snapshot):
        return Message(_("Sign-up has ended, because round 1 is paired."))
    if not admission.sign_up_open:
        return Message(_("Sign-up is not open."))
    if admission.deadline and timezone.now() >= admission.deadline:
        return Message(_("Sign-up closed at %(deadline)s."), deadline=to_the_minute(admission.deadline))
    return None


def to_the_minute(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M}"


def find_sign_up(token: str) -> SignUp:
    # PostgreSQL refuses even to look for a NUL.
    found = token.isprintable() and SignUp.objects.select_related("event", "team").filter(token=token).first()
    if not found:
        raise NotFound(_("This is not the link of any sign-up. Check that it is whole, or ask the organizer for it."))
    return found


def team_of(sign_up: SignUp) -> Team | None:
    return sign_up.individual.team if sign_up.individual else sign_up.team


def state_of(sign_up: SignUp) -> SignUpState:
    team = team_of(sign_up)
    if sign_up.waiting_entry:
        return SignUpState.WAITING
    if sign_up.individual and not team:
        return SignUpState.AWAITING_PARTNER
    if team and team.status == Status.ACTIVE:
        return SignUpState.ENTERED
    if sign_up.cancelled_at:
        return SignUpState.CANCELLED
    return SignUpState.OUT if team else SignUpState.REMOVED


def waiting_list(event: Event) -> QuerySet[SignUp]:
    """Return the sign-ups that wait for a place, earliest first."""
    return SignUp.objects.filter(event=event, waiting_entry__isnull=False).order_by("pk")


def place_in_line(sign_up: SignUp) -> int | None:
    return waiting_list(sign_up.event).filter(pk__lte=sign_up.pk).count() if sign_up.waiting_entry else None


def shared_phones(snapshot: Snapshot) -> dict[str, list[str]]:
    """The numbers given by more than one playing or waiting team, each with the names of those teams' players."""
    phones, leaders = phones_of(snapshot.event), leaders_phones_of(snapshot.event)
    given = [(team.label, [leaders[number], *phones[number]]) for number, team in snapshot.teams.items() if team.active]
    given += [(one.name, [one.phone]) for one in without_partners(snapshot.event)]
    for entry in waiting_list(snapshot.event).values_list("waiting_entry", flat=True):
        players = entry["players"] if entry else []
        numbers = [entry.get("leader_phone", "") if entry else "", *(one["phone"] for one in players)]
        given.append((" / ".join(one["name"] for one in players), numbers))
    users = defaultdict(list)
    for label, numbers in given:
        for phone in dict.fromkeys(filter(None, numbers)):
            users[phone].append(label)
    return {phone: labels for phone, labels in users.items() if len(labels) > 1}


def listed_units(event: Event) -> list[Unit]:
    return list(Unit.objects.filter(event=event, position__isnull=False).order_by("position"))


def unit_key(name: str) -> str:
    """Return a key that is equal for spellings that differ only in spaces, punctuation, width and case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold())) or name


@dataclass
class Places:
    """The limits of public sign-up, and how much of them is used. Only teams that are playing hold a place.

    Where partners are drawn, places count players, and each team that the limits allow is that many of them.
    """

    most: int
    usual_quota: int | None
    quotas: dict[str, int]
    taken: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Places":
        rules, each = snapshot.rules, snapshot.team_size // snapshot.entry_size
        quotas = {unit_key(unit.name): unit.quota * each for unit in listed_units(snapshot.event) if unit.quota}
        individuals = list(snapshot.event.individuals.values_list("unit", "team")) if snapshot.draws_partners else []
        playing = {team.id: team.unit for team in snapshot.teams.values() if team.active}
        drawn = {team for _unit, team in individuals}
        units = [unit for team, unit in playing.items() if team not in drawn] * each
        units += [unit for unit, team in individuals if team is None or team in playing]
        usual_quota = rules.teams_per_unit and rules.teams_per_unit * each
        return cls((rules.max_teams or MAX_TEAMS) * each, usual_quota, quotas, Counter(map(unit_key, units)))

    @property
    def left(self) -> int:
        return max(0, self.most - self.taken.total())

    def quota(self, unit: str) -> int | None:
        return self.quotas.get(unit_key(unit), self.usual_quota) if unit else None

    def unit_is_full(self, unit: str) -> bool:
        quota = self.quota(unit)
        return quota is not None and self.taken[unit_key(unit)] >= quota

    def obstacle(self, unit: str) -> Message | None:
        """Why one more team of this unit has no place, if it has none."""
        if self.unit_is_full(unit):
            return Message(_("%(unit)s has no place left; its quota is %(most)s."), unit=unit, most=self.quota(unit))
        if not self.left:
            return Message(_("All %(most)s places are taken."), most=self.most)
        return None

    def take(self, unit: str) -> None:
        self.taken[unit_key(unit)] += 1


def unit_of_waiting(sign_up: SignUp) -> str:
    return str(sign_up.waiting_entry["unit"]) if sign_up.waiting_entry else ""


def offer_places(places: Places, waiting: Sequence[SignUp]) -> Iterator[tuple[SignUp, Message | None]]:
    """Give the free places to those who wait, in turn. Yield each with what keeps it out, if anything does."""
    for sign_up in waiting:
        obstacle = places.obstacle(unit_of_waiting(sign_up))
        if not obstacle:
            places.take(unit_of_waiting(sign_up))
        yield sign_up, obstacle


def places_for_newcomers(snapshot: Snapshot, waiting: Sequence[SignUp]) -> Places:
    """Return the places left once the waiting list has had its turn, so that nobody jumps the queue."""
    places = Places.of(snapshot)
    list(offer_places(places, waiting))
    return places


@dataclass(frozen=True)
class UnitPlaces:
    name: str
    quota: int | None
    """Its own, or else the usual one."""
    teams: int
    waiting: int
    full: bool
    """For a newcomer."""


def unit_places(snapshot: Snapshot) -> list[UnitPlaces]:
    """Return each listed unit with its quota, its teams and how many wait."""
    waiting = list(waiting_list(snapshot.event))
    now, after_waiting = Places.of(snapshot), places_for_newcomers(snapshot, waiting)
    queues = Counter(unit_key(unit_of_waiting(sign_up)) for sign_up in waiting)
    return [
        UnitPlaces(
            name, now.quota(name), now.taken[unit_key(name)], queues[unit_key(name)], after_waiting.unit_is_full(name)
        )
        for name in (unit.name for unit in listed_units(snapshot.event))
    ]
