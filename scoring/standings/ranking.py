"""Puts teams in order: by points or whatever else ranks first, then by each tie-break in turn."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import repeat
from math import inf
from typing import Any, NamedTuple, TypeAlias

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
    ranked = sorted(records, key=lambda record: (record.lot or inf, record.team))
    teams = [record.team for record in ranked]
    field = field or Field(dict(zip(teams, ranked, strict=True)))
    totals = list(map(rank_by.amount, ranked))
    # Column by column, which is several times as quick as team by team.
    keys: list[Sequence[Any]] = [[record.demotion for record in ranked], [-total for total in totals]]
    columns = []
    for tiebreak in tiebreaks:
        columns.append(values := _measured(tiebreak, ranked, keys, field))
        keys.append(_sort_keys(tiebreak, values))

    merits = dict(zip(teams, zip(*keys, strict=True), strict=True))
    order = sorted(teams, key=merits.__getitem__)
    orders = list(orders)
    ruled = apply_orders(orders, order, {team: merits[team][:2] for one in orders for team in one if team in merits})
    # A team placed by a ruling shares its rank with nobody.
    placed = with_places(order, (merits | {team: (None, team) for team in ruled}).__getitem__)
    figures = dict(zip(teams, zip(totals, *columns, strict=True), strict=True))
    points = {record.team: record.points for record in ranked}
    return [Row(place, team, figures[team][0], figures[team][1:], rank_by, points[team]) for place, team in placed]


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


def _measured(tiebreak: TieBreak, ranked: Sequence[Record], keys: Sequence[Sequence[Any]], field: Field) -> list[Value]:
    """Return each team's value, given the columns of sort keys that come before it."""
    if not tiebreak.among_tied:
        return list(map(tiebreak.measure, ranked, repeat(field)))
    merits = list(zip(*keys, strict=True))
    ties: defaultdict[Merit, set[int]] = defaultdict(set)
    for record, merit in zip(ranked, merits, strict=True):
        ties[merit].add(record.team)
    level = Counter(merit[:2] for merit in merits)
    among = {
        merit: replace(field, tied=tied if all_have_met(tied, field.records) else (), level=level[merit[:2]])
        for merit, tied in ties.items()
    }
    return list(map(tiebreak.measure, ranked, map(among.__getitem__, merits)))


def _sort_keys(tiebreak: TieBreak, values: Sequence[Any]) -> Sequence[Any]:
    if not set(map(type, values)) <= {int, float}:
        return [sort_key(tiebreak, value) for value in values]
    return values if tiebreak.lower_first else [-value for value in values]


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
