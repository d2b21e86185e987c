"""A table and its result as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from rest_framework import serializers

from scoring.deciders import Decider
from scoring.games import Game
from scoring.points import from_thousandths
from scoring.verdicts import Outcome, Verdict
from tournament.models import Event
from tournament.state.judging import game_of
from tournament.state.players import load_names
from tournament.state.records import TableInfo
from tournament.state.snapshot import Snapshot
from tournament.web.api_parsing import Serializer, numbers


class SideSerializer(Serializer):
    team = serializers.IntegerField()
    outcome = serializers.ChoiceField([outcome.value for outcome in Outcome], allow_null=True)
    points = serializers.FloatField(allow_null=True)
    absent = serializers.BooleanField()
    decided_by = serializers.ChoiceField(
        [decider.value for decider in Decider],
        required=False,
        help_text="For the winner of a table that would be drawn.",
    )
    level = serializers.CharField(required=False, allow_null=True, help_text="In a game of levels; null for a forfeit.")
    score = serializers.IntegerField(required=False, allow_null=True, help_text="In the other games.")
    running_score = serializers.IntegerField(
        required=False, allow_null=True, help_text="In a series: the games won, or the level scores added up."
    )


class GameVerdictSerializer(Serializer):
    finished = serializers.BooleanField()
    sides = SideSerializer(many=True)
    sheet = serializers.DictField(help_text="The result as it was entered.")


class VerdictSerializer(GameVerdictSerializer):
    games = GameVerdictSerializer(many=True, required=False, help_text="In a series.")


class TableSerializer(Serializer):
    number = serializers.IntegerField()
    teams = numbers(help_text="Higher-ranked first.")
    players = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()), help_text="Those who sit there, by team number."
    )
    north_south = serializers.IntegerField(allow_null=True, help_text="The team there, where sides are shared out.")
    revision = serializers.IntegerField()
    result = VerdictSerializer(allow_null=True)


def tables_json(event: Event, tables: Sequence[TableInfo]) -> list[dict[str, Any]]:
    """For the answer to a write, which must not wait for a snapshot."""
    teams, game = {team for table in tables for team in table.teams}, game_of(event)
    names = load_names(event, teams, lined_up=any(table.board for table in tables))
    return [_table_json(one, game, {team: names.at(team, one) for team in one.teams}) for one in tables]


def table_json(snapshot: Snapshot, table: TableInfo, **more: object) -> dict[str, Any]:
    teams = (snapshot.teams[team] for team in table.teams if team in snapshot.teams)
    return _table_json(table, snapshot.game, {team.number: team.at(table).players for team in teams}) | more


def _table_json(table: TableInfo, game: Game[Any], players: Mapping[int, Sequence[str]]) -> dict[str, Any]:
    return {
        "number": table.number,
        "teams": table.teams,
        "players": players,
        "north_south": table.north_south,
        "revision": table.revision,
        "result": table.verdict and verdict_json(table.verdict, game.slip.mark),
    }


def verdict_json(verdict: Verdict, mark: str) -> dict[str, Any]:
    is_series = "games" in verdict.sheet
    games = {"games": [verdict_json(one, mark) for one in verdict.games]} if is_series else {}
    sides = [
        {
            "team": team,
            "outcome": earned.outcome,
            "points": from_thousandths(earned.points) if verdict.finished else None,
            "absent": earned.absent,
            **({"decided_by": earned.decided_by} if earned.decided_by else {}),
            **({mark: None, "running_score": earned.mark} if is_series else {mark: earned.mark}),
        }
        for team, earned in verdict.sides.items()
    ]
    return {"finished": verdict.finished, "sides": sides, "sheet": verdict.sheet, **games}
