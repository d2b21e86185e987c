"""The ladder: the levels that follow from a table's hands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.games.climbing.levels import Level
from scoring.games.guandan.rules import GuandanRules
from scoring.games.sheets import seated_team
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet

HAND_KEYS = ("winner", "partner")
LAST = 4
CLIMBS = {2: 3, 3: 2, LAST: 1}
"""By the place of the winner's partner."""


@dataclass(frozen=True)
class Hand:
    winner: int
    partner: int


@dataclass(frozen=True)
class Ladder:
    levels: Mapping[int, Level]
    failures: Mapping[int, int]
    owner: int | None = None
    """The team at whose level the next hand is played. The first hand belongs to neither."""


def read_hand(given: Sheet, teams: Sequence[int]) -> Hand:
    partner = given.get("partner")
    if not isinstance(partner, int) or partner not in CLIMBS:
        raise BadInput(_("The place of the winner's partner is 2, 3 or 4."))
    return Hand(seated_team(given.get("winner"), teams), partner)


def climb(start: Mapping[int, Level], hands: Sequence[Hand], rules: GuandanRules) -> list[Ladder]:
    """Return the ladder at the start, and after each hand."""
    ladders = [Ladder(start, dict.fromkeys(start, 0))]
    for played, hand in enumerate(hands):
        if max(ladders[-1].levels.values()) > rules.top:
            text = _("A team passed %(target)s in hand %(hand)s, which ends the table.")
            raise BadInput(text, target=rules.target, hand=played)
        ladders.append(_after(ladders[-1], hand, rules))
    return ladders


def _after(ladder: Ladder, hand: Hand, rules: GuandanRules) -> Ladder:
    owner, levels, failures = ladder.owner, dict(ladder.levels), dict(ladder.failures)
    levels[hand.winner] = Level(min(levels[hand.winner] + CLIMBS[hand.partner], rules.top))
    if owner is None or ladder.levels[owner] is not rules.top:
        return replace(ladder, levels=levels, owner=hand.winner)

    if hand.winner == owner and hand.partner != LAST:
        levels[owner] = Level(rules.top + 1)
    elif hand.winner == owner or rules.lost_ace_hand_counts:
        failures[owner] += 1
        if failures[owner] == rules.ace_attempts:
            levels[owner], failures[owner] = Level.TWO, 0
    return Ladder(levels, failures, hand.winner)
