"""A round robin's cross table: every team against every other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.standings import Row
from scoring.verdicts import Earned
from tournament.standings.queries.stage_ranking import ranking_of
from tournament.state.records import StageInfo, TeamInfo
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Encounter:
    round: int
    table: int
    own: Earned | None
    """What the row's team earned. None until the table has finished."""
    other: Earned | None


@dataclass(frozen=True, slots=True)
class Cell:
    opponent: int
    diagonal: bool
    encounters: Sequence[Encounter]
    """Empty until the two are paired. Only seating by hand makes more than one."""


@dataclass(frozen=True)
class CrossRow:
    team: TeamInfo
    cells: Sequence[Cell]
    standing: Row
    """Within the group."""


@dataclass(frozen=True)
class CrossTable:
    stage: StageInfo
    group: str
    rows: Sequence[CrossRow]
    """By lot or seed. The columns are in the same order."""


def cross_table(snapshot: Snapshot, stage: StageInfo, group: str = "", after: int | None = None) -> CrossTable:
    """Of the rounds up to `after`, by default all. It has no rows until the stage's first round fixes its teams."""
    after = len(snapshot.rounds) if after is None else after
    rounds = [played for played in snapshot.rounds_of(stage) if played.number <= after]
    teams = [team for team in stage.groups[group] if any(team in played.teams for played in rounds)]
    met: defaultdict[tuple[int, int], list[Encounter]] = defaultdict(list)
    for played in rounds:
        for team in teams:
            if table := played.table_of.get(team):
                earned = table.verdict.sides if table.verdict and table.finished else {}
                for other in set(table.teams) - {team}:
                    met[team, other].append(Encounter(played.number, table.number, earned.get(team), earned.get(other)))
    standing = {row.team: row for row in ranking_of(snapshot, stage, after).groups[group]}
    rows = [
        CrossRow(
            snapshot.teams[team], [Cell(other, other == team, met[team, other]) for other in teams], standing[team]
        )
        for team in teams
    ]
    return CrossTable(stage, group, rows)
