"""Remembers which addresses went onto paper, so that the organizer can be told when they stop working."""

from tournament.models import Event, PrintedAddress
from tournament.models.hall import MAX_ADDRESS_LENGTH
from tournament.network import origin_of
from tournament.queries.log import Action
from tournament.services.changes import Actor, locked


def note_printed(event: Event, address: str) -> None:
    """Call it with any one link from a page of QR codes. Only the scheme, host and port are kept, never a token.

    It is a note about paper and no change to the event, so it takes no lock and is not logged.
    """
    PrintedAddress.objects.get_or_create(event=event, address=origin_of(address)[:MAX_ADDRESS_LENGTH])


def forget_printed(event: Event, actor: Actor, addresses: list[str], reason: str = "") -> None:
    """The organizer has replaced the codes that held these addresses."""
    with locked(event, actor, reason) as change:
        for printed in change.event.printed_addresses.filter(address__in=addresses):
            printed.delete()
            change.log(Action.REPLACE_CODES, address=printed.address, renews=None)
