"""The matches of a team event: line-ups and deciders."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.matches import services
from tournament.rounds.api.rounds import RoundSerializer, round_for_organizer
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import ReasonSerializer, body, numbers


class LineUpSerializer(ReasonSerializer):
    boards = serializers.ListField(child=numbers(), help_text="Each table's players, by position in the team from 1.")


class MatchDeciderSerializer(ReasonSerializer):
    team = serializers.IntegerField()


class TeamLineUp(APIView):
    @described("send_line_up", takes=LineUpSerializer, gives=RoundSerializer)
    def put(self, request: Request, slug: str, number: int, team: int) -> Response:
        """Only organizers see it until the opponents' is in or play begins. Refused once the match has a result."""
        (event, actor), given = as_organizer(request, slug), body(request, LineUpSerializer)
        services.send_line_up(event, actor, number, team, given["boards"], given["reason"])
        return round_for_organizer(slug, number)


class MatchDecider(APIView):
    @described("decide_match", takes=MatchDeciderSerializer, gives=RoundSerializer)
    def put(self, request: Request, slug: str, number: int, match: int) -> Response:
        """Names the winner of a match that is level and may not be drawn."""
        (event, actor), given = as_organizer(request, slug), body(request, MatchDeciderSerializer)
        services.decide_match(event, actor, number, match, given["team"], given["reason"])
        return round_for_organizer(slug, number)
