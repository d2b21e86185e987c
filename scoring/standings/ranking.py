"""Puts teams in order: by points, then by each tie-break in turn."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from scoring.points import Quarters
from scoring.standings.records import Record
from scoring.standings.tiebreaks import TieBreak


class Row(NamedTuple):
    rank: int
    team: int
    points: Quarters
    values: tuple[int | None, ...]
    """One for each tie-break. A team has no lot before the draw."""


def rank(records: Iterable[Record], tiebreaks: Sequence[TieBreak]) -> list[Row]:
    """Best first. Teams equal on everything share a rank (1, 2, 2, 4) and are listed by lot."""
    measured = []
    for record in records:
        values = tuple(tiebreak.measure(record) for tiebreak in tiebreaks)
        merit = (record.disqualified, -record.points, *map(_sort_key, tiebreaks, values))
        measured.append((merit, record.lot or inf, record.team, record.points, values))
    measured.sort()

    first_place_with: dict[tuple[float, ...], int] = {}
    return [
        Row(first_place_with.setdefault(merit, place), team, points, values)
        for place, (merit, _lot, team, points, values) in enumerate(measured, start=1)
    ]


def _sort_key(tiebreak: TieBreak, value: int | None) -> float:
    if value is None:
        return inf
    return value if tiebreak.lower_first else -value
