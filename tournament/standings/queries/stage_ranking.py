"""Ranks the teams of one stage: by points, by its bracket, or as it was fixed when the next stage began."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from math import inf

from scoring.standings import Field, Record, Row, across_groups, rank
from scoring.standings.brackets import SameRound, rank_by_bracket
from scoring.standings.places import with_places
from scoring.standings.ranking import Merit, comparable_figures, section_by_section
from scoring.standings.records import Demotion
from scoring.standings.tiebreaks import previous_rank
from tournament.models import Status
from tournament.standings.queries.attendance import annulled
from tournament.standings.queries.records import counted_rounds, records_of, standing_orders
from tournament.state.records import FixedPlace, RoundInfo, RulingInfo, StageInfo
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class StageRanking:
    rows: Sequence[Row]
    """All groups in one list."""
    groups: Mapping[str, Sequence[Row]]
    rounds: Sequence[RoundInfo]
    """Those that count: the stage's own, after any whose points it carries over."""
    demoted: Mapping[int, Demotion]
    orders: Sequence[RulingInfo]
    """Those that have not lapsed."""
    scale: Mapping[int, Fraction] = field(default_factory=dict)
    """For each team of a smaller group, what its figures are multiplied by when it is compared across groups."""
    figures: Mapping[int, Merit] = field(default_factory=dict)
    """With several groups, what compares each team with those of the others."""
    out_together: Mapping[int, Hashable] | None = None
    """In a bracket, a value for each team that is out, which is equal for those that went out together."""

    @property
    def contests(self) -> dict[str, Sequence[Row]]:
        """The groups that have been played in. Teams that withdrew before groups were dealt make one that has not."""
        played_in = {
            group: rows
            for group, rows in self.groups.items()
            if any(row.team in played.teams for row in rows for played in self.rounds)
        }
        return played_in or dict(self.groups)

    def level(self, row: Row) -> Hashable:
        """Return a value that is equal for the teams of a group that a ruling may put in order, or None."""
        demotion = self.demoted.get(row.team, Demotion.NONE)
        merit = row.total if self.out_together is None else self.out_together.get(row.team)
        return None if merit is None or demotion is Demotion.DISQUALIFIED else (demotion, merit)


def ranking_of(snapshot: Snapshot, stage: StageInfo, after: int) -> StageRanking:
    """Rank a stage on the rounds up to `after`."""
    key = ("ranking", stage.number, annulled(snapshot))
    return snapshot.cache_after_round(after).get(key, lambda: _ranking(snapshot, stage, after))


def ranking_for_pairing(snapshot: Snapshot) -> StageRanking:
    """Rank the stage being played, with any table still out counted as a draw."""
    if snapshot.complete_rounds == len(snapshot.rounds):
        return ranking_of(snapshot, snapshot.stage, len(snapshot.rounds))
    return _ranking(snapshot, snapshot.stage, len(snapshot.rounds), assume_draws=True)


def same_round_of(stage: StageInfo) -> SameRound:
    """Say how teams that go out together rank. Unless the rules say so, a lot never decides it."""
    return SameRound(stage.rules.same_round or (SameRound.SEED if stage.seeded else SameRound.SHARED))


def _ranking(snapshot: Snapshot, stage: StageInfo, after: int, *, assume_draws: bool = False) -> StageRanking:
    rounds, old_way = counted_rounds(snapshot, stage, after), snapshot.event.keeps_old_ranking
    own_rounds = [played for played in rounds if played.stage == stage.number]
    tiebreaks = snapshot.game.tiebreaks_of(stage.rules)
    records = records_of(snapshot, stage, after, assume_draws=assume_draws)
    everyone = Field(records, counts_negative_totals=old_way)
    if previous_rank in tiebreaks and len(rounds) > 1:
        everyone = replace(everyone, previous_ranks=cache(lambda: _ranks_in_groups(snapshot, stage, rounds[-2].number)))
    orders = standing_orders(snapshot, stage, after, records)
    ordered = [ruling.teams for ruling in orders]
    groups = {
        group: rank(
            (records[team] for team in teams), tiebreaks, everyone, ordered, snapshot.game.ranks_by(stage.rules)
        )
        for group, teams in stage.groups.items()
    }

    out_together: dict[int, Hashable] | None = {} if stage.format.eliminates else None
    if out_together is not None and own_rounds:
        gone = () if old_way else snapshot.gone
        for group, bracket in snapshot.brackets_of(stage, own_rounds).items():
            groups[group] = rank_by_bracket(
                groups[group], bracket, records, tiebreaks, same_round_of(stage), ordered, gone, vacancies=not old_way
            )
            out_together.update((team, bracket.merit(team)) for team in bracket.progress if bracket.is_out(team))
    elif stage.seeded and not rounds:
        groups = {group: _by_seed(rows, stage.groups[group], records) for group, rows in groups.items()}

    scale = {} if old_way or stage.format.eliminates or stage.has_sections else _scale(stage, records)
    rows, figures = next(iter(groups.values())), {}
    if len(groups) > 1:
        figures = {
            row.team: comparable_figures(row, records[row.team], tiebreaks, scale.get(row.team))
            for own in groups.values()
            for row in own
        }
        rows = (
            section_by_section(groups.values(), records)
            if stage.has_sections
            else across_groups(groups.values(), figures)
        )
    if stage.ranking and len(own_rounds) == len(snapshot.rounds_of(stage)):
        rows = _as_fixed(snapshot, stage.ranking, rows, lambda place: place.rank)
        groups = {
            group: _as_fixed(snapshot, stage.ranking, own, lambda place: place.rank_in_group)
            for group, own in groups.items()
        }
    demoted = {team: records[team].demotion for team in stage.entrants if records[team].demotion}
    return StageRanking(rows, groups, rounds, demoted, orders, scale, figures, out_together)


def _scale(stage: StageInfo, records: Mapping[int, Record]) -> dict[int, Fraction]:
    """Where a bye scores it counts as a table, so Swiss groups of any size are compared as they stand."""
    if len(stage.groups) < 2 or not stage.format.scheduled:
        return {}
    tables = {
        group: max(sum(bool(played.opponents) for played in records[team].played) for team in teams)
        for group, teams in stage.groups.items()
    }
    most = max(tables.values())
    return {
        team: Fraction(most, own) for group, own in tables.items() if 0 < own < most for team in stage.groups[group]
    }


def _ranks_in_groups(snapshot: Snapshot, stage: StageInfo, after: int) -> dict[int, int]:
    return {row.team: row.rank for rows in ranking_of(snapshot, stage, after).groups.values() for row in rows}


def _by_seed(rows: Sequence[Row], seeds: Sequence[int], records: Mapping[int, Record]) -> list[Row]:
    place = {team: index for index, team in enumerate(seeds)}
    in_order = sorted(rows, key=lambda row: (records[row.team].demotion, place[row.team]))
    return [row._replace(rank=number) for number, row in enumerate(in_order, start=1)]


def _as_fixed(
    snapshot: Snapshot, places: Mapping[int, FixedPlace], rows: Sequence[Row], rank_of: Callable[[FixedPlace], int]
) -> list[Row]:
    """Give rows their fixed ranks. Teams entered since follow the others.

    A team that was last only for a disqualification, since revoked, goes in where its results put it.
    """
    fixed: dict[int, float] = {row.team: rank_of(places[row.team]) for row in rows if row.team in places}
    restored = {
        row.team: row.rank - 0.5
        for row in rows
        if row.team in places and places[row.team].disqualified
        if snapshot.teams[row.team].status is not Status.DISQUALIFIED
    }
    # Each that goes in pushes the fixed ranks below it down.
    merits = fixed | {team: own - sum(other < own for other in restored.values()) for team, own in restored.items()}
    in_order = sorted(rows, key=lambda row: merits.get(row.team, inf))
    placed = with_places(in_order, lambda row: merits.get(row.team, row))
    return [row._replace(rank=place if restored else int(fixed.get(row.team, place))) for place, row in placed]
