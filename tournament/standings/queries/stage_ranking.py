"""Ranks the teams of one stage: by points, by its bracket, or as it was fixed when the next stage began."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from math import inf

from scoring.points import to_quarters
from scoring.standings import POINTS, Field, Played, Record, Row, across_groups, rank
from scoring.standings.tiebreaks import previous_rank
from tournament.models import RulingKind, Status
from tournament.state.records import RoundInfo, RulingInfo, StageInfo
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class StageRanking:
    rows: Sequence[Row]
    """All groups in one list."""
    groups: Mapping[str, Sequence[Row]]
    rounds: Sequence[RoundInfo]
    """Those that count: the stage's own, after any whose points it carries over."""
    fixed: bool = False

    @property
    def contests(self) -> dict[str, Sequence[Row]]:
        """The groups that have been played in."""
        idle = _idle(self.groups, self.rounds)
        return {group: rows for group, rows in self.groups.items() if group not in idle}


def ranking_of(snapshot: Snapshot, stage: StageInfo, after: int) -> StageRanking:
    """Counting the rounds up to `after`."""
    return snapshot.cache_after_round(after).get(("ranking", stage.number), lambda: _ranking(snapshot, stage, after))


def ranking_for_pairing(snapshot: Snapshot) -> StageRanking:
    """Of the stage being played, with any table still out counted as a draw."""
    if snapshot.complete_rounds == len(snapshot.rounds):
        return ranking_of(snapshot, snapshot.stage, len(snapshot.rounds))
    return _ranking(snapshot, snapshot.stage, len(snapshot.rounds), assume_draws=True)


def counted_rounds(snapshot: Snapshot, stage: StageInfo, after: int) -> list[RoundInfo]:
    stages = _counted_stages(snapshot, stage)
    return [played for played in snapshot.rounds[:after] if played.stage in stages]


def penalties_of(snapshot: Snapshot, stage: StageInfo, after: int) -> Mapping[int, Counter[str]]:
    """Add up each team's penalties, in the units that standings count in."""
    penalties: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for ruling in counted_rulings(snapshot, stage, after, RulingKind.PENALTY):
        penalties[ruling.teams[0]].update(
            {key: to_quarters(amount) if key == POINTS else amount for key, amount in ruling.values.items()}
        )
    return penalties


def records_of(snapshot: Snapshot, stage: StageInfo, after: int, *, assume_draws: bool = False) -> dict[int, Record]:
    rounds = counted_rounds(snapshot, stage, after)
    results = [_with_draws(snapshot, played) if assume_draws else played.played for played in rounds]
    penalties = penalties_of(snapshot, stage, after)

    def record(number: int) -> Record:
        team, by_round = snapshot.teams[number], [result.get(number) for result in results]
        return Record(number, team.lot, by_round, team.status is Status.DISQUALIFIED, penalties.get(number, {}))

    current = snapshot.current
    if assume_draws or current is None or current.complete or current not in rounds:
        return {number: record(number) for number in snapshot.teams}
    # A result of the round in play changes only its own teams' records. The others keep what they have added up.
    revisions = {team: table.revision for table in current.tables if table.finished for team in table.teams}
    return {
        number: snapshot.cache_ignoring_results.get(
            ("record", stage.number, number, revisions.get(number)), partial(record, number)
        )
        for number in snapshot.teams
    }


def _ranking(snapshot: Snapshot, stage: StageInfo, after: int, *, assume_draws: bool = False) -> StageRanking:
    rounds = counted_rounds(snapshot, stage, after)
    own_rounds = [played for played in rounds if played.stage == stage.number]
    tiebreaks = snapshot.game.tiebreaks_of(stage.rules)
    field = Field(records_of(snapshot, stage, after, assume_draws=assume_draws))
    if previous_rank in tiebreaks and len(rounds) > 1:
        field = replace(field, previous_ranks=cache(lambda: _ranks_in_groups(snapshot, stage, rounds[-2].number)))
    orders = [ruling.teams for ruling in counted_rulings(snapshot, stage, after, RulingKind.ORDER)]
    groups = {
        group: rank((field.records[team] for team in teams), tiebreaks, field, orders)
        for group, teams in stage.groups.items()
    }

    if stage.ranking and len(own_rounds) == len(snapshot.rounds_of(stage)):
        everyone = [row for rows in groups.values() for row in rows]
        in_group = {team: place.rank_in_group for team, place in stage.ranking.items()}
        groups = {group: _with_ranks(rows, in_group) for group, rows in groups.items()}
        overall = _with_ranks(everyone, {team: place.rank for team, place in stage.ranking.items()})
        return StageRanking(overall, groups, rounds, fixed=True)
    if stage.format.eliminates and own_rounds:
        brackets = snapshot.brackets_of(stage, own_rounds)
        groups = {group: _in_order(rows, brackets[group].ranking(), field) for group, rows in groups.items()}
    elif stage.seeded and not rounds:
        groups = {group: _in_order(rows, stage.groups[group], field) for group, rows in groups.items()}
    if len(groups) == 1:
        return StageRanking(next(iter(groups.values())), groups, rounds)
    idle = _idle(groups, rounds)
    lists = (
        [row._replace(rank=row.rank + len(snapshot.teams)) for row in rows] if group in idle else rows
        for group, rows in groups.items()
    )
    return StageRanking(across_groups(lists, tiebreaks, field), groups, rounds)


def _idle(groups: Mapping[str, Sequence[Row]], rounds: Sequence[RoundInfo]) -> set[str]:
    """Groups left out of every round, such as the teams that withdrew before groups were dealt. None has a winner."""
    seated = {name for name, rows in groups.items() if any(row.team in one.teams for row in rows for one in rounds)}
    return groups.keys() - seated if seated else set()


def _counted_stages(snapshot: Snapshot, stage: StageInfo) -> range:
    first = stage.number
    while snapshot.stages[first - 1].carries_points:
        first -= 1
    return range(first, stage.number + 1)


def counted_rulings(snapshot: Snapshot, stage: StageInfo, after: int, kind: RulingKind) -> list[RulingInfo]:
    stages = _counted_stages(snapshot, stage)
    return [one for one in snapshot.rulings if one.kind is kind and one.stage in stages and one.round <= after]


def _with_draws(snapshot: Snapshot, played: RoundInfo) -> dict[int, Played]:
    drawn = snapshot.game.still_out(played.rules)
    return played.played | {
        team: Played(drawn, tuple(other for other in table.teams if other != team))
        for table in played.still_out
        for team in table.teams
    }


def _ranks_in_groups(snapshot: Snapshot, stage: StageInfo, after: int) -> dict[int, int]:
    return {row.team: row.rank for rows in ranking_of(snapshot, stage, after).groups.values() for row in rows}


def _in_order(rows: Sequence[Row], order: Iterable[int], field: Field) -> list[Row]:
    """The rows in a given order, except that disqualified teams come last."""
    place = {team: index for index, team in enumerate(order)}
    in_order = sorted(rows, key=lambda row: (field.records[row.team].disqualified, place.get(row.team, len(place))))
    return [row._replace(rank=number) for number, row in enumerate(in_order, start=1)]


def _with_ranks(rows: Sequence[Row], ranks: Mapping[int, int]) -> list[Row]:
    """Teams entered after the ranks were fixed follow the others."""
    in_order = sorted(rows, key=lambda row: ranks.get(row.team, inf))
    return [row._replace(rank=ranks.get(row.team, number)) for number, row in enumerate(in_order, start=1)]
