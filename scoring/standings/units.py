"""Standings of the units, for the team prize."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scoring.points import Quarters
from scoring.standings.places import with_places
from scoring.standings.records import Record


class UnitRow(NamedTuple):
    rank: int
    unit: str
    points: Quarters
    figure: int
    teams: tuple[int, ...]
    """Those that count."""


def rank_units(best_first: Iterable[Record], units: Mapping[int, str], counted: int, figure: str) -> list[UnitRow]:
    """By the points of each unit's best `counted` teams, then by their `figure`. A disqualified team adds nothing."""
    best: defaultdict[str, list[Record]] = defaultdict(list)
    for record in best_first:
        if (unit := units[record.team]) and not record.disqualified and len(best[unit]) < counted:
            best[unit].append(record)
    totals = {
        unit: (sum(record.points for record in records), sum(record.total(figure) for record in records))
        for unit, records in best.items()
    }
    placed = with_places(sorted(totals, key=totals.__getitem__, reverse=True), totals.__getitem__)
    return [UnitRow(place, unit, *totals[unit], tuple(record.team for record in best[unit])) for place, unit in placed]
