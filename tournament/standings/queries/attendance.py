"""Which teams never came or left early, and what that costs them in the standings."""

from functools import partial

from scoring.standings.records import Demotion
from tournament.models import Status
from tournament.state.records import RoundInfo, StageInfo
from tournament.state.snapshot import Snapshot


def never_came(snapshot: Snapshot, after: int) -> set[int]:
    """Return the teams that were absent from every table they had up to this round, or had neither table nor bye."""
    rounds = snapshot.rounds[:after]
    return {
        team
        for team in (never_sat(snapshot, after) if rounds else ())
        if any(_had_table(snapshot, played, team) for played in rounds) or not any(team in one.teams for one in rounds)
    }


def never_sat(snapshot: Snapshot, after: int) -> list[int]:
    """Return the teams that have not sat down at a table up to this round, whatever their byes."""

    def still_away(played: RoundInfo, teams: list[int]) -> list[int]:
        return [team for team in teams if not _had_table(snapshot, played, team) or _absent(played, team)]

    teams = list(snapshot.teams)
    for played in snapshot.rounds[:after]:
        teams = snapshot.cache_after_round(played.number).get("never sat", partial(still_away, played, teams))
    return teams


def annulled(snapshot: Snapshot) -> frozenset[tuple[int, int]]:
    """Return the stage and team wherever a team left a round robin so early that none of its tables counts."""
    round_robins = (one for one in snapshot.stages if one.format.forfeits_leavers)
    stages = [one for one in round_robins if getattr(one.rules, "annul_leavers", False)]
    if not stages:
        return frozenset()
    return snapshot.cache.get(
        "annulled", lambda: frozenset((one.number, team) for one in stages for team in _left_early(snapshot, one))
    )


def event_demotions(snapshot: Snapshot, after: int) -> dict[int, Demotion]:
    """Return the teams that rank after all the others in the whole event, whichever stage they reached."""
    disqualified = (number for number, team in snapshot.teams.items() if team.status is Status.DISQUALIFIED)
    return dict.fromkeys(never_came(snapshot, after), Demotion.NEVER_CAME) | dict.fromkeys(
        disqualified, Demotion.DISQUALIFIED
    )


def demotions(snapshot: Snapshot, stage: StageInfo, after: int) -> dict[int, Demotion]:
    """Return the teams that rank after the others in a stage, whatever their points."""
    left = [team for number, team in annulled(snapshot) if number == stage.number]
    if snapshot.game.points_are_net(stage.rules) and not snapshot.event.keeps_old_ranking:
        # As 0 is average, leaving would otherwise be a way to keep a lead.
        left += [team for team in stage.entrants if _left(snapshot, stage, team)]
    return dict.fromkeys(left, Demotion.LEFT) | event_demotions(snapshot, after)


def _left_early(snapshot: Snapshot, stage: StageInfo) -> list[int]:
    """A newcomer and the team that it replaced count as one, so that every other team keeps as many tables."""
    rounds, schedule, found = snapshot.rounds_of(stage), stage.format.schedule, []
    for group in snapshot.groups_in_play(stage).values():
        for team in (team for team in group.seeds if _left(snapshot, stage, team)):
            holders = [team]
            while holders[-1] in stage.replaces:
                holders.append(stage.replaces[holders[-1]])
            results = (played.played.get(holder) for played in rounds for holder in holders)
            tables = sum(1 for result in results if result and result.opponents and not result.earned.absent)
            if schedule and schedule.tables_each and 2 * tables < schedule.tables_each(group):
                found += holders
    return found


def _left(snapshot: Snapshot, stage: StageInfo, team: int) -> bool:
    """One that went through to the next stage did not leave this one."""
    went_on = stage.number < len(snapshot.stages) and team in snapshot.stages[stage.number].group_of
    return not snapshot.teams[team].active and not went_on


def _had_table(snapshot: Snapshot, played: RoundInfo, team: int) -> bool:
    """A round robin's walkover against a team that has left is as a bye: nobody had to come for it."""
    table = played.table_of.get(team)
    if table is None or table.verdict is None or not snapshot.stage_of(played).format.forfeits_leavers:
        return table is not None
    gone = [other for other in table.teams if _absent(played, other) and not snapshot.teams[other].active]
    return not gone or _absent(played, team)


def _absent(played: RoundInfo, team: int) -> bool:
    verdict = played.table_of[team].verdict
    return verdict is not None and verdict.sides[team].absent
