"""From the sheet of a Kawuxing table to what each player earned."""

from collections.abc import Sequence

from scoring.fields import Choice, Keys, Whole
from scoring.games.kawuxing.patterns import Pattern, check_mix
from scoring.games.kawuxing.payments import Hand, Kong, KongKind, net_scores, payments_for
from scoring.games.kawuxing.rules import KawuxingRules
from scoring.games.net_scores import ScoredHand, judge_net
from scoring.games.sheets import seated_team, with_keys
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet, Verdict

MOST_KONGS = 12

_PATTERN = Choice({pattern.value: pattern.label.text for pattern in Pattern})
_KONG_KIND = Choice({kind.value: kind.value for kind in KongKind})


def judge(sheet: Sheet, teams: Sequence[int], rules: KawuxingRules) -> Verdict:
    def score(given: Sheet) -> ScoredHand:
        hand = read_hand(given, teams)
        return ScoredHand(_written(hand), net_scores(payments_for(hand, teams, rules), teams))

    return judge_net(sheet, teams, ("winners", "discarder", "revealed", "kongs"), score)


def read_hand(given: Sheet, teams: Sequence[int]) -> Hand:
    discarder = None if given.get("discarder") is None else seated_team(given["discarder"], teams)
    winners = [_read_winner(winner, teams) for winner in listed(given, "winners", len(teams) - 1)]
    revealed = [seated_team(team, teams) for team in listed(given, "revealed", len(teams))]
    kongs = [_read_kong(kong, teams) for kong in listed(given, "kongs", MOST_KONGS)]
    hand = Hand(dict(sorted(winners)), discarder, revealed, kongs)
    if len(hand.winners) < len(winners) or len(set(revealed)) < len(revealed):
        raise BadInput(_("A player can win only once in a hand, and reveal only once."))
    if discarder in hand.winners:
        raise BadInput(_("Player %(team)s cannot win on their own discard."), team=discarder)
    if discarder is None and len(winners) > 1:
        raise BadInput(_("Two players can win only on one discard. Say who discarded."))
    if discarder is not None and not winners:
        raise BadInput(_("A hand that nobody won has no discarder."))
    for patterns in hand.winners.values():
        check_mix(patterns, self_drawn=discarder is None)
    return hand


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
