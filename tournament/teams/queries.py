"""What is kept out of the snapshot: phone numbers, which are for organizers alone, and those who entered alone."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from scoring.pairing import draw_digest
from tournament.core.fingerprints import fingerprint
from tournament.models import Event, Individual, Player


def phones_of(event: Event, teams: Collection[int] | None = None) -> defaultdict[int, list[str]]:
    """Return the phone numbers by team number, in the order of each team's players."""
    players = Player.objects.current().filter(team__event=event)
    if teams is not None:
        players = players.filter(team__number__in=teams)
    phones = defaultdict(list)
    for team, phone in players.values_list("team__number", "phone"):
        phones[team].append(phone)
    return phones


def leaders_phones_of(event: Event) -> defaultdict[int, str]:
    """Return them by team number."""
    return defaultdict(str, event.teams.exclude(leader_phone="").values_list("number", "leader_phone"))


@dataclass(frozen=True)
class PartnerLine:
    """An individual as anyone may see them."""

    id: int
    number: int
    """In their draw, or in the next one."""
    name: str
    unit: str
    seed: str | None = None
    team: int | None = None

    @property
    def digest(self) -> str:
        return draw_digest(self.seed, self.number) if self.seed else ""


def without_partners(event: Event) -> list[Individual]:
    """Return those who wait for partners, in the order that numbers them."""
    return list(Individual.objects.filter(event=event, team=None).order_by("pk"))


def fingerprint_of_waiting(waiting: Iterable[Individual]) -> str:
    return fingerprint([(one.pk, one.seed) for one in waiting])


def partner_lines(event: Event) -> list[PartnerLine]:
    """List those who wait for partners, and then those who were drawn, in the order drawn."""
    waiting = [PartnerLine(one.pk, number, one.name, one.unit) for number, one in enumerate(without_partners(event), 1)]
    rows = Individual.objects.filter(event=event).exclude(team=None)
    drawn = (PartnerLine(*row) for row in rows.values_list("pk", "number", "name", "unit", "seed", "team__number"))
    return [*waiting, *sorted(drawn, key=lambda line: (line.team, line.digest))]
