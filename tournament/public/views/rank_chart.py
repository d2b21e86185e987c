"""A team's rank round by round, as the coordinates of a small inline SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from tournament.standings.queries.standings import standings_of
from tournament.state.snapshot import Snapshot

# Within the template's viewBox of 300 by 130.
LEFT, RIGHT, TOP, BOTTOM = 24, 276, 26, 92
MOST_LABELS = 8


class Point(NamedTuple):
    round: int
    rank: int
    x: int
    y: int
    labelled: bool


@dataclass(frozen=True)
class Chart:
    points: Sequence[Point]

    @property
    def line(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)

    @property
    def ranks(self) -> list[int]:
        return [point.rank for point in self.points]


def rank_chart(snapshot: Snapshot, team: int) -> Chart:
    """Chart the team's rank after each complete round, of which there must be one."""
    rounds = range(1, snapshot.complete_rounds + 1)
    return plot([standings_of(snapshot, after).by_team[team].rank for after in rounds])


def plot(ranks: Sequence[int]) -> Chart:
    """Lay the ranks out with the best at the top. Of many rounds only some are labelled, the last always."""
    best, worst, last = min(ranks), max(ranks), len(ranks)
    every = ceil(last / MOST_LABELS)
    return Chart(
        [
            Point(
                number,
                rank,
                _between(LEFT, RIGHT, number - 1, last - 1),
                _between(TOP, BOTTOM, rank - best, worst - best),
                labelled=(last - number) % every == 0,
            )
            for number, rank in enumerate(ranks, start=1)
        ]
    )


def _between(start: int, end: int, part: int, whole: int) -> int:
    return start + round((end - start) * (part / whole if whole else 0.5))
