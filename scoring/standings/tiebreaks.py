"""The tie-breaks that any game may use, and the makings of a game's own."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeAlias

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.points import Quarters, from_quarters
from scoring.standings.records import Record
from scoring.verdicts import Outcome

Measure: TypeAlias = Callable[[Record], int | None]


@dataclass(frozen=True)
class TieBreak:
    key: str
    label: Message
    explanation: Message
    measure: Measure
    in_points: bool = False
    lower_first: bool = False

    def shown(self, value: int | None) -> int | float | None:
        return from_quarters(value) if self.in_points and value is not None else value


def tiebreak(key: str, label: str, explanation: str, measure: Measure, **options: bool) -> TieBreak:
    return TieBreak(key, Message(label), Message(explanation), measure, **options)


def total_of(figure: str) -> Measure:
    return lambda record: record.total(figure)


def progressive_from2(record: Record) -> Quarters:
    return sum(accumulate(record.points_by_round[1:]))


def wins(record: Record) -> int:
    return sum(played.earned.outcome is Outcome.WIN for played in record.played)


BY_POINTS = [
    tiebreak(
        "progressive_from2",
        _("Progressive from round 2"),
        _(
            "Leave out round 1's points, then add up the running total after each round: "
            "3, 3, 1, 0 gives 3 + 4 + 4 = 11."
        ),
        progressive_from2,
        in_points=True,
    ),
    tiebreak("wins", _("Wins"), _("Tables won, by forfeit too, and byes worth a win's points."), wins),
]

LOT = tiebreak(
    "lot", _("Lot"), _("The team's place in the draw; lower first."), lambda record: record.lot, lower_first=True
)
