"""The standings of an event, a stage or a group, now or after an earlier round."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from scoring.prizes import Prize, award
from scoring.standings import Row, TieBreak
from scoring.standings.places import with_places
from scoring.standings.records import Demotion
from scoring.standings.units import UnitRow, rank_units
from tournament.models import RulingKind
from tournament.standings.queries.attendance import annulled, event_demotions, never_sat
from tournament.standings.queries.records import records_of
from tournament.standings.queries.stage_ranking import ranking_of
from tournament.state.records import RoundInfo, StageInfo
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class Standings:
    rows: Sequence[Row]
    tiebreaks_in: Mapping[StageInfo, Sequence[TieBreak]]
    """Those of each stage that rows come from, the latest stage first."""
    rounds: Sequence[RoundInfo]
    """The rounds behind them."""
    final: bool
    prizes: int
    prize_of: Mapping[int, Prize]
    stage_of: Mapping[int, StageInfo]
    """The stage that each row's figures come from: in the whole event's standings, the last that the team reached."""
    rank_in_group: Mapping[int, int]
    """For the teams whose row comes from a stage with groups."""
    demoted: Mapping[int, Demotion]
    """The teams that rank after others whatever their points."""
    rank_by_in: Mapping[StageInfo, TieBreak]
    """What ranks first in each of those stages."""
    stage: StageInfo | None = None
    """None for the whole event."""
    group: str | None = None

    @property
    def latest_stage(self) -> StageInfo:
        return next(iter(self.tiebreaks_in))

    @cached_property
    def rank_by(self) -> TieBreak:
        """The first column of a table that holds all its stages: that of the latest which no bracket ranks."""
        return self.rank_by_in[min(self.rank_by_in, key=lambda stage: stage.format.eliminates)]

    @cached_property
    def tiebreaks(self) -> list[TieBreak]:
        """The other columns of that table."""
        every = (one for stage, own in self.tiebreaks_in.items() for one in (self.rank_by_in[stage], *own))
        # By key, as two stages may word one tie-break differently.
        return list({one.key: one for one in every if one is not self.rank_by}.values())

    def tiebreaks_of(self, team: int) -> Sequence[TieBreak]:
        """Return those that a team's row holds the values of."""
        return self.tiebreaks_in[self.stage_of[team]]

    def figures(self, row: Row) -> dict[str, int | float | None]:
        """Return what ranks a row first and its tie-breaks, by key, as people read them."""
        pairs = zip(self.tiebreaks_of(row.team), row.values, strict=True)
        return {row.rank_by.key: row.shown_total} | {one.key: one.shown(value) for one, value in pairs}

    def group_of(self, team: int) -> str:
        """Return the group that a team's row comes from."""
        return self.stage_of[team].group_of[team]

    @property
    def prizes_by_group(self) -> bool:
        """Whether its first rows come from groups that each have their own prizes."""
        first = self.rows[0].team if self.rows and self.group is None else None
        return first is not None and first in self.rank_in_group and not self.stage_of[first].has_sections

    @cached_property
    def by_team(self) -> dict[int, Row]:
        return {row.team: row for row in self.rows}

    @cached_property
    def index_of(self) -> dict[int, int]:
        return {row.team: index for index, row in enumerate(self.rows)}

    @cached_property
    def prize_winners(self) -> int:
        """How many rows lie above the prize line. A team that is passed over may be among them."""
        return max((place for place, row in enumerate(self.rows, start=1) if row.team in self.prize_of), default=0)


def standings_of(
    snapshot: Snapshot, after: int | None = None, *, stage: int | None = None, group: str | None = None
) -> Standings:
    """By default the whole event: the last stage's teams, then the others as they ranked in the stage they left."""
    counted = len(snapshot.rounds) if after is None else after
    if not 0 <= counted <= len(snapshot.rounds):
        raise BadInput(_("Round %(round)s has not been played, so there are no standings after it."), round=after)
    if stage is not None and not 1 <= stage <= len(snapshot.stages):
        raise BadInput(_("There is no stage %(stage)s."), stage=stage, field="stage")
    chosen = snapshot.stages[(stage or 1) - 1] if stage or group else None
    if group and chosen and group not in chosen.groups:
        raise BadInput(_("There is no group “%(group)s” in that stage."), group=excerpt(group), field="group")
    reached = snapshot.stage.number if after is None else snapshot.rounds[after - 1].stage if after else 1
    stages = [chosen] if chosen else list(reversed(snapshot.stages[:reached]))

    return snapshot.cache_after_round(counted).get(
        ("standings", reached, chosen, group or None, annulled(snapshot)),
        lambda: _standings(snapshot, counted, stages, chosen, group or None),
    )


def unit_standings(snapshot: Snapshot) -> list[UnitRow]:
    """From the first stage, the only one that every team plays."""

    def ranked() -> list[UnitRow]:
        first, after = snapshot.stages[0], len(snapshot.rounds)
        records, ranking = records_of(snapshot, first, after), ranking_of(snapshot, first, after)
        units = {number: team.unit for number, team in snapshot.teams.items()}
        figure = snapshot.game.figure.key if snapshot.game.figure else ""
        return rank_units(
            (records[row.team] for row in ranking.rows), units, snapshot.rules.unit_teams, figure, ranking.scale
        )

    return snapshot.cache.get("units", ranked)


def passed_over(snapshot: Snapshot, kind: RulingKind) -> set[int]:
    return {ruling.teams[0] for ruling in snapshot.rulings if ruling.kind is kind}


def _standings(
    snapshot: Snapshot, after: int, stages: Sequence[StageInfo], chosen: StageInfo | None, group: str | None
) -> Standings:
    """`stages` are those to draw rows from, the latest first."""
    rankings = {stage: ranking_of(snapshot, stage, after) for stage in stages}
    stage_of = {row.team: stage for stage in reversed(stages) for row in rankings[stage].rows}
    latest = rankings[stages[0]]
    rows = latest.groups[group] if group else latest.rows
    last = event_demotions(snapshot, after)
    if len(stages) > 1:
        rows = _joined(
            [row for one in stages for row in rankings[one].rows if stage_of[row.team] is one], stage_of, last
        )

    grouped = [stage for stage in stages if len(rankings[stage].groups) > 1]
    in_groups = [(stage, row) for stage in grouped for one in rankings[stage].groups.values() for row in one]
    # Where the event ends in groups, each has its own prizes. Sections share the event's.
    by_group = len(latest.groups) > 1 and not stages[0].has_sections
    contests = latest.contests.values() if by_group and not group else [rows]
    decides_prizes = (
        after > 0 and (chosen is None or chosen is snapshot.stage) and not (group and stages[0].has_sections)
    )
    return Standings(
        rows=rows,
        tiebreaks_in={stage: snapshot.game.tiebreaks_of(stage.rules) for stage in stages},
        rounds=latest.rounds if chosen else snapshot.rounds[:after],
        final=snapshot.finished and after == len(snapshot.rounds),
        prizes=snapshot.rules.prize_places,
        prize_of=_prizes(snapshot, contests, after, last) if decides_prizes else {},
        stage_of=stage_of,
        rank_in_group={row.team: row.rank for stage, row in in_groups if stage_of[row.team] is stage},
        demoted={team: why for one in stages for team, why in rankings[one].demoted.items() if stage_of[team] is one},
        rank_by_in={stage: snapshot.game.ranks_by(stage.rules) for stage in stages},
        stage=chosen,
        group=group,
    )


def _joined(rows: Sequence[Row], stage_of: Mapping[int, StageInfo], last: Mapping[int, Demotion]) -> list[Row]:
    """Number the rows of several stages through. A shared rank stays shared, and a place that nobody won vacant."""
    merits = {row: (last.get(row.team, Demotion.NONE), stage_of[row.team], row.rank) for row in rows}
    in_order, latest = sorted(merits, key=lambda row: merits[row][0]), stage_of[rows[0].team]
    joined: list[Row] = []
    for place, row in with_places(in_order, merits.__getitem__):
        if stage_of[row.team] is latest and not latest.ranking and row.team not in last:
            place = max(place, row.rank)
        joined.append(row._replace(rank=max(place, joined[-1].rank) if joined else place))
    return joined


def _prizes(snapshot: Snapshot, contests: Iterable[Sequence[Row]], after: int, last: Iterable[int]) -> dict[int, Prize]:
    """A team that left with only byes to its name wins nothing either."""
    only_byes = (team for team in never_sat(snapshot, after) if not snapshot.teams[team].active)
    barred = passed_over(snapshot, RulingKind.NO_PRIZE).union(last, only_byes)
    places, tiers = snapshot.rules.prize_places, snapshot.rules.prize_tiers
    awarded = (award(((row.team, row.rank) for row in rows), places, tiers, barred) for rows in contests)
    return {team: prize for prizes in awarded for team, prize in prizes.items()}
