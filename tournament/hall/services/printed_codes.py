"""Remembers which addresses went onto paper, so that the organizer can be told when they stop working."""

from tournament.core.network import is_private_to_this_computer, origin_of
from tournament.hall.queries.printed_codes import PrintedCodes
from tournament.models import Event, PrintedAddress, Stamp
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction


def note_printed(event: Event, print_out: str, link: str, *, whole: bool = True) -> None:
    """Record a print-out's origin from any one of its links. A whole one that phones can open replaces the last.

    It is a note about paper and no change to the event, so it takes no lock and is not logged.
    """
    codes = PrintedCodes(origin_of(link), print_out)
    PrintedAddress.objects.get_or_create(event=event, address=codes.address)
    if whole and not is_private_to_this_computer(link):
        event.printed_addresses.filter(address__endswith=codes.fragment).exclude(address=codes.address).delete()


def forget_printed(event: Event, actor: Actor, addresses: list[str], reason: str = "") -> None:
    """Forget the printed codes that held these origins, as the organizer has no more use for them."""
    with event_transaction(event, actor, reason) as change:
        noted = list(change.event.printed_addresses.all())
        for origin in dict.fromkeys(addresses):
            if ids := [one.pk for one in noted if PrintedCodes.noted_as(one.address).origin == origin]:
                change.event.printed_addresses.filter(pk__in=ids).delete()
                change.log(Action.REPLACE_CODES, address=origin, renews=Stamp.PRIVATE)
