"""Rules that only the score pads apply, written again in Python for the browser tests to compare them with."""

from typing import NamedTuple

from scoring.games.gouji.deals import Player


class Tribute(NamedTuple):
    cause: str
    """`last`, `second_last`, or the kind of a mark."""
    payer: Player
    receiver: Player


def tribute_after(deal):
    """Return the Gouji tributes that are due before the next deal."""
    places, rebels = deal.places, deal.rebels
    by_place = [Tribute("last", places[-1], places[0]), Tribute("second_last", places[-2], places[1])]
    return [
        *(due for due in by_place[len(rebels) :] if due.payer.team != due.receiver.team),
        *(
            Tribute(mark.kind, mark.player, mark.rival)
            for mark in deal.marks
            if mark.rival and mark.player not in rebels
        ),
    ]


def next_dealer(hands):
    """Return who deals next in Kawuxing, or None until somebody has won: the first dealer then deals on."""
    for hand in reversed(hands):
        if hand.winners:
            return hand.discarder if len(hand.winners) > 1 else next(iter(hand.winners))
    return None
