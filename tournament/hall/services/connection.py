"""Opening the hall, choosing the address that phones use, and noting that one has got through."""

import time
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.core import hall_switch, network
from tournament.core.refusals import Forbidden, InvalidState
from tournament.hall.queries.connection import candidates
from tournament.models import Event, PhoneVisit, Stamp, User
from tournament.state.access import administers
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction

# Anyone may open the trial page, and a hall full of them must not queue up in front of the results.
BETWEEN_VISITS = timedelta(seconds=5)
SECONDS_TO_SWITCH = 10


def check_may_switch(user: User) -> None:
    if not administers(user):
        raise Forbidden(_("Only this installation's first organizer may open it to the hall, or close it."))


def switch_hall(user: User, *, is_open: bool, asked_from: str) -> None:
    """Open this server to the hall's phones or close it, and return once that has happened."""
    check_may_switch(user)
    _check_address_is_not_fixed()
    if not network.has_hall_switch():
        raise InvalidState(_("Another web server runs Touyou here, and decides who can reach it."))
    if not (is_open or network.is_loopback(asked_from)):
        raise InvalidState(
            _("That would shut you out too. Turn it off on the computer that runs Touyou, at %(address)s."),
            address=network.origin_at("127.0.0.1"),
        )
    hall_switch.turn(on=is_open)
    deadline = time.monotonic() + SECONDS_TO_SWITCH
    while hall_switch.is_listening() != hall_switch.is_on() and time.monotonic() < deadline:
        time.sleep(0.05)
    if is_open and hall_switch.is_on() and not hall_switch.is_listening():
        hall_switch.turn(on=False)
        raise InvalidState(
            _("Port %(port)s could not be opened to the network. Close any program that blocks or uses it."),
            port=str(network.port()),
        )


def _check_address_is_not_fixed() -> None:
    if settings.PUBLIC_URL:
        raise InvalidState(_("This server has the fixed address %(address)s."), address=settings.PUBLIC_URL)


def choose_address(event: Event, actor: Actor, address: str, reason: str = "") -> None:
    """Set the address that phones use, for every event on this computer. An empty one leaves the choice to Touyou."""
    _check_address_is_not_fixed()
    if not network.serves_the_hall():
        raise InvalidState(_("Phones cannot reach Touyou yet. Turn on “Open to the hall” first."))
    if address and address not in (candidate.address for candidate in candidates()):
        raise BadInput(
            _("This computer does not have the address “%(given)s”. Choose one from the list."),
            given=excerpt(address),
            field="address",
        )
    with event_transaction(event, actor, reason) as change:
        if address != network.chosen_address():
            network.remember_address(address)
            change.log(
                Action.CHOOSE_ADDRESS if address else Action.FORGET_ADDRESS, address=address, renews=Stamp.PRIVATE
            )


def note_phone(event: Event, origin: str) -> None:
    """Record that a phone got through. A visitor can claim any address, so only this server's own are kept."""
    own = [network.origin_at(candidate.address) for candidate in candidates()]
    if origin not in (settings.PUBLIC_URL, *own):
        return
    now = timezone.now()
    if not event.phone_visits.filter(address=origin, at__range=(now - BETWEEN_VISITS, now)).exists():
        PhoneVisit.objects.update_or_create(event=event, address=origin, defaults={"at": now})
