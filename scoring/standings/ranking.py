"""Puts teams in order: by points, then by each tie-break in turn."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple, TypeAlias

from scoring.standings.places import with_places
from scoring.standings.records import POINTS, Demotion, Field, Record
from scoring.standings.tiebreaks import TieBreak

Merit: TypeAlias = tuple[float, ...]
"""Sorts the better team first."""


class Row(NamedTuple):
    rank: int
    team: int
    points: float
    """In thousandths."""
    values: tuple[float | None, ...]
    """One for each tie-break. A team has no lot before the draw, and no previous rank after one round."""


def rank(
    records: Iterable[Record],
    tiebreaks: Sequence[TieBreak],
    field: Field | None = None,
    orders: Iterable[Sequence[int]] = (),
) -> list[Row]:
    """Best first. Teams equal on everything share a rank (1, 2, 2, 4) and are listed by lot.

    `field` is needed if the teams have met others, and `orders` are rulings on teams that are level on points.
    """
    ranked = {record.team: record for record in records}
    field = field or Field(ranked)
    merits: dict[int, Merit] = {team: (record.demotion, -record.points) for team, record in ranked.items()}
    columns = []
    for tiebreak in tiebreaks:
        columns.append(values := _measured(tiebreak, merits, field))
        merits = {team: (*merit, _sort_key(tiebreak, values[team])) for team, merit in merits.items()}

    order = sorted(ranked, key=lambda team: (merits[team], ranked[team].lot or inf, team))
    ruled = apply_orders(orders, order, {team: merit[:2] for team, merit in merits.items()})
    # A team placed by a ruling shares its rank with nobody.
    placed = with_places(order, lambda team: team if team in ruled else merits[team])
    return [Row(place, team, ranked[team].points, tuple(column[team] for column in columns)) for place, team in placed]


def across_groups(groups: Iterable[Sequence[Row]], figures: Mapping[int, Merit]) -> list[Row]:
    """Make one list of several groups: the winners, then the runners-up, and so on, compared by their `figures`."""
    return _by_merit({row: (figures[row.team][0], row.rank, *figures[row.team]) for rows in groups for row in rows})


def section_by_section(sections: Iterable[Sequence[Row]], records: Mapping[int, Record]) -> list[Row]:
    """Make one list of groups that rank one after another. Only who never came or was disqualified drops out of it."""
    return _by_merit(
        {
            row: (max(records[row.team].demotion, Demotion.LEFT), section, row.rank)
            for section, rows in enumerate(sections)
            for row in rows
        }
    )


def comparable_figures(row: Row, record: Record, tiebreaks: Sequence[TieBreak], factor: Fraction | None) -> Merit:
    """Sort teams of different groups: by any demotion, by points, and then by tie-breaks."""
    compared = scaled(row, record, tiebreaks, factor) if factor else row
    return (record.demotion, -compared.points, *tiebreak_merit(compared, tiebreaks))


def _by_merit(merits: Mapping[Row, Merit]) -> list[Row]:
    return [row._replace(rank=place) for place, row in with_places(sorted(merits, key=merits.__getitem__), merits.get)]


def scaled(row: Row, record: Record, tiebreaks: Sequence[TieBreak], factor: Fraction) -> Row:
    """Return a row as if its team had played `factor` times as many tables, at its own average."""
    values = (
        None if value is None else float(record.at_scale(one.key, value, factor**one.growth))
        for one, value in zip(tiebreaks, row.values, strict=True)
    )
    return row._replace(points=float(record.at_scale(POINTS, row.points, factor)), values=tuple(values))


def tiebreak_merit(row: Row, tiebreaks: Sequence[TieBreak]) -> Merit:
    """Sort by the tie-breaks that can compare any two teams."""
    return tuple(_sort_key(*pair) for pair in zip(tiebreaks, row.values, strict=True) if not pair[0].among_tied)


def all_have_met(teams: set[int], records: Mapping[int, Record]) -> bool:
    """Whether every two of them have, without which a tie-break among tied teams does not apply."""
    return all(teams <= {team, *(met for one in records[team].played for met in one.opponents)} for team in teams)


def _measured(tiebreak: TieBreak, merits: Mapping[int, Merit], field: Field) -> dict[int, int | None]:
    if not tiebreak.among_tied:
        return {team: tiebreak.measure(field.records[team], field) for team in merits}
    ties: defaultdict[Merit, set[int]] = defaultdict(set)
    for team, merit in merits.items():
        ties[merit].add(team)
    values: dict[int, int | None] = {}
    for tied in ties.values():
        among = replace(field, tied=tied if all_have_met(tied, field.records) else ())
        values.update((team, tiebreak.measure(field.records[team], among)) for team in tied)
    return values


def _sort_key(tiebreak: TieBreak, value: float | None) -> float:
    if value is None:
        return inf
    return value if tiebreak.lower_first else -value


def apply_orders(orders: Iterable[Sequence[int]], order: list[int], levels: Mapping[int, Merit]) -> set[int]:
    """Let the teams of each ruling that are on one level trade the places they hold in `order`. Return those teams."""
    ruled: set[int] = set()
    for wanted in orders:
        level: defaultdict[Merit, list[int]] = defaultdict(list)
        for team in wanted:
            if team in levels:
                level[levels[team]].append(team)
        for teams in (teams for teams in level.values() if len(teams) > 1):
            members = set(teams)
            for place, team in zip([at for at, holder in enumerate(order) if holder in members], teams, strict=True):
                order[place] = team
            ruled |= members
    return ruled
