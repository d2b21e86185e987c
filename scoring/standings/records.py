"""What the standings know about a team."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scoring.points import Quarters
from scoring.verdicts import Earned


class Played(NamedTuple):
    """A round that counts for a team: a finished table, or a bye, which has no opponents."""

    earned: Earned
    opponents: tuple[int, ...] = ()


@dataclass(frozen=True)
class Record:
    team: int
    lot: int | None
    rounds: Sequence[Played | None]
    """One entry for each published round: None where the team missed it or its table is still out."""
    disqualified: bool = False

    @cached_property
    def played(self) -> list[Played]:
        return [played for played in self.rounds if played]

    @cached_property
    def points_by_round(self) -> list[Quarters]:
        return [played.earned.points if played else 0 for played in self.rounds]

    @cached_property
    def points(self) -> Quarters:
        return sum(self.points_by_round)

    def total(self, figure: str) -> int:
        return sum(played.earned.figures.get(figure, 0) for played in self.played)
