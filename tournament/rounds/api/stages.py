"""Starting a stage, and taking it back."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.rounds.services import stages
from tournament.state.cache import snapshot_of
from tournament.state.records import StageInfo
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import PreviewQuery, ReasonSerializer, Serializer, body, numbers, query


class NewStageSerializer(ReasonSerializer):
    format = serializers.CharField()
    teams = serializers.IntegerField(help_text="How many go through, equally from each group.")
    rounds = serializers.IntegerField(required=False, allow_null=True, help_text="For a Swiss.")
    carry_points = serializers.BooleanField(default=False)
    rules = serializers.DictField(default=dict, help_text="Its own `minutes`, `max_hands` or `third_place`.")


class StageSerializer(Serializer):
    number = serializers.IntegerField()
    format = serializers.CharField()
    rules = serializers.DictField(help_text="Those that it sets for itself.")
    carry_points = serializers.BooleanField()
    teams = numbers(allow_null=True, help_text="In order of seeding. Null for the first stage, which takes all.")


class TieSerializer(Serializer):
    group = serializers.CharField(allow_blank=True)
    through = numbers()
    out = numbers()


class StartedStageSerializer(StageSerializer):
    ties = TieSerializer(many=True, help_text="Teams level on points across the qualifying line.")


def stage_json(stage: StageInfo, **more: object) -> dict[str, Any]:
    return {
        "number": stage.number,
        "format": stage.format.key,
        "rules": stage.overrides,
        "carry_points": stage.carries_points,
        "teams": stage.entrants if stage.seeded else None,
        **more,
    }


class Stages(APIView):
    @described("list_stages", gives=StageSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(list(map(stage_json, snapshot_of(slug).stages)))

    @described("start_stage", takes=NewStageSerializer, query=PreviewQuery, gives=StartedStageSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Starts the next stage for the top teams, and fixes the ranking of the last. Round numbers run on."""
        event, actor = as_organizer(request, slug)
        given, preview = body(request, NewStageSerializer), query(request, PreviewQuery)["preview"]
        rules = given["rules"] | {key: given[key] for key in ("format", "rounds") if given.get(key) is not None}
        teams, carry = given["teams"], given["carry_points"]
        if preview:
            stage, through = stages.plan_stage(snapshot_of(slug), teams, rules, carry)
        else:
            stage, through = stages.start_stage(event, actor, teams, rules, given["reason"], carry_points=carry)
        ties = [
            {"group": tie.group, "through": [row.team for row in tie.through], "out": [row.team for row in tie.out]}
            for tie in through.ties
        ]
        return Response(stage_json(stage, ties=ties), 200 if preview else 201)


class OneStage(APIView):
    @described("take_back_stage", query=ReasonSerializer, status=204)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """The last stage only, and only while it has no rounds."""
        stages.take_back_stage(*as_organizer(request, slug), number, query(request, ReasonSerializer)["reason"])
        return Response(status=204)
