"""Starting a stage, changing its rules, and taking it back."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.stages import StageRequest, Take
from tournament.events.services.rules import change_rules, plan_rules
from tournament.previews.api import RuleChangeSerializer, rule_change_json
from tournament.previews.queries.rule_changes import rule_change
from tournament.rounds.services import stages
from tournament.state.cache import snapshot_of
from tournament.state.records import StageInfo
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import PreviewQuery, ReasonSerializer, Serializer, body, numbers, query
from tournament.web.api_rules import RulesField, StageRulesField


class BracketLine(serializers.CharField):
    """A seed's number stays a number, so that a group that is named by one cannot be mistaken for it."""

    def to_internal_value(self, data: Any) -> Any:
        return data if type(data) is int else super().to_internal_value(data)


class StageRequestSerializer(Serializer):
    format = serializers.CharField()
    teams = serializers.IntegerField(help_text="How many go through.")
    rounds = serializers.IntegerField(required=False, allow_null=True, help_text="For a Swiss.")
    carry_points = serializers.BooleanField(default=False)
    rules = StageRulesField(default=dict, help_text="Its own values for any rules marked † in rules.md.")
    take = serializers.ChoiceField(
        [take.value for take in Take],
        default=Take.BY_GROUP.value,
        help_text="From each group as many as all can send, then the best of the next-placed; or the best overall.",
    )
    groups = serializers.IntegerField(default=None, allow_null=True, help_text="Dealt in a snake by seed.")
    seed = serializers.CharField(default="", allow_blank=True, allow_null=True, help_text="Draws the groups from pots.")
    sections = numbers(default=list, allow_null=True, help_text="Sizes of groups that rank one after another.")
    bracket = serializers.ListField(
        child=BracketLine(allow_null=True),
        default=list,
        allow_null=True,
        help_text="From top to bottom: a group and place such as `A1`, a seed's number, or null for a bye.",
    )
    mix_groups = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="Whether teams from different groups meet. By default they do, unless those are men's and women's.",
    )


class NewStageSerializer(StageRequestSerializer, ReasonSerializer):
    pass


class StageSerializer(Serializer):
    number = serializers.IntegerField()
    format = serializers.CharField()
    rules = RulesField(help_text="Those that it sets for itself.")
    carry_points = serializers.BooleanField()
    teams = numbers(allow_null=True, help_text="In order of seeding. Null for the first stage, which takes all.")
    groups = serializers.DictField(child=numbers(), help_text="The teams of each, by its name.")
    sections = serializers.BooleanField(help_text="Whether the groups rank one after another.")
    seed = serializers.CharField(allow_blank=True, help_text="That of the draw that dealt the groups from pots.")


class StageChangeSerializer(ReasonSerializer):
    rules = StageRulesField(help_text="Replaces whole keys, of those marked † in rules.md.")


class PreviewedStageSerializer(StageSerializer, RuleChangeSerializer):
    pass


class TieSerializer(Serializer):
    group = serializers.CharField(allow_blank=True)
    through = numbers()
    out = numbers()


class StartedStageSerializer(StageSerializer):
    ties = TieSerializer(many=True, help_text="Teams that are level across the qualifying line.")


def stage_json(stage: StageInfo, **more: object) -> dict[str, Any]:
    return {
        "number": stage.number,
        "format": stage.format.key,
        "rules": stage.overrides,
        "carry_points": stage.carries_points,
        "teams": stage.entrants if stage.seeded else None,
        "groups": {name: stage.groups[name] for name in stage.group_names},
        "sections": stage.has_sections,
        "seed": stage.seed,
        **more,
    }


class Stages(APIView):
    @described("list_stages", gives=StageSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(list(map(stage_json, snapshot_of(slug).stages)))

    @described("start_stage", takes=NewStageSerializer, query=PreviewQuery, gives=StartedStageSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Starts the next stage for the top teams, and fixes the ranking of the last. `{}` starts the one planned."""
        event, actor = as_organizer(request, slug)
        preview = query(request, PreviewQuery)["preview"]
        as_planned = isinstance(request.data, dict) and request.data.keys() <= {"reason"}
        given = dict(body(request, ReasonSerializer if as_planned else NewStageSerializer))
        reason = given.pop("reason")
        wanted = stages.planned_request(snapshot_of(slug)) if as_planned else StageRequest.from_json(given)
        if preview:
            stage, through = stages.plan_stage(snapshot_of(slug), wanted)
        else:
            stage, through = stages.start_stage(event, actor, wanted, reason)
        ties = [
            {"group": tie.group, "through": [row.team for row in tie.through], "out": [row.team for row in tie.out]}
            for tie in through.ties
        ]
        return Response(stage_json(stage, ties=ties), 200 if preview else 201)


class OneStage(APIView):
    @described("read_stage", gives=StageSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response(stage_json(snapshot_of(slug).stage_numbered(number)))

    @described("edit_stage", takes=StageChangeSerializer, query=PreviewQuery, gives=PreviewedStageSerializer)
    def patch(self, request: Request, slug: str, number: int) -> Response:
        """Changes the running stage's own rules. Once it has begun, any but `rounds` needs a reason."""
        event, actor = as_organizer(request, slug)
        given = body(request, StageChangeSerializer)
        if query(request, PreviewQuery)["preview"]:
            before = snapshot_of(slug)
            after = plan_rules(before, given["rules"], number)
            return Response(stage_json(after.stage, **rule_change_json(rule_change(before, after))))
        change_rules(event, actor, given["rules"], given["reason"], stage=number)
        return Response(stage_json(snapshot_of(slug).stage_numbered(number)))

    @described("take_back_stage", query=ReasonSerializer, status=204)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """The last stage only, and only while it has no rounds."""
        stages.take_back_stage(*as_organizer(request, slug), number, query(request, ReasonSerializer)["reason"])
        return Response(status=204)
