"""The brackets of a knock-out stage, one for each of its groups."""

from collections.abc import Collection, Sequence

from scoring.pairing.knockout import Bracket, Meeting, fill_bracket
from scoring.rules import TwoSidedRules
from tournament.state.records import RoundInfo, StageInfo
from tournament.state.snapshot import Snapshot


def brackets_of(snapshot: Snapshot, stage: StageInfo, rounds: Sequence[RoundInfo] | None = None) -> dict[str, Bracket]:
    """As they stand after these of the stage's rounds, by default all."""
    rounds = snapshot.rounds_of(stage) if rounds is None else rounds
    third_place = isinstance(stage.rules, TwoSidedRules) and stage.rules.third_place
    return {
        group: fill_bracket(seeds, [_meetings(played, set(seeds)) for played in rounds], third_place=third_place)
        for group, seeds in snapshot.scheduled_teams(stage).items()
    }


def _meetings(played: RoundInfo, teams: Collection[int]) -> list[Meeting]:
    return [
        *(
            Meeting(table.teams, table.finished, table.verdict.winner if table.verdict else None, table.number)
            for table in played.tables
            if table.teams[0] in teams
        ),
        *(Meeting((team,), True, team) for team in played.byes if team in teams),
    ]
