"""Puts teams in order: by points, then by each tie-break in turn."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple, TypeAlias

from scoring.points import Quarters
from scoring.standings.places import with_places
from scoring.standings.records import Field, Record
from scoring.standings.tiebreaks import TieBreak

Merit: TypeAlias = tuple[float, ...]
"""Sorts the better team first."""


class Row(NamedTuple):
    rank: int
    team: int
    points: Quarters
    values: tuple[int | None, ...]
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
    merits: dict[int, Merit] = {team: (record.disqualified, -record.points) for team, record in ranked.items()}
    columns = []
    for tiebreak in tiebreaks:
        columns.append(values := _measured(tiebreak, merits, field))
        merits = {team: (*merit, _sort_key(tiebreak, values[team])) for team, merit in merits.items()}

    order = sorted(ranked, key=lambda team: (merits[team], ranked[team].lot or inf, team))
    ruled = _apply(orders, order, merits)
    # A team placed by a ruling shares its rank with nobody.
    placed = with_places(order, lambda team: team if team in ruled else merits[team])
    return [Row(place, team, ranked[team].points, tuple(column[team] for column in columns)) for place, team in placed]


def across_groups(groups: Iterable[Sequence[Row]], tiebreaks: Sequence[TieBreak], field: Field) -> list[Row]:
    """One list of several groups: the winners, then the runners-up, and so on, compared by their figures."""

    def merit(row: Row) -> Merit:
        comparable = (_sort_key(*pair) for pair in zip(tiebreaks, row.values, strict=True) if not pair[0].among_tied)
        return (field.records[row.team].disqualified, row.rank, -row.points, *comparable)

    rows = sorted((row for group in groups for row in group), key=merit)
    return [row._replace(rank=place) for place, row in with_places(rows, merit)]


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


def _sort_key(tiebreak: TieBreak, value: int | None) -> float:
    if value is None:
        return inf
    return value if tiebreak.lower_first else -value


def _apply(orders: Iterable[Sequence[int]], order: list[int], merits: Mapping[int, Merit]) -> set[int]:
    """Teams of a ruling that are still level on points trade the places they hold. Returns those teams."""
    ruled: set[int] = set()
    for wanted in orders:
        level: defaultdict[Merit, list[int]] = defaultdict(list)
        for team in wanted:
            if team in merits:
                level[merits[team][:2]].append(team)
        for teams in (teams for teams in level.values() if len(teams) > 1):
            members = set(teams)
            for place, team in zip([at for at, holder in enumerate(order) if holder in members], teams, strict=True):
                order[place] = team
            ruled |= members
    return ruled
