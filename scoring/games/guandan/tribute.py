"""Who pays what tribute (进贡), and who leads. Seats are numbered 1 to 4, counter-clockwise."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scoring.desk import Answer, Asked, DeskQuestion
from scoring.desk.cards import BIG_JOKER, FACES, Card, check_copies, read_cards
from scoring.games.climbing.levels import Level
from scoring.games.guandan.plays import DECKS, is_wild, level_played, strength
from scoring.games.guandan.rules import GuandanRules
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _

SEATS = [1, 2, 3, 4]
HAND_SIZE = 27


class Tribute(NamedTuple):
    payer: int
    receiver: int
    card: Card


def who_pays(asked: Asked, rules: GuandanRules) -> Answer:
    level, order = level_played(asked), _order(asked.get("order"))
    first, _second, third, last = order
    payers = [third, last] if third % 2 == last % 2 else [last]
    hands = _hands(asked.get("hands"), payers)
    big_jokers = [hands[seat].count(Card(BIG_JOKER)) for seat in payers]
    if (sum(big_jokers) if rules.jokers_resist_together else max(big_jokers)) == DECKS:
        reason = Message(
            _("Both big jokers are held by those who would pay, so nobody pays and seat %(seat)s leads."), seat=first
        )
        return {
            "resisted": True,
            "tributes": [],
            "leader": first,
            "ruling": Message(_("Tribute is resisted")),
            "reason": reason,
        }

    tributes, why = _tributes({seat: _highest(hands[seat], level, seat) for seat in payers}, order, level, rules)
    leader = next(tribute.payer for tribute in tributes if tribute.receiver == first)
    choose = len(tributes) > 1 and rules.payers_choose_lead
    paid = _("seat %(payer)s pays %(card)s to seat %(receiver)s")
    return {
        "resisted": False,
        "tributes": [{"from": one.payer, "to": one.receiver, "card": one.card.code} for one in tributes],
        "leader": None if choose else leader,
        "ruling": Message(
            _("%(paid)s; the payers choose who leads") if choose else _("%(paid)s; seat %(leader)s leads"),
            paid=[Message(paid, payer=one.payer, card=one.card.name, receiver=one.receiver) for one in tributes],
            leader=leader,
        ),
        "reason": Message(
            _("%(why)s A payer gives their highest card, wilds aside, and an opponent may return any card.")
            if rules.any_return_to_opponent and first % 2 != last % 2
            else _(
                "%(why)s A payer gives their highest card, wilds aside, and gets back one no higher than %(most)s, "
                "or else the lowest held."
            ),
            why=Message(why),
            most=FACES[rules.highest_return],
        ),
    }


def _tributes(
    cards: Mapping[int, Card], order: Sequence[int], level: Level, rules: GuandanRules
) -> tuple[list[Tribute], str]:
    payers = sorted(cards, key=lambda seat: -strength(cards[seat].rank, level))
    if len(payers) == 1:
        receivers, why = [order[0]], _("The last player out pays the first, even a partner.")
    elif len({card.rank for card in cards.values()}) > 1:
        receivers, why = list(order[:2]), _("Both of the losing team pay, and the higher card goes to the first out.")
    elif rules.equal_tributes_clockwise:
        receivers = [SEATS[seat - 2] for seat in payers]
        why = _("The two cards are equal, so each goes clockwise, to the player before.")
    else:
        receivers = [SEATS[seat % 4] for seat in payers]
        why = _("The two cards are equal, so each goes counter-clockwise, to the next player.")
    return [Tribute(payer, receiver, cards[payer]) for payer, receiver in zip(payers, receivers, strict=True)], why


def _highest(hand: Sequence[Card], level: Level, seat: int) -> Card:
    payable = [card for card in hand if not is_wild(card, level)]
    if not payable:
        raise BadInput(_("A wild is never paid. Add the next highest card of seat %(seat)s."), seat=seat, field="hands")
    return max(payable, key=lambda card: strength(card.rank, level))


def _order(given: object) -> list[int]:
    if not isinstance(given, list) or sorted(map(str, given)) != list(map(str, SEATS)):
        raise BadInput(_("Give the seats 1 to 4, each once, in the order they went out."), field="order")
    return list(map(int, given))


def _hands(given: object, payers: Sequence[int]) -> dict[int, list[Card]]:
    if not isinstance(given, Mapping) or not set(map(str, SEATS)).issuperset(map(str, given)):
        raise BadInput(_("Give the hands as an object keyed by seat, 1 to 4."), field="hands")
    hands = {int(seat): read_cards(cards, decks=DECKS) for seat, cards in given.items() if cards != []}
    if missing := [seat for seat in payers if seat not in hands]:
        raise BadInput(_("Give the highest cards of seat %(seats)s."), seats=missing, field="hands")
    if any(len(hand) > HAND_SIZE for hand in hands.values()):
        raise BadInput(_("A hand has at most %(most)s cards."), most=HAND_SIZE, field="hands")
    check_copies((card for hand in hands.values() for card in hand), DECKS)
    return hands


QUESTION = DeskQuestion("tribute", Message(_("Who pays tribute?")), who_pays, ["level", "order", "hands"])
