"""Which QR codes are on paper, and which of them no longer lead to this server."""

from typing import NamedTuple

from tournament.core import network
from tournament.models import Event
from tournament.models.hall import MAX_ADDRESS_LENGTH


class PrintedCodes(NamedTuple):
    """The codes of one print-out. They are noted as their origin with the print-out as fragment, never a token."""

    origin: str
    print_out: str

    @classmethod
    def noted_as(cls, address: str) -> "PrintedCodes":
        origin, _mark, print_out = address.partition("#")
        return cls(origin, print_out)

    @property
    def fragment(self) -> str:
        return f"#{self.print_out}"

    @property
    def address(self) -> str:
        return self.origin[: MAX_ADDRESS_LENGTH - len(self.fragment)] + self.fragment


def outdated_codes(event: Event, origin: str) -> list[PrintedCodes]:
    """Return the printed codes that do not hold `origin`, which is empty if phones cannot reach the server."""
    noted = map(PrintedCodes.noted_as, event.printed_addresses.order_by("id").values_list("address", flat=True))
    # A contest on paper alone has nothing better to print, and is not nagged.
    return [
        codes
        for codes in noted
        if codes.origin != origin and (origin or not network.is_private_to_this_computer(codes.origin))
    ]
