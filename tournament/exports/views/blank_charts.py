"""A stage's chart with no results in it, to be filled in by hand. The stage need not be drawn, or even begun."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext

from scoring.day_plans import StageOutlook
from scoring.formats import FORMATS, Group
from scoring.limits import MAX_ROUNDS
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.planned_brackets import planned_brackets
from scoring.stages import StageRequest
from tournament.core.words import translate
from tournament.plans.queries import rounds_by_stage
from tournament.standings.queries.bracket_parts import BracketPart, bracket_parts, parts_of
from tournament.state.records import StageInfo, TeamInfo
from tournament.state.round_names import group_name
from tournament.state.snapshot import Snapshot


class Width(NamedTuple):
    """How many columns of each kind fit across a sheet. More run on in another chart."""

    rounds: int
    opponents: int


UPRIGHT, ON_ITS_SIDE = Width(4, 10), Width(5, 16)


@dataclass(frozen=True, eq=False)
class BlankChart:
    """It has either rounds, opponents or a part of a bracket."""

    title: str
    rounds: Sequence[int] = ()
    opponents: Sequence[int] = ()
    part: BracketPart | None = None
    ranks_by: Message | None = None
    """Only the last of a run of charts has columns for totals and ranks."""
    brought_forward: bool = False

    @property
    def columns(self) -> int:
        closing = (3 if self.opponents else 2) if self.ranks_by else 0
        return 1 + self.brought_forward + 3 * len(self.rounds) + len(self.opponents) + closing


class ChartLine(NamedTuple):
    """One row of a chart, or the whole part of a bracket."""

    chart: BlankChart
    number: int = 0
    """The team's, or with none the row's own."""
    team: TeamInfo | None = None


def blank_charts(snapshot: Snapshot, width: Width, only: int | None = None) -> list[ChartLine]:
    """Return the charts of all stages, or `only` of one."""
    stages, lines = rounds_by_stage(snapshot), list[ChartLine]()
    for index, (stage, rounds) in enumerate(stages):
        if only not in (None, stage.number) or not 0 < len(rounds) <= MAX_ROUNDS:
            continue
        prefix = gettext("Stage %(stage)s") % {"stage": stage.number} if len(stages) > 1 else ""
        if FORMATS[stage.rules.format].eliminates:
            for part in _bracket(snapshot, stage, stages[index - 1][0], rounds):
                title = _title(prefix, part.group, gettext("Bracket"), *map(translate, part.title))
                lines.append(ChartLine(BlankChart(title, part=part)))
        else:
            lines += _grids(snapshot, stage, rounds, width, prefix)
    return lines


def _grids(snapshot: Snapshot, stage: StageOutlook, rounds: range, width: Width, prefix: str) -> Iterator[ChartLine]:
    crossed, begun = FORMATS[stage.rules.format].scheduled, _begun(snapshot, stage)
    carried = begun.carries_points if begun else stage.number > 1 and _planned(snapshot, stage).carry_points
    for group, teams in _rows(snapshot, stage).items():
        known = [team for team in teams if team]
        # Rows that are left empty for late entries take the next numbers.
        spare = max(snapshot.teams) + 1 if known else 1
        numbers = [*(team.number for team in known), *range(spare, spare + len(teams) - len(known))]
        runs = _runs(numbers, width.opponents) if crossed else _runs(rounds, width.rounds - carried)
        for run in runs:
            name = gettext("Cross table") if crossed else gettext("Results by round")
            chart = BlankChart(
                _title(prefix, group, name, f"{runs.index(run) + 1}/{len(runs)}" if len(runs) > 1 else ""),
                rounds=() if crossed else run,
                opponents=run if crossed else (),
                ranks_by=snapshot.game.ranks_by(stage.rules).label if run is runs[-1] else None,
                brought_forward=carried and run is runs[0],
            )
            yield from (ChartLine(chart, number, team) for number, team in zip(numbers, teams, strict=True))


def _rows(snapshot: Snapshot, stage: StageOutlook) -> dict[str, list[TeamInfo | None]]:
    """Return each group's teams by number, and then None for each that is expected and not yet known."""
    if (begun := _begun(snapshot, stage)) is None:
        return {group: [None] * size for group, size in stage.groups.items() if size}
    seated = {team for played in snapshot.rounds_of(begun) for team in played.teams}
    rows: dict[str, list[TeamInfo | None]] = {}
    for group, entrants in snapshot.scheduled_teams(begun).items():
        teams = [snapshot.teams[team] for team in sorted(entrants) if team in seated or team not in snapshot.gone]
        rows[group] = [*teams, *[None] * (0 if seated else stage.groups.get(group, 0) - len(teams))]
    return {group: teams for group, teams in rows.items() if teams}


def _bracket(snapshot: Snapshot, stage: StageOutlook, before: StageOutlook, rounds: range) -> list[BracketPart]:
    begun, earlier = _begun(snapshot, stage), rounds.start - 1
    if begun and (snapshot.rounds or snapshot.event.drawn_at):
        # Its first round is shown as it was published, as that may have been seated by hand.
        opening = [
            replace(played, tables=tuple(replace(table, verdict=None) for table in played.tables))
            for played in snapshot.rounds_of(begun)[:1]
        ]
        return bracket_parts(snapshot.supposing(rounds=(*snapshot.rounds[:earlier], *opening)), begun)
    if stage.number > 1:
        planned = planned_brackets(before, _planned(snapshot, stage), stage.rules, group_name)
        return parts_of(snapshot, planned.brackets, earlier, planned.stand_ins) if planned else []
    bracket, lots = FORMATS[stage.rules.format].bracket, range(1, stage.teams + 1)
    groups = {name: Group(stage.rules, stage.sides, lots[:size]) for name, size in stage.groups.items()}
    stand_ins = {lot: Message(_("Lot %(lot)s") if len(groups) == 1 else _("To be drawn"), lot=lot) for lot in lots}
    return parts_of(snapshot, {name: bracket(one) for name, one in groups.items() if bracket}, earlier, stand_ins)


def _begun(snapshot: Snapshot, stage: StageOutlook) -> StageInfo | None:
    """Return the stage if its teams are known, which they are not while its groups are still to be dealt."""
    if stage.number > len(snapshot.stages):
        return None
    begun = snapshot.stage_numbered(stage.number)
    return begun if snapshot.rounds or stage.groups.keys() <= begun.groups.keys() else None


def _planned(snapshot: Snapshot, stage: StageOutlook) -> StageRequest:
    return snapshot.plan.after(snapshot.stage.number)[stage.number - snapshot.stage.number - 1]


def _runs(columns: Sequence[int], most: int) -> list[Sequence[int]]:
    """Split columns into the fewest runs that fit, of about equal length."""
    count = -(-len(columns) // most)
    return [columns[start:end] for start, end in pairwise(-(-len(columns) * run // count) for run in range(count + 1))]


def _title(prefix: str, group: str, *words: str) -> str:
    return " · ".join(filter(None, [prefix, group and translate(group_name(group)), *words]))
