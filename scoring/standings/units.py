"""Standings of the units, for the team prize."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from scoring.standings.places import with_places
from scoring.standings.records import POINTS, Demotion, Record


class UnitRow(NamedTuple):
    rank: int
    unit: str
    points: float
    """In thousandths."""
    figure: float
    teams: tuple[int, ...]
    """Those that count."""


def rank_units(
    best_first: Iterable[Record], units: Mapping[int, str], counted: int, figure: str, scale: Mapping[int, Fraction]
) -> list[UnitRow]:
    """Rank by the points of each unit's best `counted` teams, then by their `figure`.

    A team that never came or was disqualified adds nothing. `scale` makes up for a smaller group.
    """

    def amount(record: Record, key: str) -> Fraction | int:
        total = record.points if key == POINTS else record.total(key)
        return record.at_scale(key, total, scale[record.team]) if record.team in scale else total

    best: defaultdict[str, list[Record]] = defaultdict(list)
    for record in sorted(best_first, key=lambda record: -amount(record, POINTS)):
        if (unit := units[record.team]) and record.demotion < Demotion.NEVER_CAME and len(best[unit]) < counted:
            best[unit].append(record)
    totals = {
        unit: (float(sum(amount(one, POINTS) for one in records)), float(sum(amount(one, figure) for one in records)))
        for unit, records in best.items()
    }
    placed = with_places(sorted(totals, key=totals.__getitem__, reverse=True), totals.__getitem__)
    return [UnitRow(place, unit, *totals[unit], tuple(record.team for record in best[unit])) for place, unit in placed]
