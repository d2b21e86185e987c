"""Which teams a round robin or a bracket is laid out for, as teams leave and others come late."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scoring.formats.format import Schedule
from tournament.state.records import RoundInfo, StageInfo, TeamInfo


@dataclass(frozen=True)
class ScheduledTeams:
    by_group: dict[str, list[int]] = field(default_factory=dict)
    takeovers: dict[int, int] = field(default_factory=dict)
    """Each newcomer that has yet to be seated, with the team that left and whose schedule it will take over."""


def scheduled_teams(
    schedule: Schedule, stage: StageInfo, rounds: Sequence[RoundInfo], teams: Mapping[int, TeamInfo]
) -> ScheduledTeams:
    """The stage's first round fixes its teams. A newcomer takes the seat of one that left, or else a spare one."""
    if not rounds:
        return ScheduledTeams({name: [one for one in own if teams[one].active] for name, own in stage.groups.items()})
    place = {team: index for index, team in enumerate(rounds[0].ranking)}
    successors = {leaver: newcomer for newcomer, leaver in stage.replaces.items()}

    def holder(team: int) -> int:
        return holder(successors[team]) if team in successors else team

    found = ScheduledTeams()
    for group, entrants in stage.groups.items():
        own_seat = [team for team in entrants if team not in stage.replaces]
        fixed = sorted((team for team in own_seat if team in place), key=place.__getitem__)
        late = [team for team in own_seat if team not in place]
        seated = [team for team in late if any(team in played.teams for played in rounds)]
        waiting = [team for team in late if teams[team].active and team not in seated]
        seats = len(fixed) + schedule.spare_seats(len(fixed))
        line = [holder(team) for team in (fixed + seated)[:seats]]
        for index, team in enumerate(line):
            if waiting and schedule.tables_each and not teams[team].active:
                line[index] = waiting.pop(0)
                found.takeovers[line[index]] = team
        found.by_group[group] = (line + waiting)[:seats]
    return found
