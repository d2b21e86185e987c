"""Standings cut into their groups, to be shown one after another."""

from collections import defaultdict
from dataclasses import replace

from scoring.standings import Row
from tournament.standings.queries.standings import Standings
from tournament.state.snapshot import Snapshot


def by_group(snapshot: Snapshot, standings: Standings) -> list[Standings]:
    """One for each group that has played, ranked within it. Standings that are not all in groups stay whole."""
    if standings.group is not None or any(row.team not in standings.rank_in_group for row in standings.rows):
        return [standings]
    stage, *others = {standings.stage_of[row.team] for row in standings.rows} or [snapshot.stage]
    if others:
        return [standings]
    rows: defaultdict[str, list[Row]] = defaultdict(list)
    for row in standings.rows:
        rows[stage.group_of[row.team]].append(row._replace(rank=standings.rank_in_group[row.team]))
    seated = {stage.group_of.get(team) for played in standings.rounds for team in played.teams}
    return [
        replace(standings, rows=sorted(rows[group], key=lambda row: row.rank), group=group)
        for group in stage.groups
        if group in seated
    ] or [standings]
