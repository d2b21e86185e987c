"""Who pays whom for one hand, and why, and who deals next."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from scoring.games.kawuxing.patterns import Pattern, share_for
from scoring.games.kawuxing.rules import KawuxingRules
from scoring.messages import Message
from scoring.messages import gettext_noop as _


class KongKind(StrEnum):
    CONCEALED = auto()
    ADDED = auto()
    DIRECT = auto()


_KONGS = {
    KongKind.CONCEALED: (2, _("Concealed kong")),
    KongKind.ADDED: (1, _("Added kong")),
    KongKind.DIRECT: (2, _("Direct kong")),
}


@dataclass(frozen=True)
class Kong:
    team: int
    kind: KongKind
    discarder: int | None = None
    chain: int = 1
    """Its place in a run of kongs (杠上杠)."""


@dataclass(frozen=True)
class Hand:
    winners: Mapping[int, Sequence[Pattern]]
    """Empty for a drawn hand (荒庄)."""
    discarder: int | None = None
    revealed: Sequence[int] = ()
    """In the order of revealing (亮倒)."""
    kongs: Sequence[Kong] = ()


@dataclass(frozen=True)
class Payment:
    payer: int
    payee: int
    amount: int
    reason: Message


def payments_for(hand: Hand, teams: Sequence[int], rules: KawuxingRules) -> list[Payment]:
    payments = [payment for winner in hand.winners for payment in _for_win(winner, hand, teams, rules)]
    if not hand.winners and hand.revealed:
        first, reason = hand.revealed[0], Message(_("First to reveal in a drawn hand."))
        payments += [Payment(first, team, 1, reason) for team in teams if team != first]
    return payments + [payment for kong in hand.kongs for payment in _for_kong(kong, teams)]


def net_scores(payments: Sequence[Payment], teams: Sequence[int]) -> dict[int, int]:
    scores = dict.fromkeys(teams, 0)
    for payment in payments:
        scores[payment.payer] -= payment.amount
        scores[payment.payee] += payment.amount
    return scores


def _for_win(winner: int, hand: Hand, teams: Sequence[int], rules: KawuxingRules) -> Iterator[Payment]:
    share = share_for(hand.winners[winner], rules, revealed=winner in hand.revealed)
    if hand.discarder is None:
        reason = Message(_("Self-drawn. %(share)s"), share=share.reason)
        yield from (Payment(team, winner, share.amount, reason) for team in teams if team != winner)
    elif share.revealed:
        reason = Message(_("A discard to a revealed hand pays two shares. %(share)s"), share=share.reason)
        yield Payment(hand.discarder, winner, 2 * share.amount, reason)
    else:
        yield Payment(hand.discarder, winner, share.amount, Message(_("On a discard. %(share)s"), share=share.reason))


def _for_kong(kong: Kong, teams: Sequence[int]) -> Iterator[Payment]:
    worth, name = _KONGS[kong.kind]
    reason, factor = Message(name), 2 ** (kong.chain - 1)
    if kong.chain > 1:
        reason = Message(
            _("%(kong)s, number %(chain)s in a row: ×%(factor)s"), kong=reason, chain=kong.chain, factor=factor
        )
    payers = [team for team in teams if team != kong.team] if kong.discarder is None else [kong.discarder]
    return (Payment(payer, kong.team, worth * factor, reason) for payer in payers)
