"""The rules by which a slip of two levels is judged."""

from collections.abc import Iterator
from dataclasses import dataclass

from scoring.fields import Choice, Flag, Parts, Points, Section, Whole, rule, senseless_mix
from scoring.formats import FORMATS
from scoring.games.climbing.levels import TARGETS, Level
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from scoring.points import Thousandths
from scoring.rules import TwoSidedRules

WIDEST_LEAD = 13


@dataclass(frozen=True)
class Target(Choice):
    def read(self, given: object) -> str:
        return super().read(str(given).upper())


@dataclass(frozen=True, kw_only=True)
class Award:
    """What a team gets for a table that was not played."""

    points: Thousandths | None = rule(Points(), _("Points"), default=None, optional=True)
    level_score: int = rule(Whole(-100, 100), _("Level score"), default=0)
    level_difference: int = rule(Whole(-100, 100), _("Level difference"), default=0)


@dataclass(frozen=True, kw_only=True)
class ClimbingRules(TwoSidedRules):
    target: str = rule(
        Target({face: face for face in TARGETS}),
        _("Level to pass"),
        _("The climb stops there, and it takes the place of A in every rule about passing."),
        default="A",
        per_stage=True,
    )
    draw_margin: int = rule(
        Whole(0, WIDEST_LEAD - 1),
        _("Widest lead that is a draw"),
        _("A lead of more levels than this is a win."),
        default=0,
        per_stage=True,
    )
    passing_ace_wins: bool = rule(
        Flag(),
        _("Passing the last level always wins"),
        _("A team that passes it wins, however close the other team is. That level is usually A."),
        default=True,
    )
    forfeit_win: Award = rule(
        Parts(Award),
        _("When the opponent is absent"),
        _("Empty points are those of a win."),
        default={"level_score": 17, "level_difference": 4},
        section=Section.POINTS,
    )
    forfeit_loss: Award = rule(
        Parts(Award),
        _("For an absent team"),
        _("Empty points are those of a loss."),
        default={"level_score": 0, "level_difference": -4},
        section=Section.POINTS,
    )
    bye: Award = rule(
        Parts(Award),
        _("For a bye"),
        _("Empty points are those of a win."),
        default={"level_score": 17, "level_difference": 4},
        section=Section.POINTS,
    )

    @property
    def top(self) -> Level:
        """The level to pass."""
        return TARGETS[self.target]

    @property
    def faces(self) -> list[str]:
        """The levels that a team climbs through."""
        return [level.face for level in Level if level <= self.top]

    @property
    def widest_lead(self) -> int:
        return self.top + 1 - Level.TWO

    @property
    def least_ruled_lead(self) -> int:
        if self.offender_lead is not None:
            return self.offender_lead
        return min(max(self.forfeit_win.level_difference, 1), WIDEST_LEAD)

    def idle(self) -> Iterator[str]:
        yield from super().idle()
        if self.any_lead_wins:
            yield "draw_margin"
        if FORMATS[self.format].scheduled:
            yield "bye"

    def flaws(self) -> Iterator[BadInput]:
        yield from super().flaws()
        if self.draw_margin >= self.widest_lead and not (self.passing_ace_wins or self.any_lead_wins):
            yield senseless_mix(type(self), "draw_margin", "target", Message(_("No lead could win a table.")))
