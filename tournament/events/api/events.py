"""Events, their rules, their draw and their end."""

from contextlib import suppress
from dataclasses import asdict, fields, replace
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.fields import write_fields
from scoring.messages import BadInput, gettext_noop
from tournament.backups.services.deleting import deletable_event, delete_event
from tournament.core.refusals import UnreadableEvent
from tournament.events.services import events
from tournament.events.services.rules import plan_rules
from tournament.models import Event
from tournament.pairing.services import draw
from tournament.previews.api import RuleChangeSerializer, rule_change_json
from tournament.previews.queries.rule_changes import rule_change
from tournament.state.access import find_event
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor
from tournament.state.judging import rules_of
from tournament.teams.services import copying
from tournament.web.api import as_organizer, described, signed_in
from tournament.web.api_parsing import PreviewQuery, ReasonSerializer, Serializer, body, numbers, query, text
from tournament.web.api_rules import RulesField


class EventChangeSerializer(ReasonSerializer):
    name = serializers.CharField(required=False)
    date = serializers.DateField(required=False, allow_null=True)
    venue = text()
    host = text(help_text="The organizing body.")
    rules = RulesField(required=False, help_text="Overrides rules, whole key by key.")


class NewEventSerializer(EventChangeSerializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    preset = serializers.CharField()


class EventSerializer(Serializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    date = serializers.DateField(allow_null=True)
    venue = text()
    host = text()
    game = serializers.CharField()
    preset = serializers.CharField()
    rules = RulesField()
    seed = text()
    seeded_lots = serializers.IntegerField(help_text="So many of the first lots went to seeded teams.")
    finished_at = serializers.DateTimeField(allow_null=True)


class PreviewedEventSerializer(EventSerializer, RuleChangeSerializer):
    pass


class DeleteQuery(ReasonSerializer):
    name = serializers.CharField(required=False, help_text="The event's. Needed once it has had a result.")
    erase_phones = serializers.BooleanField(default=False, help_text="Erase its phone numbers from the backups too.")


class CopySerializer(Serializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    date = serializers.DateField(required=False, allow_null=True)
    venue = text(help_text="The original's, if left out.")
    host = text(help_text="The original's, if left out.")
    teams = serializers.BooleanField(default=False, help_text="Enter the original's teams too.")


class DrawSerializer(ReasonSerializer):
    seed = text(trim_whitespace=False, help_text="Random if left empty.")
    top = numbers(default=list, help_text="Seeded teams, which take the first lots in this order.")
    order = numbers(required=False, help_text="The teams as they were drawn on paper.")


class DrawnSerializer(Serializer):
    seed = serializers.CharField(allow_null=True)
    order = numbers()


def shown(event: Event, status: int = 200) -> Response:
    return Response(EventSerializer(_with_every_rule(find_event(event.slug))).data, status)


def _with_every_rule(event: Event) -> dict[str, Any]:
    return {**vars(event), "rules": write_fields(rules_of(event))}


def _listed(event: Event) -> dict[str, Any]:
    """An event whose rules cannot be read is listed with none, and its own routes say why."""
    with suppress(UnreadableEvent):
        return _with_every_rule(event)
    return {**vars(event), "rules": {}}


def _previewed(event: Event, details: events.Details, rules: dict[str, Any]) -> Response:
    before = snapshot_of(event.slug)
    after = plan_rules(before, rules)
    would_be = {**vars(event), **asdict(details.cleaned()), "rules": write_fields(after.rules)}
    return Response(PreviewedEventSerializer(would_be | rule_change_json(rule_change(before, after))).data)


def _details(given: dict[str, Any]) -> dict[str, Any]:
    return {field.name: given[field.name] for field in fields(events.Details) if field.name in given}


class Events(APIView):
    @described("list_events", gives=EventSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The events that you organize."""
        own = signed_in(request).events.order_by("-created_at")
        return Response(EventSerializer(list(map(_listed, own)), many=True).data)

    @described("create_event", takes=NewEventSerializer, gives=EventSerializer, status=201)
    def post(self, request: Request) -> Response:
        user, given = signed_in(request), body(request, NewEventSerializer)
        details = events.Details(**_details(given))
        return shown(events.create_event(user, given["slug"], details, given["preset"], given.get("rules")), 201)


class OneEvent(APIView):
    @described("read_event", gives=EventSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(EventSerializer(_with_every_rule(find_event(slug))).data)

    @described("edit_event", takes=EventChangeSerializer, gives=PreviewedEventSerializer, query=PreviewQuery)
    def patch(self, request: Request, slug: str) -> Response:
        """Once play has begun, a change to any rule but `rounds` needs a reason. A preview needs none."""
        event, actor = as_organizer(request, slug)
        given = body(request, EventChangeSerializer)
        if query(request, PreviewQuery)["preview"]:
            return _previewed(event, replace(events.Details.of(event), **_details(given)), given.get("rules", {}))
        events.edit_event(event, actor, _details(given), given.get("rules"), given["reason"])
        return shown(event)

    @described("delete_event", query=DeleteQuery, status=204)
    def delete(self, request: Request, slug: str) -> Response:
        """A backup is made first."""
        user = signed_in(request)
        event, given = deletable_event(user, slug), query(request, DeleteQuery)
        delete_event(event, Actor.organizer(user), given.get("name"), erase_phones=given["erase_phones"])
        return Response(status=204)


class Copy(APIView):
    @described("copy_event", takes=CopySerializer, gives=EventSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """A new event with this one's rules, listed units, quotas and wording. Results and links are never copied."""
        source, _actor = as_organizer(request, slug)
        given = body(request, CopySerializer)
        details = replace(events.Details(source.name, venue=source.venue, host=source.host), **_details(given))
        made = copying.copy_event(source, signed_in(request), given["slug"], details, with_teams=given["teams"])
        return shown(made, 201)


class Draw(APIView):
    @described("draw", takes=DrawSerializer, gives=DrawnSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Orders the active teams by the SHA-256 digest of `<seed>:<number>`, or as given."""
        event, actor = as_organizer(request, slug)
        given = body(request, DrawSerializer)
        if "order" not in given:
            drawn = draw.draw_lots(event, actor, given.get("seed", ""), given["reason"], top=given["top"])
        elif given.get("seed"):
            raise BadInput(gettext_noop("Give a seed or an order, not both."))
        elif given["top"]:
            raise BadInput(gettext_noop("A draw made on paper lists the seeds too. Give no top with it."), field="top")
        else:
            drawn = draw.enter_draw(event, actor, given["order"], given["reason"])
        return Response({"seed": drawn.seed or None, "order": drawn.order})


class Finish(APIView):
    @described("finish_event", takes=ReasonSerializer, gives=EventSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Makes the standings final, and locks whatever could move a rank."""
        event, actor = as_organizer(request, slug)
        events.finish_event(event, actor, body(request, ReasonSerializer)["reason"])
        return shown(event)


class Reopen(APIView):
    @described("reopen_event", takes=ReasonSerializer, gives=EventSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Needs a reason."""
        event, actor = as_organizer(request, slug)
        events.reopen_event(event, actor, body(request, ReasonSerializer)["reason"])
        return shown(event)
