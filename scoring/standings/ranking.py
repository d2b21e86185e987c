"""Puts teams in order: by points or whatever else ranks first, then by each tie-break in turn."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple, TypeAlias

from scoring.standings.places import with_places
from scoring.standings.records import Demotion, Field, Record
from scoring.standings.tiebreaks import TieBreak, Value, own_points

Merit: TypeAlias = tuple[float, ...]
"""Sorts the better team first."""


class Row(NamedTuple):
    rank: int
    team: int
    total: float
    """Of what ranks first, which is usually points. Teams are *level* if this is equal."""
    values: tuple[Value, ...]
    """One for each tie-break."""
    rank_by: TieBreak = own_points
    points: float = 0
    """In thousandths."""

    @property
    def shown_total(self) -> int | float | None:
        return self.rank_by.shown(self.total)


def rank(
    records: Iterable[Record],
    tiebreaks: Sequence[TieBreak],
    field: Field | None = None,
    orders: Iterable[Sequence[int]] = (),
    rank_by: TieBreak = own_points,
) -> list[Row]:
    """Best first. Teams equal on everything share a rank (1, 2, 2, 4) and are listed by lot.

    `field` is needed if the teams have met others, and `orders` are rulings on teams that are level on `rank_by`.
    """
    ranked = {record.team: record for record in records}
    field = field or Field(ranked)
    totals = {team: rank_by.amount(record) for team, record in ranked.items()}
    merits: dict[int, Merit] = {team: (record.demotion, -totals[team]) for team, record in ranked.items()}
    columns = []
    for tiebreak in tiebreaks:
        columns.append(values := _measured(tiebreak, merits, field))
        merits = {team: merit + sort_key(tiebreak, values[team]) for team, merit in merits.items()}

    order = sorted(ranked, key=lambda team: (merits[team], ranked[team].lot or inf, team))
    ruled = apply_orders(orders, order, {team: merit[:2] for team, merit in merits.items()})
    # A team placed by a ruling shares its rank with nobody.
    placed = with_places(order, lambda team: team if team in ruled else merits[team])
    return [
        Row(place, team, totals[team], tuple(column[team] for column in columns), rank_by, ranked[team].points)
        for place, team in placed
    ]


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
    return (record.demotion, -compared.total, *tiebreak_merit(compared, tiebreaks))


def _by_merit(merits: Mapping[Row, Merit]) -> list[Row]:
    return [row._replace(rank=place) for place, row in with_places(sorted(merits, key=merits.__getitem__), merits.get)]


def scaled(row: Row, record: Record, tiebreaks: Sequence[TieBreak], factor: Fraction) -> Row:
    """Return a row as if its team had played `factor` times as many tables, at its own average."""

    def at_scale(measure: TieBreak, value: float) -> float:
        return float(record.at_scale(measure.key, value, factor**measure.growth))

    values = tuple(
        at_scale(one, value) if isinstance(value, int | float) else value
        for one, value in zip(tiebreaks, row.values, strict=True)
    )
    return row._replace(total=at_scale(row.rank_by, row.total), values=values, points=at_scale(own_points, row.points))


def tiebreak_merit(row: Row, tiebreaks: Sequence[TieBreak]) -> Merit:
    """Sort by the tie-breaks that can compare any two teams."""
    pairs = zip(tiebreaks, row.values, strict=True)
    return tuple(key for tiebreak, value in pairs if not tiebreak.among_tied for key in sort_key(tiebreak, value))


def all_have_met(teams: set[int], records: Mapping[int, Record]) -> bool:
    """Whether every two of them have, without which a tie-break among tied teams does not apply."""
    return all(teams <= {team, *(met for one in records[team].played for met in one.opponents)} for team in teams)


def _measured(tiebreak: TieBreak, merits: Mapping[int, Merit], field: Field) -> dict[int, Value]:
    if not tiebreak.among_tied:
        return {team: tiebreak.measure(field.records[team], field) for team in merits}
    ties: defaultdict[Merit, set[int]] = defaultdict(set)
    for team, merit in merits.items():
        ties[merit].add(team)
    values: dict[int, Value] = {}
    level = Counter(merit[:2] for merit in merits.values())
    for merit, tied in ties.items():
        among = replace(field, tied=tied if all_have_met(tied, field.records) else (), level=level[merit[:2]])
        values.update((team, tiebreak.measure(field.records[team], among)) for team in tied)
    return values


def sort_key(tiebreak: TieBreak, value: Value) -> Merit:
    if value is None:
        return (inf,)
    if isinstance(value, tuple):
        return tuple(-figure for figure in value)
    return (value if tiebreak.lower_first else -value,)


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
