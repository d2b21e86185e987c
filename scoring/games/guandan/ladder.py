"""The ladder: the levels that follow from a table's hands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.games.guandan.levels import Level
from scoring.games.guandan.rules import GuandanRules
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _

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

    @property
    def passed(self) -> bool:
        return Level.PAST_ACE in self.levels.values()


def climb(start: Mapping[int, Level], hands: Sequence[Hand], rules: GuandanRules) -> Ladder:
    ladder = Ladder(start, dict.fromkeys(start, 0))
    for played, hand in enumerate(hands):
        if ladder.passed:
            raise BadInput(_("A team passed A in hand %(hand)s, which ends the table."), hand=played)
        ladder = _after(ladder, hand, rules)
    return ladder


def _after(ladder: Ladder, hand: Hand, rules: GuandanRules) -> Ladder:
    owner, levels, failures = ladder.owner, dict(ladder.levels), dict(ladder.failures)
    levels[hand.winner] = Level(min(levels[hand.winner] + CLIMBS[hand.partner], Level.ACE))
    if owner is None or ladder.levels[owner] is not Level.ACE:
        return replace(ladder, levels=levels, owner=hand.winner)

    if hand.winner == owner and hand.partner != LAST:
        levels[owner] = Level.PAST_ACE
    elif hand.winner == owner or rules.lost_ace_hand_counts:
        failures[owner] += 1
        if failures[owner] == rules.ace_attempts:
            levels[owner], failures[owner] = Level.TWO, 0
    return Ladder(levels, failures, hand.winner)
