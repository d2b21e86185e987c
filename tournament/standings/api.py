"""Standings."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.points import from_thousandths
from scoring.standings import POINTS
from tournament.standings.queries.players import player_records
from tournament.standings.queries.standings import standings_of, unit_standings
from tournament.state.cache import snapshot_of
from tournament.web.api import described
from tournament.web.api_parsing import Serializer, numbers, query, text


class StandingsQuery(Serializer):
    after = serializers.IntegerField(required=False, help_text="Count the rounds up to this one.")
    stage = serializers.IntegerField(required=False, help_text="By default, the whole event.")
    group = text(help_text="One group of the first stage.")


class RowSerializer(Serializer):
    rank = serializers.IntegerField()
    team = serializers.IntegerField()
    points = serializers.FloatField()
    tiebreaks = serializers.DictField(
        child=serializers.FloatField(), help_text="With `rank_by`, unless that is points. `lot` is 0 before the draw."
    )
    stage = serializers.IntegerField(help_text="The stage that its figures come from.")
    rank_in_group = serializers.IntegerField(allow_null=True)
    prize = serializers.DictField(allow_null=True, help_text="`{place, tier}`")


class StandingsSerializer(Serializer):
    final = serializers.BooleanField()
    rows = RowSerializer(many=True)


class UnitRowSerializer(Serializer):
    rank = serializers.IntegerField()
    unit = serializers.CharField()
    points = serializers.FloatField()
    teams = numbers(help_text="Those that count.")


class UnitStandingsSerializer(Serializer):
    rows = UnitRowSerializer(many=True)


class PlayerRowSerializer(Serializer):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    team = serializers.IntegerField()
    tables_won = serializers.IntegerField(help_text="2 for each table won and 1 for each drawn.")
    total = serializers.IntegerField(help_text="The game's own, such as level score.")
    tables = serializers.ListField(
        child=serializers.DictField(), help_text="`{round, table, partners, opponents, outcome}`"
    )


class PlayerStandingsSerializer(Serializer):
    rows = PlayerRowSerializer(many=True)


class EventStandings(APIView):
    @described("read_standings", query=StandingsQuery, gives=StandingsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Best first."""
        standings = standings_of(snapshot_of(slug), **query(request, StandingsQuery))
        rows = [
            {
                "rank": row.rank,
                "team": row.team,
                "points": from_thousandths(row.points),
                "tiebreaks": {
                    key: value or 0
                    for key, value in standings.figures(row).items()
                    if not key == row.rank_by.key == POINTS
                },
                "stage": standings.stage_of[row.team].number,
                "rank_in_group": standings.rank_in_group.get(row.team),
                "prize": standings.prize_of[row.team]._asdict() if row.team in standings.prize_of else None,
            }
            for row in standings.rows
        ]
        return Response({"final": standings.final, "rows": rows})


class UnitStandings(APIView):
    @described("read_unit_standings", gives=UnitStandingsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """By the points of each unit's best teams in the first stage."""
        rows = unit_standings(snapshot_of(slug))
        shown = [{"rank": r.rank, "unit": r.unit, "points": from_thousandths(r.points), "teams": r.teams} for r in rows]
        return Response({"rows": shown})


class PlayerStandings(APIView):
    @described("read_player_standings", gives=PlayerStandingsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Each player's own record in a team event, best first."""
        rows = [
            {
                "rank": record.rank,
                "name": record.name,
                "team": record.team.number,
                "tables_won": record.tables_won,
                "total": record.figure,
                "tables": [
                    {
                        "round": one.table.round,
                        "table": one.table.number,
                        "partners": one.partners,
                        "opponents": one.opponents.players,
                        "outcome": one.earned.outcome,
                    }
                    for one in record.tables
                ],
            }
            for record in player_records(snapshot_of(slug))
        ]
        return Response({"rows": rows})
