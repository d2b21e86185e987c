"""The rules in which one Guandan regulation differs from another."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from scoring.fields import Flag, Whole, rule, senseless_mix
from scoring.games.climbing.levels import Level
from scoring.games.climbing.rules import ClimbingRules
from scoring.limits import MAX_HANDS
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from scoring.rules import hand_limit

_IN_SCORES = {
    "level_score": "score_difference",
    "level_difference": "score_difference",
    "levels_climbed": "score",
    "aces_passed": None,
    "opponents_level_score": None,
    "head_to_head_level_score": None,
}
"""Each tie-break that is counted in levels, with the one that takes its place where there are none."""
_IN_LEVELS = {"score_difference": "level_difference", "score": "levels_climbed"}


@dataclass(frozen=True, kw_only=True)
class GuandanRules(ClimbingRules):
    ladder: bool = rule(
        Flag(),
        _("Teams climb the levels"),
        _("If not, every hand is played at 2, and scores 3, 2 or 1 for the team that wins it."),
        default=True,
    )
    ace_attempts: int | None = rule(
        Whole(1, MAX_HANDS),
        _("Attempts at the last level"),
        _("That is usually A. After this many failures a team goes back to 2. Leave it empty for no limit."),
        default=None,
        optional=True,
        scores_hands=True,
    )
    lost_ace_hand_counts: bool = rule(
        Flag(),
        _("Losing at one's own last level is a failed attempt"),
        _("If not, only winning that hand with the partner last is."),
        default=True,
        scores_hands=True,
    )
    max_hands: int | None = hand_limit()
    lone_wild: bool = rule(Flag(), _("A wild may be played alone"), _("It then counts as a level card."), default=True)
    jokers_resist_together: bool = rule(
        Flag(),
        _("Two payers may resist tribute together"),
        _("If not, one of them must hold both big jokers."),
        default=True,
    )
    highest_return: int = rule(Whole(2, 10), _("Highest card returned for a tribute"), default=10)
    any_return_to_opponent: bool = rule(
        Flag(),
        _("An opponent's tribute may be answered with any card"),
        _("That limit is then only for a partner."),
        default=False,
    )
    equal_tributes_clockwise: bool = rule(
        Flag(),
        _("Equal tributes go clockwise"),
        _("If not, each goes to the next player, counter-clockwise."),
        default=True,
    )
    payers_choose_lead: bool = rule(
        Flag(),
        _("After two tributes the payers choose who leads"),
        _("If not, whoever paid the first out leads."),
        default=False,
    )

    @property
    def uncounted(self) -> Collection[str]:
        return _IN_LEVELS if self.ladder else _IN_SCORES

    def idle(self) -> Iterator[str]:
        yield from super().idle()
        if not self.ladder:
            yield from ("target", "passing_ace_wins", "ace_attempts")
        if not (self.ladder and self.ace_attempts):
            yield "lost_ace_hand_counts"

    def implied_by(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        implied = super().implied_by(changes)
        if changes.get("ladder") is not (not self.ladder):
            return implied
        counterparts: Mapping[str, str | None] = _IN_SCORES if self.ladder else _IN_LEVELS
        tiebreaks = (counterparts.get(key, key) for key in implied.get("tiebreaks", self.tiebreaks))
        return {
            "tiebreaks": list(dict.fromkeys(filter(None, tiebreaks))),
            "rank_by": counterparts.get(self.rank_by, self.rank_by),
            "target": Level.ACE.face,
            "ace_attempts": None,
        }

    def flaws(self) -> Iterator[BadInput]:
        yield from super().flaws()
        of_the_other_kind = {
            "rank_by": self.rank_by in self.uncounted,
            "match_by": self.match_by in self.uncounted,
            "tiebreaks": any(key in self.uncounted for key in self.tiebreaks),
            "target": not self.ladder and self.top is not Level.ACE,
            "ace_attempts": not self.ladder and self.ace_attempts is not None,
        }
        why = (
            _("Teams that climb have levels, and no scores.")
            if self.ladder
            else _("Where every hand is played at 2, teams have scores, and no levels.")
        )
        for key, wrong in of_the_other_kind.items():
            if wrong:
                yield senseless_mix(type(self), key, "ladder", Message(why))
