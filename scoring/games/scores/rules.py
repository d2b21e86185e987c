"""The rules of the organizer's own game. Which others it has depends on how many sides a table has."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from scoring.fields import Flag, Text, Whole, fields_of, rule, senseless_mix
from scoring.formats import FORMATS
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.points import Thousandths, equal_share
from scoring.rules import LargerTableRules, Rules, TwoSidedRules
from scoring.standings.tiebreaks import own_score
from scoring.verdicts import Earned

MOST_PLAYERS = 6


@dataclass(frozen=True, kw_only=True)
class OwnRules(Rules):
    game_name: str | None = rule(
        Text(), _("Name of the game"), _("As the rules page is to call it."), default=None, optional=True
    )
    sides: int = rule(
        Whole(2, 4), _("Sides at a table"), _("Changing it changes which other rules there are."), default=2
    )
    team_size: int = rule(Whole(1, MOST_PLAYERS), _("Players to a side"), default=2)
    zero_sum: bool = rule(
        Flag(), _("The scores add up to 0"), _("A slip on which they do not is then refused."), default=False
    )

    @classmethod
    def chosen_by(cls, settings: Mapping[str, Any], standing: Rules | None = None) -> type[Rules]:
        sides = settings.get("sides", standing.sides if isinstance(standing, OwnRules) else 2)
        chosen, other = (TwoSides, MoreSides) if sides == 2 else (MoreSides, TwoSides)
        own = [field.key for field in fields_of(chosen)]
        for key in (field.key for field in fields_of(other) if field.key in settings and field.key not in own):
            why = _("It is for tables of two sides.") if other is TwoSides else _("It is for tables of three or four.")
            raise senseless_mix(other, key, "sides", Message(why))
        return chosen


@dataclass(frozen=True, kw_only=True)
class TwoSides(TwoSidedRules, OwnRules):
    FOR_NEW_EVENTS: ClassVar[dict[str, Any]] = {
        **TwoSidedRules.FOR_NEW_EVENTS,
        "tiebreaks": ["score_difference", "lot"],
    }


@dataclass(frozen=True, kw_only=True)
class MoreSides(LargerTableRules, OwnRules):
    def __post_init__(self) -> None:
        if self.sides not in FORMATS[self.format].sides:
            raise senseless_mix(MoreSides, "format", "sides", Message(_("It is for tables of two sides.")))
        if why := self.misfit(self.sides):
            raise senseless_mix(MoreSides, "table_points", "sides", why)

    @property
    def points_of_a_bye(self) -> Thousandths | None:
        known = self.zero_sum or self.table_points or self.sit_out_points is not None
        return super().points_of_a_bye if known else None

    def bye_beside(self, bye: Earned, played: Iterable[Earned]) -> Earned:
        """Give whoever sits out the round's average: where scores need not add up to 0, a 0 is as bad as last place."""
        if self.zero_sum or FORMATS[self.format].scheduled or not (sides := list(played)):
            return bye
        points = equal_share([side.points for side in sides]) if self.points_of_a_bye is None else bye.points
        scores = sum(side.figures[own_score.key] for side in sides)
        return Earned(points=points, figures={own_score.key: (2 * scores + len(sides)) // (2 * len(sides))})
