"""The rules in which one Guandan regulation differs from another."""

from dataclasses import dataclass

from scoring.fields import Flag, Parts, Points, Section, Whole, rule
from scoring.limits import MAX_HANDS
from scoring.messages import gettext_noop as _
from scoring.points import Thousandths
from scoring.rules import TwoSidedRules, hand_limit

WIDEST_LEAD = 13


@dataclass(frozen=True, kw_only=True)
class Award:
    """What a team gets for a table that was not played."""

    points: Thousandths | None = rule(Points(), _("Points"), default=None, optional=True)
    level_score: int = rule(Whole(-100, 100), _("Level score"), default=0)
    level_difference: int = rule(Whole(-100, 100), _("Level difference"), default=0)


@dataclass(frozen=True, kw_only=True)
class GuandanRules(TwoSidedRules):
    draw_margin: int = rule(
        Whole(0, WIDEST_LEAD - 1),
        _("Widest lead that is a draw"),
        _("A lead of more levels than this is a win."),
        default=0,
        per_stage=True,
    )
    passing_ace_wins: bool = rule(
        Flag(),
        _("Passing A always wins"),
        _("A team that passes A wins, however close the other team is."),
        default=True,
    )
    ace_attempts: int | None = rule(
        Whole(1, MAX_HANDS),
        _("Attempts at A"),
        _("After this many failures a team goes back to 2. Leave it empty for no limit."),
        default=None,
        optional=True,
        scores_hands=True,
    )
    lost_ace_hand_counts: bool = rule(
        Flag(),
        _("Losing at one's own A is a failed attempt"),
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
