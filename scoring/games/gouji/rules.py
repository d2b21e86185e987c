"""The rules in which one Gouji regulation differs from another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scoring.fields import Amounts, Flag, Several, Whole, rule
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.rules import TwoSidedRules, hand_limit

TABLE_SIZES = (6, 8)
MARKS = {
    "unopened": _("Never opened"),
    "stuck_three": _("Stuck with a 3"),
    "burned": _("Burned"),
    "revolution": _("Revolution"),
}


@dataclass(frozen=True, kw_only=True)
class GoujiRules(TwoSidedRules):
    place_points: tuple[int, ...] = rule(
        Several(Whole(-100, 100), max(TABLE_SIZES)),
        _("Score for each place"),
        _("From first out to last. Eight numbers make teams of four, and six make teams of three."),
        default=[4, 3, 2, 1, 0, -1, -2, -3],
        scores_hands=True,
    )
    sweep_score: int | None = rule(
        Whole(1, 1000, empty=_("None")),
        _("Score for a sweep"),
        _("A team that is all out before any opponent gains this, and the other loses it. Empty: the places count."),
        default=None,
        optional=True,
        scores_hands=True,
    )
    first_out: bool = rule(
        Flag(),
        _("Count only who is all out first"),
        _("Each hand is then 1 to 0, whatever the places."),
        default=False,
        scores_hands=True,
    )
    mark_points: Mapping[str, int] = rule(
        Amounts(MARKS, Whole(-100, 100)),
        _("Score for a mark"),
        _("What each adds to its team's score for that hand, such as -1. Leave it empty for nothing."),
        default={},
        scores_hands=True,
    )
    max_hands: int | None = hand_limit()

    def __post_init__(self) -> None:
        if len(self.place_points) not in TABLE_SIZES:
            raise _wrong_place_points()

    def idle(self) -> Iterator[str]:
        yield from super().idle()
        if self.first_out:
            yield "sweep_score"

    def flaws(self) -> Iterator[BadInput]:
        yield from super().flaws()
        if list(self.place_points) != sorted(self.place_points, reverse=True):
            yield _wrong_place_points()

    @property
    def scoring_marks(self) -> list[tuple[str, int]]:
        """The name of each mark that changes a score, with what it adds."""
        return [(name, self.mark_points[key]) for key, name in MARKS.items() if self.mark_points.get(key)]

    @property
    def team_size(self) -> int:
        return len(self.place_points) // 2


def _wrong_place_points() -> BadInput:
    return BadInput(
        _("Score for each place (place_points): give six or eight numbers, none higher than the one before."),
        field="place_points",
    )
