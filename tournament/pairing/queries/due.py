"""Which teams are due to play the next round."""

from collections.abc import Iterable, Mapping

from scoring.formats import Format
from scoring.pairing.round_robin import round_robin_length
from tournament.standings.queries.stage_ranking import ranking_for_pairing
from tournament.state.brackets import brackets_of
from tournament.state.snapshot import Snapshot


def teams_to_pair_by_group(snapshot: Snapshot) -> dict[str, list[int]]:
    """The teams that the next round must place, group by group: by lot or seed, or later in a Swiss by rank."""
    stage, playing = snapshot.stage, set(snapshot.active)
    fields: Mapping[str, Iterable[int]]
    if stage.format is Format.KNOCKOUT:
        fields = {}
        for group, bracket in brackets_of(snapshot, stage).items():
            still_in = {team for match in bracket.next_matches for team in match.teams}
            fields[group] = [team for team in bracket.seeds if team in still_in]
    elif stage.format is Format.ROUND_ROBIN:
        played = len(snapshot.rounds_of(stage))
        fields = {
            name: teams
            for name, teams in snapshot.scheduled_teams(stage).items()
            if played < round_robin_length(len(teams))
        }
    elif snapshot.rounds_of(stage) or stage.carries_points:
        fields = {group: [row.team for row in rows] for group, rows in ranking_for_pairing(snapshot).groups.items()}
    else:
        fields = snapshot.groups_of(stage)
    return {group: due for group, teams in fields.items() if (due := [team for team in teams if team in playing])}


def pairing_order(snapshot: Snapshot) -> list[int]:
    return [team for teams in teams_to_pair_by_group(snapshot).values() for team in teams]


def can_go_on(snapshot: Snapshot) -> bool:
    """Whether enough teams are due for another round. The last one left in a knock-out still gets its bye."""
    under_way = snapshot.stage.format is Format.KNOCKOUT and snapshot.rounds_of(snapshot.stage)
    return len(pairing_order(snapshot)) >= (1 if under_way else snapshot.game.sides)


def absentees(snapshot: Snapshot) -> list[int]:
    """Teams that forfeited the last round and would be paired again all the same."""
    played = snapshot.current.played if snapshot.current else {}
    absent = {team for team, result in played.items() if result.earned.absent}
    return sorted(absent.intersection(pairing_order(snapshot))) if absent else []
