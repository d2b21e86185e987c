"""From the sheet of a Kawuxing table to what each player earned."""

from collections.abc import Iterator, Sequence

from scoring.fields import Choice, Keys, Whole
from scoring.games.kawuxing.patterns import Pattern, flaws_in_mix
from scoring.games.kawuxing.payments import Hand, Kong, KongKind, net_scores, payments_for
from scoring.games.kawuxing.rules import KawuxingRules
from scoring.games.net_scores import ScoredHand, net_flaws, score_net
from scoring.games.sheets import flaws_in_hands, hands_of, seated_team, with_keys
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet, Verdict

HAND_KEYS = ("winners", "discarder", "revealed", "kongs")
MOST_KONGS = 12

_PATTERN = Choice({pattern.value: pattern.label.text for pattern in Pattern})
_KONG_KIND = Choice({kind.value: kind.value for kind in KongKind})


def score(sheet: Sheet, teams: Sequence[int], rules: KawuxingRules) -> Verdict:
    def score_hand(given: Sheet) -> ScoredHand:
        hand = read_hand(given, teams)
        return ScoredHand(_written(hand), net_scores(payments_for(hand, teams, rules), teams))

    return score_net(sheet, teams, rules, lambda: hands_of(sheet, HAND_KEYS, score_hand))


def flaws(sheet: Sheet, teams: Sequence[int], rules: KawuxingRules) -> Iterator[BadInput]:
    yield from net_flaws(sheet, teams, rules)
    yield from flaws_in_hands(sheet, HAND_KEYS, lambda hand: _flaws_in_hand(read_hand(hand, teams)))


def read_hand(given: Sheet, teams: Sequence[int]) -> Hand:
    discarder = None if given.get("discarder") is None else seated_team(given["discarder"], teams)
    winners = [_read_winner(winner, teams) for winner in listed(given, "winners", len(teams) - 1)]
    revealed = [seated_team(team, teams) for team in listed(given, "revealed", len(teams))]
    kongs = [_read_kong(kong, teams) for kong in listed(given, "kongs", MOST_KONGS)]
    hand = Hand(dict(sorted(winners)), discarder, revealed, kongs)
    if len(hand.winners) < len(winners) or len(set(revealed)) < len(revealed):
        raise BadInput(_("A player can win only once in a hand, and reveal only once."))
    return hand


def _flaws_in_hand(hand: Hand) -> Iterator[BadInput]:
    if hand.discarder in hand.winners:
        yield BadInput(_("Player %(team)s cannot win on their own discard."), team=hand.discarder)
    if hand.discarder is None and len(hand.winners) > 1:
        yield BadInput(_("Two players can win only on one discard. Say who discarded."))
    if hand.discarder is not None and not hand.winners:
        yield BadInput(_("A hand that nobody won has no discarder."))
    for patterns in hand.winners.values():
        yield from flaws_in_mix(patterns, self_drawn=hand.discarder is None)


def listed(given: Sheet, key: str, most: int) -> list[object]:
    """The list under a key that may be left out."""
    entries = [] if given.get(key) is None else given[key]
    if not isinstance(entries, list) or len(entries) > most:
        raise BadInput(_("Give “%(key)s” as a list of at most %(most)s."), key=key, most=most, field=key)
    return entries


def _read_winner(given: object, teams: Sequence[int]) -> tuple[int, list[Pattern]]:
    winner = with_keys(given, ("team", "patterns"))
    named = {_PATTERN.read(name) for name in Keys().read(listed(winner, "patterns", len(Pattern)))}
    return seated_team(winner.get("team"), teams), [pattern for pattern in Pattern if pattern in named]


def _read_kong(given: object, teams: Sequence[int]) -> Kong:
    kong = with_keys(given, ("team", "kind", "from", "chain"))
    team, kind = seated_team(kong.get("team"), teams), KongKind(_KONG_KIND.read(kong.get("kind")))
    discarder = None if kong.get("from") is None else seated_team(kong["from"], teams)
    if (kind is KongKind.DIRECT) != (discarder is not None) or discarder == team:
        raise BadInput(_("A direct kong, and no other kind, names the other player whose discard it took (from)."))
    return Kong(team, kind, discarder, 1 if kong.get("chain") is None else Whole(1, MOST_KONGS).read(kong["chain"]))


def _written(hand: Hand) -> Sheet:
    parts = {
        "winners": [{"team": team, "patterns": list(map(str, patterns))} for team, patterns in hand.winners.items()],
        "discarder": hand.discarder,
        "revealed": list(hand.revealed),
        "kongs": [
            _without_blanks({"team": kong.team, "kind": kong.kind.value, "from": kong.discarder, "chain": kong.chain})
            for kong in hand.kongs
        ],
    }
    return _without_blanks(parts)


def _without_blanks(parts: Sheet) -> Sheet:
    return {key: value for key, value in parts.items() if value}
