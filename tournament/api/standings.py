"""Standings."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.points import from_quarters
from tournament.api.base import described
from tournament.api.parsing import Shape, query
from tournament.queries.standings import standings_of
from tournament.queries.store import snapshot_of


class StandingsQuery(Shape):
    after = serializers.IntegerField(required=False, help_text="Count the rounds up to this one.")


class RowShape(Shape):
    rank = serializers.IntegerField()
    team = serializers.IntegerField()
    points = serializers.FloatField()
    tiebreaks = serializers.DictField(child=serializers.FloatField(), help_text="`lot` is 0 before the draw.")


class StandingsShape(Shape):
    final = serializers.BooleanField()
    rows = RowShape(many=True)


class EventStandings(APIView):
    @described("read_standings", query=StandingsQuery, gives=StandingsShape)
    def get(self, request: Request, slug: str) -> Response:
        """Best first."""
        standings = standings_of(snapshot_of(slug), **query(request, StandingsQuery))
        rows = [
            {
                "rank": row.rank,
                "team": row.team,
                "points": from_quarters(row.points),
                "tiebreaks": {
                    tiebreak.key: tiebreak.shown(value) or 0
                    for tiebreak, value in zip(standings.tiebreaks, row.values, strict=True)
                },
            }
            for row in standings.rows
        ]
        return Response({"final": standings.final, "rows": rows})
