"""Which teams are due to play the next round."""

from collections.abc import Iterable, Mapping, Sequence

from tournament.standings.queries.stage_ranking import ranking_for_pairing
from tournament.state.snapshot import Snapshot


def teams_to_pair_by_group(snapshot: Snapshot) -> Mapping[str, Sequence[int]]:
    """The teams that the next round must place, group by group: by lot or seed, or later in a Swiss by rank."""
    return snapshot.cache.get("teams to pair", lambda: _teams_to_pair(snapshot))


def _teams_to_pair(snapshot: Snapshot) -> dict[str, list[int]]:
    stage, playing = snapshot.stage, set(snapshot.active)
    fields: Mapping[str, Iterable[int]]
    if schedule := stage.format.schedule:
        fields = {name: schedule.due(group) for name, group in snapshot.groups_in_play(stage).items()}
    elif snapshot.rounds_of(stage) or stage.carries_points:
        fields = {group: [row.team for row in rows] for group, rows in ranking_for_pairing(snapshot).groups.items()}
    else:
        fields = stage.groups
    if stage.format.forfeits_leavers:
        playing = set(snapshot.teams)
    return {group: due for group, teams in fields.items() if (due := [team for team in teams if team in playing])}


def pairing_order(snapshot: Snapshot) -> list[int]:
    return [team for teams in teams_to_pair_by_group(snapshot).values() for team in teams]


def can_go_on(snapshot: Snapshot) -> bool:
    """Whether enough teams are due for another round. The last one left in a knock-out still gets its bye."""
    under_way = snapshot.stage.format.eliminates and snapshot.rounds_of(snapshot.stage)
    return len(pairing_order(snapshot)) >= (1 if under_way else snapshot.game.sides)


def absentees(snapshot: Snapshot) -> list[int]:
    """Teams that forfeited the last round and would be paired again all the same."""
    played = snapshot.current.played if snapshot.current else {}
    absent = {team for team, result in played.items() if result.earned.absent}
    return sorted(absent.intersection(snapshot.active, pairing_order(snapshot))) if absent else []
