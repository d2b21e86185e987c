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
    rows: defaultdict[str, list[Row]] = defaultdict(list)
    for row in standings.rows:
        rows[snapshot.teams[row.team].group].append(row._replace(rank=standings.rank_in_group[row.team]))
    seated = {snapshot.teams[team].group for played in standings.rounds for team in played.teams}
    return [
        replace(standings, rows=sorted(rows[group], key=lambda row: row.rank), group=group)
        for group in snapshot.groups_of(snapshot.stages[0])
        if group in seated
    ] or [standings]
