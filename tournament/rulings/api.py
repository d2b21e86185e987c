"""Rulings, of which penalties have routes of their own."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.models import Event, Ruling, RulingKind, Status
from tournament.previews.api import ConsequencesSerializer, consequences_json
from tournament.previews.queries.consequences import of_revoking, of_ruling, of_status
from tournament.rulings import services as rulings
from tournament.rulings.queries import status_before_disqualification, with_details
from tournament.standings.queries.ruling_text import standing_ruling
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor
from tournament.state.records import RulingInfo
from tournament.teams.services.teams import revoke_disqualification
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import PreviewQuery, ReasonSerializer, Serializer, body, numbers, query


class Amount(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        if isinstance(data, bool):  # Python would read `true` as one point.
            self.fail("invalid")
        return super().to_internal_value(data)


class PenaltySerializer(ReasonSerializer):
    team = serializers.IntegerField()
    points = Amount(required=False, allow_null=True, help_text="Negative to deduct.")
    level_score = serializers.IntegerField(required=False, allow_null=True)
    score_difference = serializers.IntegerField(required=False, allow_null=True)


class NewRulingSerializer(ReasonSerializer):
    kind = serializers.ChoiceField(RulingKind.values)
    teams = numbers(help_text="One, or for an order several, best first.")
    values = serializers.DictField(default=dict, help_text="A penalty's amounts, or a head start's `mark`.")


class RulingSerializer(NewRulingSerializer):
    id = serializers.IntegerField()
    round = serializers.IntegerField(help_text="The last round published when it was made.")
    at = serializers.DateTimeField()
    revoked_at = serializers.DateTimeField(allow_null=True)


class IdSerializer(Serializer):
    id = serializers.IntegerField()


class RevokingQuery(ReasonSerializer, PreviewQuery):
    pass


class StatusQuery(Serializer):
    status = serializers.ChoiceField(Status.values)


def _make(request: Request, event: Event, actor: Actor, decision: rulings.Decision, reason: str) -> Response:
    if query(request, PreviewQuery)["preview"]:
        snapshot = snapshot_of(event.slug)
        return Response(consequences_json(of_ruling(snapshot, rulings.plan_ruling(snapshot, decision))))
    return Response({"id": rulings.make_ruling(event, actor, decision, reason)}, 201)


def _revoke(request: Request, slug: str, number: int, kind: RulingKind | None = None) -> Response:
    (event, actor), asked = as_organizer(request, slug), query(request, RevokingQuery)
    if asked["preview"]:
        snapshot = snapshot_of(slug)
        return Response(consequences_json(of_revoking(snapshot, standing_ruling(snapshot, number, kind))))
    rulings.revoke_ruling(event, actor, number, asked["reason"], kind=kind)
    return Response(status=204)


def _ruling_json(row: Ruling, ruling: RulingInfo) -> dict[str, Any]:
    return dict(RulingSerializer({**vars(row), **vars(ruling)}).data)


class Rulings(APIView):
    @described("list_rulings", gives=RulingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """With their reasons, revoked ones too. For organizers only."""
        event, _actor = as_organizer(request, slug)
        return Response([_ruling_json(*pair) for pair in with_details(event.rulings.order_by("id"))])

    @described("make_ruling", takes=NewRulingSerializer, query=PreviewQuery, gives=IdSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Needs a reason. A preview does not, and answers 200 with the consequences."""
        event, actor = as_organizer(request, slug)
        given = body(request, NewRulingSerializer)
        decision = rulings.Decision(RulingKind(given["kind"]), given["teams"], given["values"])
        return _make(request, event, actor, decision, given["reason"])


class OneRuling(APIView):
    @described("revoke_ruling", query=RevokingQuery, status=204)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        return _revoke(request, slug, number)


class Penalties(APIView):
    @described("give_penalty", takes=PenaltySerializer, query=PreviewQuery, gives=IdSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Moves the team's total and so its rank, but not its progressive score or what opponents get from it."""
        event, actor = as_organizer(request, slug)
        amounts = dict(body(request, PenaltySerializer))
        team, reason = amounts.pop("team"), amounts.pop("reason")
        decision = rulings.Decision(RulingKind.PENALTY, [team], amounts)
        return _make(request, event, actor, decision, reason)


class OnePenalty(APIView):
    @described("revoke_penalty", query=RevokingQuery, status=204)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        return _revoke(request, slug, number, RulingKind.PENALTY)


class Disqualification(APIView):
    @described("revoke_disqualification", query=RevokingQuery, status=204)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """The team is as it was before: playing, or withdrawn."""
        (event, actor), asked = as_organizer(request, slug), query(request, RevokingQuery)
        if asked["preview"]:
            snapshot = snapshot_of(slug)
            status = status_before_disqualification(snapshot, number)
            return Response(consequences_json(of_status(snapshot, number, status)))
        revoke_disqualification(event, actor, number, asked["reason"])
        return Response(status=204)


class StatusPreview(APIView):
    @described("preview_status", query=StatusQuery, gives=ConsequencesSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        """What disqualifying or reinstating the team would change."""
        as_organizer(request, slug)
        status = Status(query(request, StatusQuery)["status"])
        return Response(consequences_json(of_status(snapshot_of(slug), number, status)))
