"""Partners by lot."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.core.words import translate
from tournament.state.access import find_event
from tournament.teams.api.teams import PlayerSerializer, TeamSerializer, entered_response
from tournament.teams.queries import partner_lines
from tournament.teams.services import partners
from tournament.teams.services.entries import Person, TeamEntry
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import ReasonSerializer, Serializer, body, numbers, text


class IndividualSerializer(PlayerSerializer):
    unit = text(allow_null=True)


class NewIndividualsSerializer(ReasonSerializer):
    players = IndividualSerializer(many=True)


class PartnerDrawSerializer(ReasonSerializer):
    seed = text(trim_whitespace=False, help_text="Random if left empty.")
    players = IndividualSerializer(many=True, required=False, help_text="Left out, all who wait for partners.")


class ChosenIndividualsSerializer(ReasonSerializer):
    ids = numbers()


class PartnerLineSerializer(Serializer):
    id = serializers.IntegerField()
    number = serializers.IntegerField(help_text="In its draw, or in the next one.")
    name = serializers.CharField()
    unit = text()
    seed = text(allow_null=True, help_text="Null until drawn.")
    team = serializers.IntegerField(allow_null=True)


class AddedIndividualsSerializer(Serializer):
    warnings = serializers.ListField(child=serializers.CharField())


def _entries(players: list[dict[str, Any]]) -> list[TeamEntry]:
    return [TeamEntry([Person(one["name"], one.get("phone") or "")], one.get("unit") or "") for one in players]


class Partners(APIView):
    @described("list_individuals", gives=PartnerLineSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Those who wait for partners, and then those who were drawn, in the order drawn."""
        return Response(PartnerLineSerializer(partner_lines(find_event(slug)), many=True).data)

    @described("draw_partners", takes=PartnerDrawSerializer, gives=TeamSerializer(many=True), status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Numbers the players from 1, orders them as the draw does, and makes teams of neighbours."""
        event, actor = as_organizer(request, slug)
        given = body(request, PartnerDrawSerializer)
        entries = _entries(given["players"]) if "players" in given else None
        entered = partners.draw_partners(event, actor, given.get("seed", ""), given["reason"], entries=entries)
        return entered_response(slug, entered)


class AddIndividuals(APIView):
    @described("enter_individuals", takes=NewIndividualsSerializer, gives=AddedIndividualsSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Puts them on the list, to be drawn later."""
        event, actor = as_organizer(request, slug)
        given = body(request, NewIndividualsSerializer)
        warnings = partners.enter_individuals(event, actor, _entries(given["players"]), given["reason"])
        return Response({"warnings": list(map(translate, warnings))}, 201)


class RemoveIndividuals(APIView):
    @described("remove_individuals", takes=ChosenIndividualsSerializer, status=204)
    def post(self, request: Request, slug: str) -> Response:
        partners.remove_individuals(*as_organizer(request, slug), **body(request, ChosenIndividualsSerializer))
        return Response(status=204)
