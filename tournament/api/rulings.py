"""Rulings, of which penalties have routes of their own."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.points import from_quarters
from scoring.standings import POINTS
from tournament.api.base import as_organizer, described
from tournament.api.parsing import ReasonShape, Shape, body, numbers, query
from tournament.models import Ruling, RulingKind
from tournament.services import rulings


class PenaltyShape(ReasonShape):
    team = serializers.IntegerField()
    points = serializers.FloatField(required=False, allow_null=True, help_text="Negative to deduct.")
    level_score = serializers.IntegerField(required=False, allow_null=True)
    score_difference = serializers.IntegerField(required=False, allow_null=True)


class NewRulingShape(ReasonShape):
    kind = serializers.ChoiceField(RulingKind.values)
    teams = numbers(help_text="One, or for an order several, best first.")
    values = serializers.DictField(default=dict, help_text="A penalty's amounts, or a head start's `mark`.")


class RulingShape(NewRulingShape):
    id = serializers.IntegerField()
    round = serializers.IntegerField(help_text="The last round published when it was made.")
    at = serializers.DateTimeField()
    revoked_at = serializers.DateTimeField(allow_null=True)


class IdShape(Shape):
    id = serializers.IntegerField()


def _ruling_json(ruling: Ruling) -> dict[str, Any]:
    values = {key: from_quarters(value) if key == POINTS else value for key, value in ruling.values.items()}
    return {**RulingShape(ruling).data, "values": values}


class Rulings(APIView):
    @described("list_rulings", gives=RulingShape(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """With their reasons, revoked ones too. For organizers only."""
        event, _actor = as_organizer(request, slug)
        return Response(list(map(_ruling_json, event.rulings.order_by("id"))))

    @described("make_ruling", takes=NewRulingShape, gives=IdShape, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Needs a reason."""
        event, actor = as_organizer(request, slug)
        given = body(request, NewRulingShape)
        decision = rulings.Decision(RulingKind(given["kind"]), given["teams"], given["values"])
        return Response({"id": rulings.make_ruling(event, actor, decision, given["reason"])}, 201)


class OneRuling(APIView):
    @described("revoke_ruling", query=ReasonShape, status=204)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        rulings.revoke_ruling(*as_organizer(request, slug), number, query(request, ReasonShape)["reason"])
        return Response(status=204)


class Penalties(APIView):
    @described("give_penalty", takes=PenaltyShape, gives=IdShape, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Moves the team's total and so its rank, but not its progressive score or what opponents get from it."""
        event, actor = as_organizer(request, slug)
        amounts = dict(body(request, PenaltyShape))
        team, reason = amounts.pop("team"), amounts.pop("reason")
        decision = rulings.Decision(RulingKind.PENALTY, [team], amounts)
        return Response({"id": rulings.make_ruling(event, actor, decision, reason)}, 201)


class OnePenalty(APIView):
    @described("revoke_penalty", query=ReasonShape, status=204)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        event, actor = as_organizer(request, slug)
        rulings.revoke_ruling(event, actor, number, query(request, ReasonShape)["reason"], kind=RulingKind.PENALTY)
        return Response(status=204)
