"""Choosing the address that phones use, and noting that one has got through."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.core import network
from tournament.core.refusals import InvalidState
from tournament.hall.queries.connection import candidates
from tournament.models import Event, PhoneVisit
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction

# Anyone may open the trial page, and a hall full of them must not queue up in front of the results.
BETWEEN_VISITS = timedelta(seconds=5)


def choose_address(event: Event, actor: Actor, address: str, reason: str = "") -> None:
    """Set the address that phones use, for every event on this computer. An empty one leaves the choice to Touyou."""
    if settings.PUBLIC_URL:
        raise InvalidState(_("This server has the fixed address %(address)s."), address=settings.PUBLIC_URL)
    if not network.serves_the_hall():
        raise InvalidState(_("Touyou was started without --lan, so phones cannot reach it."))
    if address and address not in (candidate.address for candidate in candidates()):
        raise BadInput(
            _("This computer does not have the address “%(given)s”. Choose one from the list."),
            given=excerpt(address),
            field="address",
        )
    with event_transaction(event, actor, reason) as change:
        if address != network.chosen_address():
            network.remember_address(address)
            change.log(Action.CHOOSE_ADDRESS if address else Action.FORGET_ADDRESS, address=address, renews=None)


def note_phone(event: Event, origin: str) -> None:
    """Record that a phone got through. A visitor can claim any address, so only this server's own are kept."""
    own = [network.origin_at(candidate.address) for candidate in candidates()]
    if origin not in (settings.PUBLIC_URL, *own):
        return
    now = timezone.now()
    if not event.phone_visits.filter(address=origin, at__range=(now - BETWEEN_VISITS, now)).exists():
        PhoneVisit.objects.update_or_create(event=event, address=origin, defaults={"at": now})
