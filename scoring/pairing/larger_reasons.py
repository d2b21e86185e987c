"""Finds the reasons for `seat_by_rank`'s tables by comparing them with plain rank order."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import TypeAlias

from scoring.pairing.clashes import Clashes
from scoring.pairing.explanation import last_met
from scoring.pairing.larger_tables import LargerTables, plain_tables
from scoring.pairing.reasons import Reason, ReasonCode

MetIn: TypeAlias = Mapping[int, Mapping[int, int]]


def explain_larger(
    ranking: Sequence[int],
    seated: LargerTables,
    *,
    met_in: MetIn,
    units: Mapping[int, str] | None = None,
    avoid_rematches: bool = True,
) -> dict[int, list[Reason]]:
    """Reasons by the first player of each table and by each who sits out. A plain table with no clash has no entry."""
    clashes = Clashes(met_in if avoid_rematches else {}, units or {})
    place = {team: index for index, team in enumerate(ranking)}
    playing = [team for team in ranking if team not in seated.byes]
    plain = plain_tables(playing, len(seated.tables[0])) if seated.tables else []
    by_rank = {team: table for table in plain for team in table}
    repeat = ReasonCode.REPEAT_REMAINS if avoid_rematches else ReasonCode.REPEAT_ALLOWED

    reasons = {team: [Reason(ReasonCode.SITS_OUT, {"team": team})] for team in seated.byes}
    for table, due_here in zip(seated.tables, plain, strict=True):
        moves = _moves(table, due_here, by_rank, met_in, clashes)
        skipped = [bye for bye in seated.byes if place[table[0]] < place[bye] < place[table[-1]]]
        gaps = [Reason(ReasonCode.NEIGHBOUR_SITS_OUT, {"other": bye}) for bye in skipped]
        if found := [*moves, *gaps, *_flaws(table, repeat, met_in, clashes)]:
            reasons[table[0]] = found
    return reasons


def _moves(
    table: list[int], due_here: list[int], by_rank: Mapping[int, list[int]], met_in: MetIn, clashes: Clashes
) -> Iterator[Reason]:
    for team in table:
        parted = [other for other in by_rank[team] if other not in table]
        if met := [other for other in parted if clashes.have_met(team, other)]:
            yield from (_meeting(ReasonCode.PARTED_AS_MET, team, other, met_in) for other in met)
        elif colleagues := [other for other in parted if clashes.share_unit(team, other)]:
            yield from (Reason(ReasonCode.PARTED_AS_UNIT, {"team": team, "other": other}) for other in colleagues)
        elif parted and team not in due_here:
            yield Reason(ReasonCode.MAKES_ROOM, {"team": team})


def _flaws(table: list[int], repeat: ReasonCode, met_in: MetIn, clashes: Clashes) -> Iterator[Reason]:
    for team, other in combinations(table, 2):
        if last_met(team, other, met_in):
            yield _meeting(repeat, team, other, met_in)
        if clashes.share_unit(team, other):
            yield Reason(ReasonCode.UNIT_REMAINS, {"team": team, "other": other})


def _meeting(code: ReasonCode, team: int, other: int, met_in: MetIn) -> Reason:
    return Reason(code, {"team": team, "other": other, "round": last_met(team, other, met_in)})
