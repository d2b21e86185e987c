"""What the standings know about a team, and about the field around it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from scoring.points import Thousandths
from scoring.verdicts import Earned

POINTS = "points"
"""The key of a penalty in points. Its other keys are figures of the game."""


class Demotion(IntEnum):
    """Why a team ranks after others whatever its points. The higher, the lower it ranks."""

    NONE = 0
    LEFT = 1
    NEVER_CAME = 2
    DISQUALIFIED = 3


class Played(NamedTuple):
    """A round that counts for a team: a finished table, or a bye, which has no opponents."""

    earned: Earned
    opponents: tuple[int, ...] = ()


@dataclass(slots=True)
class Record:
    """Never changed. It is not frozen only because that doubles the time to make one for each team and round."""

    team: int
    lot: int | None
    rounds: Sequence[Played | None]
    """One entry for each published round: None where the team missed it or its table is still out."""
    demotion: Demotion = Demotion.NONE
    penalties: Mapping[str, int] = field(default_factory=dict)
    played: list[Played] = field(init=False)
    points_by_round: list[Thousandths] = field(init=False)
    earned_points: Thousandths = field(init=False)
    """Without penalties, which do not change what opponents get from a team."""
    _sums: dict[str, int] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.played = list(filter(None, self.rounds))
        self.points_by_round = [played.earned.points if played else 0 for played in self.rounds]
        self.earned_points = sum(self.points_by_round)
        self._sums = {}

    @property
    def points(self) -> Thousandths:
        return self.earned_points + self.penalties.get(POINTS, 0)

    def earned(self, figure: str) -> int:
        if figure not in self._sums:
            self._sums[figure] = sum([played.earned.figures.get(figure, 0) for played in self.played])
        return self._sums[figure]

    def total(self, figure: str) -> int:
        return self.earned(figure) + self.penalties.get(figure, 0)

    def at_scale(self, key: str, total: float, factor: Fraction) -> Fraction:
        """Multiply what it earned of a total, but not the penalties in it."""
        penalty = self.penalties.get(key, 0)
        return (Fraction(total) - penalty) * factor + penalty


@dataclass(frozen=True)
class Field:
    records: Mapping[int, Record]
    """Of every team that a ranked one may have met."""
    previous_ranks: Callable[[], Mapping[int, int]] = dict
    """Called only if a tie-break needs them."""
    tied: Collection[int] = ()
    """For a tie-break among tied teams: those still level with the one being measured, if every two have met."""
    level: int = 0
    """For such a tie-break: how many teams are level with that one on what ranks first, itself included."""
    counts_negative_totals: bool = False
    """Whether they count in Sonneborn-Berger, as they did in the events that version 1 finished."""
