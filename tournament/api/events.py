"""Events, their rules, their draw and their end."""

from dataclasses import fields, replace
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.messages import BadInput, gettext_noop
from tournament.api.base import as_organizer, described, signed_in
from tournament.api.parsing import ReasonShape, Shape, body, numbers, text
from tournament.models import Event
from tournament.queries.access import find_event
from tournament.services import draw, events


class EventChangeShape(ReasonShape):
    name = serializers.CharField(required=False)
    date = serializers.DateField(required=False, allow_null=True)
    venue = text()
    host = text(help_text="The organizing body.")
    rules = serializers.DictField(required=False, help_text="Overrides rules, whole key by key.")


class NewEventShape(EventChangeShape):
    slug = serializers.CharField()
    name = serializers.CharField()
    preset = serializers.CharField()


class EventShape(Shape):
    slug = serializers.CharField()
    name = serializers.CharField()
    date = serializers.DateField(allow_null=True)
    venue = text()
    host = text()
    game = serializers.CharField()
    preset = serializers.CharField()
    rules = serializers.DictField()
    seed = text()
    finished_at = serializers.DateTimeField(allow_null=True)


class DrawShape(ReasonShape):
    seed = text(trim_whitespace=False, help_text="Random if left empty.")
    order = numbers(required=False, help_text="The teams as they were drawn on paper.")


class DrawnShape(Shape):
    seed = serializers.CharField(allow_null=True)
    order = numbers()


def shown(event: Event, status: int = 200) -> Response:
    return Response(EventShape(find_event(event.slug)).data, status)


def _details(given: dict[str, Any]) -> dict[str, Any]:
    return {field.name: given[field.name] for field in fields(events.Details) if field.name in given}


class Events(APIView):
    @described("list_events", gives=EventShape(many=True))
    def get(self, request: Request) -> Response:
        """The events that you organize."""
        return Response(EventShape(signed_in(request).events.order_by("-created_at"), many=True).data)

    @described("create_event", takes=NewEventShape, gives=EventShape, status=201)
    def post(self, request: Request) -> Response:
        user, given = signed_in(request), body(request, NewEventShape)
        details = events.Details(**_details(given))
        return shown(events.create_event(user, given["slug"], details, given["preset"], given.get("rules")), 201)


class OneEvent(APIView):
    @described("read_event", gives=EventShape)
    def get(self, request: Request, slug: str) -> Response:
        return Response(EventShape(find_event(slug)).data)

    @described("edit_event", takes=EventChangeShape, gives=EventShape)
    def patch(self, request: Request, slug: str) -> Response:
        """Once play has begun, a change to any rule but `rounds` needs a reason."""
        event, actor = as_organizer(request, slug)
        given = body(request, EventChangeShape)
        details = replace(events.Details.of(event), **_details(given))
        events.edit_event(event, actor, details, given.get("rules"), given["reason"])
        return shown(event)

    @described("delete_event", status=204)
    def delete(self, request: Request, slug: str) -> Response:
        """Only an event that has never had a result can be deleted."""
        events.delete_event(*as_organizer(request, slug))
        return Response(status=204)


class Draw(APIView):
    @described("draw", takes=DrawShape, gives=DrawnShape)
    def post(self, request: Request, slug: str) -> Response:
        """Orders the active teams by the SHA-256 digest of `<seed>:<number>`, or as given."""
        event, actor = as_organizer(request, slug)
        given = body(request, DrawShape)
        if "order" not in given:
            drawn = draw.draw_lots(event, actor, given.get("seed", ""), given["reason"])
        elif given.get("seed"):
            raise BadInput(gettext_noop("Give a seed or an order, not both."))
        else:
            drawn = draw.enter_draw(event, actor, given["order"], given["reason"])
        return Response({"seed": drawn.seed or None, "order": drawn.order})


class Finish(APIView):
    @described("finish_event", takes=ReasonShape, gives=EventShape)
    def post(self, request: Request, slug: str) -> Response:
        """Makes the standings final, and locks whatever could move a rank."""
        event, actor = as_organizer(request, slug)
        events.finish_event(event, actor, body(request, ReasonShape)["reason"])
        return shown(event)


class Reopen(APIView):
    @described("reopen_event", takes=ReasonShape, gives=EventShape)
    def post(self, request: Request, slug: str) -> Response:
        """Needs a reason."""
        event, actor = as_organizer(request, slug)
        events.reopen_event(event, actor, body(request, ReasonShape)["reason"])
        return shown(event)
