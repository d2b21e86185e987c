"""Playing cards, written as `10H`, `AS`, `SJ` and `BJ`."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _

ACE, SMALL_JOKER, BIG_JOKER = 14, 16, 17
ABOVE_ACE = 15
"""The strength of a rank that a game lifts over the ace, such as a level card."""

FACES = dict(enumerate(["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"], start=2))
SUITS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
_JOKERS = {SMALL_JOKER: ("SJ", _("small joker")), BIG_JOKER: ("BJ", _("big joker"))}


class Card(NamedTuple):
    rank: int
    suit: str = ""

    @property
    def is_joker(self) -> bool:
        return self.rank in _JOKERS

    @property
    def code(self) -> str:
        return code_of(self.rank) + self.suit

    @property
    def name(self) -> Message | str:
        return name_of(self.rank) if self.is_joker else SUITS[self.suit] + FACES[self.rank]


def code_of(rank: int) -> str:
    return _JOKERS[rank][0] if rank in _JOKERS else FACES[rank]


def name_of(rank: int) -> Message | str:
    return Message(_JOKERS[rank][1]) if rank in _JOKERS else FACES[rank]


DECK = {card.code: card for card in [*(Card(rank, suit) for suit in SUITS for rank in FACES), *map(Card, _JOKERS)]}


def read_cards(given: object, *, decks: int, jokers: bool = True) -> list[Card]:
    if not isinstance(given, list) or not 0 < len(given) <= decks * len(DECK):
        raise BadInput(_("Give the cards as a list of 1 to %(most)s."), most=decks * len(DECK))
    cards = []
    for code in given:
        card = DECK.get(code.strip().upper()) if isinstance(code, str) else None
        if card is None:
            raise BadInput(_("“%(given)s” is not a card. Write them like 10H, AS, SJ and BJ."), given=excerpt(code))
        if card.is_joker and not jokers:
            raise BadInput(_("This game is played without jokers."))
        cards.append(card)
    check_copies(cards, decks)
    return cards


def check_copies(cards: Iterable[Card], decks: int) -> None:
    for card, copies in Counter(cards).items():
        if copies > decks:
            text = _("There cannot be %(copies)s of %(card)s: the game has only %(decks)s.")
            raise BadInput(text, copies=copies, card=card.name, decks=decks)


def top_of_run(ranks: Collection[int]) -> int | None:
    """The highest rank, if the ranks follow one another. The ace goes at either end, and jokers take no part."""
    for ace in (ACE, 1):
        run = sorted(ace if rank == ACE else rank for rank in ranks)
        if run[-1] <= ACE and run == list(range(run[0], run[0] + len(run))):
            return run[-1]
    return None
