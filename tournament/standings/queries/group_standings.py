"""Standings cut into their groups, to be shown one after another."""

from collections import defaultdict
from dataclasses import replace

from scoring.standings import Row
from tournament.standings.queries.standings import Standings


def by_group(standings: Standings) -> list[Standings]:
    """One for each group of the latest stage that has played, ranked within it, and then any that went out before.

    Sections that end an event stay whole, as their ranks run on from one to the next.
    """
    stage = standings.latest_stage
    whole_sections = stage.has_sections and standings.final and standings.stage is None
    if standings.group is not None or len(stage.groups) < 2 or whole_sections:
        return [standings]
    rows: defaultdict[str, list[Row]] = defaultdict(list)
    earlier = [row for row in standings.rows if standings.stage_of[row.team] is not stage]
    for row in standings.rows:
        if standings.stage_of[row.team] is stage:
            rows[stage.group_of[row.team]].append(row._replace(rank=standings.rank_in_group[row.team]))
    seated = {stage.group_of.get(team) for played in standings.rounds for team in played.teams}
    own = replace(
        standings,
        tiebreaks_in={stage: standings.tiebreaks_in[stage]},
        rank_by_in={stage: standings.rank_by_in[stage]},
    )
    groups = [
        replace(own, rows=sorted(rows[group], key=lambda row: row.rank), group=group)
        for group in stage.groups
        if group in seated and rows[group]
    ]
    if not groups:
        return [standings]
    return [*groups, replace(standings, rows=earlier)] if earlier else groups
