"""How phones reach this server, whether one has, and whether the codes on paper still lead to it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from tournament.core import network
from tournament.hall.queries.printed_codes import PrintedCodes, outdated_codes
from tournament.models import Event

# Yesterday's trial in the office says nothing about today's hall.
VISIT_COUNTS_FOR = timedelta(hours=1)


class Reachability(StrEnum):
    PUBLIC = "public"
    """The server has a fixed address, so there is nothing to choose."""
    HALL = "hall"
    NO_NETWORK = "no_network"
    THIS_COMPUTER = "this_computer"
    """It is not open to the hall."""


@dataclass(frozen=True)
class CandidateAddress:
    address: str
    interface: str
    virtual: bool


@dataclass(frozen=True)
class Connection:
    reach: Reachability
    origin: str
    """What new codes hold. Empty if phones cannot reach the server."""
    candidates: list[CandidateAddress]
    chosen: str
    reached_at: datetime | None
    outdated_codes: list[PrintedCodes]

    @property
    def outdated(self) -> list[str]:
        """The origins of printed codes that are not the one in use."""
        return list(dict.fromkeys(codes.origin for codes in self.outdated_codes))

    @property
    def host(self) -> str | None:
        return urlsplit(self.origin).hostname

    @property
    def choice_is_gone(self) -> bool:
        return bool(self.chosen and self.candidates) and all(one.address != self.chosen for one in self.candidates)


def origin_for_phones(request: HttpRequest) -> str:
    origin = network.origin_of(network.link_for_others(request, "/"))
    return "" if network.is_private_to_this_computer(origin) else origin


def connection_of(request: HttpRequest, event: Event) -> Connection:
    origin = origin_for_phones(request)
    if settings.PUBLIC_URL:
        reach = Reachability.PUBLIC
    elif origin:
        reach = Reachability.HALL
    else:
        reach = Reachability.NO_NETWORK if network.serves_the_hall() else Reachability.THIS_COMPUTER
    visit = event.phone_visits.filter(address=origin, at__gt=timezone.now() - VISIT_COUNTS_FOR).first()
    outdated = outdated_codes(event, origin)
    return Connection(reach, origin, candidates(), network.chosen_address(), visit.at if visit else None, outdated)


def candidates() -> list[CandidateAddress]:
    """The addresses to choose from, in an order that choosing does not change."""
    if not network.serves_the_hall():
        return []
    found = network.interfaces()
    names = {address: name for name, address in found}
    return [CandidateAddress(one, names[one], network.is_virtual(names[one])) for one in network.best_first(found)]
