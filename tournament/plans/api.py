"""The plan of the later stages, and rehearsals."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.day_plans import end_times
from scoring.groups import MAX_GROUPS
from scoring.limits import MAX_TEAMS
from scoring.stages import StageRequest
from tournament.core.words import translate
from tournament.plans.queries import outlook_of
from tournament.plans.services import plans, rehearsals
from tournament.rounds.api.stages import StageRequestSerializer
from tournament.state.cache import snapshot_of
from tournament.web.api import as_organizer, described, signed_in
from tournament.web.api_parsing import ReasonSerializer, Serializer, body


class PlanSettingsSerializer(Serializer):
    stages = StageRequestSerializer(many=True, help_text="Those still to come.")
    teams = serializers.IntegerField(
        required=False, allow_null=True, min_value=2, max_value=MAX_TEAMS, help_text="How many are expected."
    )
    groups = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_GROUPS, help_text="How many the first stage is to have."
    )
    starts_at = serializers.TimeField(required=False, allow_null=True)
    break_minutes = serializers.IntegerField(required=False, min_value=0, max_value=600)


class NewPlanSerializer(PlanSettingsSerializer, ReasonSerializer):
    outlook = serializers.JSONField(required=False, help_text="Ignored, so that what was read can be sent back.")


class OutlookSerializer(Serializer):
    stages = serializers.ListField(
        child=serializers.DictField(), help_text="`{number, format, teams, groups, rounds, tables, referees, ends}`"
    )
    problem = serializers.CharField(allow_null=True)
    warnings = serializers.ListField(child=serializers.CharField())


class PlanSerializer(PlanSettingsSerializer):
    outlook = OutlookSerializer()


class TemplateSerializer(ReasonSerializer):
    template = serializers.CharField(help_text="`knockout`, or for two sides `crossed`, `sections` or `places`.")


class RehearsalSerializer(Serializer):
    slug = serializers.CharField()


def _plan_json(slug: str) -> dict[str, Any]:
    snapshot = snapshot_of(slug)
    plan, outlook = snapshot.plan, outlook_of(snapshot, snapshot.plan)
    ends = dict(enumerate(end_times(plan, outlook.stages), start=1))
    stages = [
        {
            "format": stage.rules.format,
            "ends": ends.get(stage.number) and ends[stage.number].total_seconds() // 60,
            **{key: getattr(stage, key) for key in ("number", "teams", "groups", "rounds", "tables", "referees")},
        }
        for stage in outlook.stages
    ]
    return {
        **plan.to_json(),
        "stages": [stage.to_json() for stage in plan.after(snapshot.stage.number)],
        "outlook": {
            "stages": stages,
            "problem": outlook.problem and translate(outlook.problem),
            "warnings": list(map(translate, outlook.warnings)),
        },
    }


class Plan(APIView):
    @described("read_plan", gives=PlanSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """For organizers only. In the outlook, `ends` is in minutes from the first day's midnight."""
        as_organizer(request, slug)
        return Response(_plan_json(slug))

    @described("write_plan", takes=NewPlanSerializer, gives=PlanSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Once the teams are drawn, a plan that cannot work for them is refused."""
        (event, actor), given = as_organizer(request, slug), dict(body(request, NewPlanSerializer))
        stages = list(map(StageRequest.from_json, given.pop("stages")))
        given.pop("outlook", None)
        plans.change_plan(event, actor, lambda _old: stages, **given)
        return Response(_plan_json(slug))

    @described("plan_from_template", takes=TemplateSerializer, gives=PlanSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Replaces the plan with one of the usual shapes, and sets the first stage's format."""
        (event, actor), given = as_organizer(request, slug), body(request, TemplateSerializer)
        plans.apply_template(event, actor, given["template"], given["reason"])
        return Response(_plan_json(slug))


class Rehearsal(APIView):
    @described("rehearse", gives=RehearsalSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Plays a copy of the event through with random results. Only its organizer can see the copy."""
        event, _actor = as_organizer(request, slug)
        return Response({"slug": rehearsals.rehearse(event, signed_in(request)).slug}, 201)

    @described("discard_rehearsal", status=204)
    def delete(self, request: Request, slug: str) -> Response:
        """At the copy's own address."""
        rehearsals.discard_rehearsal(as_organizer(request, slug)[0])
        return Response(status=204)
