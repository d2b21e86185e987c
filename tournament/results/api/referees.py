"""Referees' cards and how they sign in, and the switch that lets teams report their own tables."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.core.network import link_for_others
from tournament.core.refusals import NotFound
from tournament.core.words import translate
from tournament.models import Event, Referee
from tournament.results.services import referees
from tournament.state.access import check_card, find_event, referee_by_token, teams_report
from tournament.state.changes import Actor
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import ReasonSerializer, Serializer, body, numbers, query


class RefereeAuthentication(BaseAuthentication):
    """`Authorization: Referee TOKEN`. The card becomes `request.auth`; there is no user."""

    def authenticate(self, request: Request) -> tuple[AnonymousUser, Referee] | None:
        scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "referee":
            return None
        try:
            return AnonymousUser(), referee_by_token(token.strip())
        except NotFound as refusal:
            raise AuthenticationFailed(translate(refusal.message)) from None


class RefereeScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = RefereeAuthentication
    name = "refereeAuth"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": "`Referee TOKEN`"}


def as_recorder(request: Request, slug: str, tables: Iterable[int] = ()) -> tuple[Event, Actor]:
    """An organizer, or a referee whose card is good for these tables."""
    if not isinstance(request.auth, Referee):
        return as_organizer(request, slug)
    event = find_event(slug)
    check_card(request.auth, event, tables)
    return event, Actor.referee(request.auth)


class NewRefereeSerializer(ReasonSerializer):
    name = serializers.CharField(allow_blank=True)
    tables = numbers(allow_null=True, default=None, help_text="`[first, last]`; all tables if left out.")


class RefereeSerializer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    tables = numbers(allow_null=True)
    token = serializers.CharField()
    url = serializers.CharField(help_text="The private link on the card.")


class SelfReportingSerializer(ReasonSerializer):
    enabled = serializers.BooleanField()


def _referee_json(request: Request, card: Referee) -> dict[str, Any]:
    return {
        "id": card.pk,
        "name": card.name,
        "tables": card.first_table and [card.first_table, card.last_table],
        "token": card.token,
        "url": link_for_others(request, reverse("referee:home", args=[card.token])),
    }


class Referees(APIView):
    @described("list_referees", gives=RefereeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The cards that have not been revoked."""
        event, _actor = as_organizer(request, slug)
        cards = event.referees.filter(revoked_at=None).order_by("id")
        return Response([_referee_json(request, card) for card in cards])

    @described("add_referee", takes=NewRefereeSerializer, gives=RefereeSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        event, actor = as_organizer(request, slug)
        card = referees.add_referee(event, actor, **body(request, NewRefereeSerializer))
        return Response(_referee_json(request, card), 201)


class OneReferee(APIView):
    @described("revoke_referee", query=ReasonSerializer, status=204)
    def delete(self, request: Request, slug: str, referee_id: int) -> Response:
        """The results that the referee entered stand."""
        event, actor = as_organizer(request, slug)
        referees.revoke_referee(event, actor, referee_id, **query(request, ReasonSerializer))
        return Response(status=204)


class SelfReportingSwitch(APIView):
    @described("read_self_reporting", gives=SelfReportingSerializer)
    def get(self, request: Request, slug: str) -> Response:
        event, _actor = as_organizer(request, slug)
        return Response({"enabled": teams_report(event)})

    @described("set_self_reporting", takes=SelfReportingSerializer, gives=SelfReportingSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Whether teams may enter and confirm their own table's result through their private links."""
        event, actor = as_organizer(request, slug)
        referees.set_self_reporting(event, actor, **body(request, SelfReportingSerializer))
        return Response({"enabled": teams_report(event)})


class TeamCard(APIView):
    @described("replace_team_card", takes=ReasonSerializer, status=204)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Gives the team a new private link. The old one stops working."""
        referees.replace_team_card(*as_organizer(request, slug), number, **body(request, ReasonSerializer))
        return Response(status=204)
