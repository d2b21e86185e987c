"""Putting teams into groups."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.messages import BadInput, gettext_noop
from tournament.pairing.services import groups
from tournament.state.cache import snapshot_of
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import ReasonSerializer, Serializer, body, numbers


class GroupingSerializer(ReasonSerializer):
    count = serializers.IntegerField(required=False, help_text="Deal the teams into this many groups by lot.")
    spread_units = serializers.BooleanField(default=False, help_text="With `count`: spread each unit evenly.")
    groups = serializers.DictField(child=numbers(), required=False, help_text="Or name the teams of each group.")


class GroupsSerializer(Serializer):
    groups = serializers.DictField(child=numbers())


class Groups(APIView):
    @described("set_groups", takes=GroupingSerializer, gives=GroupsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """A team that has played cannot change group."""
        event, actor = as_organizer(request, slug)
        given = body(request, GroupingSerializer)
        if ("count" in given) == ("groups" in given):
            raise BadInput(gettext_noop("Give either a count or the groups."))
        if "count" in given:
            groups.draw_groups(event, actor, given["count"], given["reason"], spread_units=given["spread_units"])
        elif given["spread_units"]:
            raise BadInput(gettext_noop("Units can be spread only in groups dealt by count."), field="spread_units")
        else:
            groups.fill_groups(event, actor, given["groups"], given["reason"])
        snapshot = snapshot_of(slug)
        return Response({"groups": snapshot.stages[0].groups})
