"""Meets, their totals, and what an event does as part of one."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import get_language
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.points import from_thousandths
from tournament.events.api.events import EventSerializer, shown
from tournament.exports.api.jobs import JobSerializer, job_json
from tournament.exports.api.workbooks import XLSX, Download, cached_attachment
from tournament.meets.queries.meets import check_manages_meet, events_of, find_meet, meet_of
from tournament.meets.queries.totals import Total, totals_of
from tournament.meets.queries.workbooks import totals_workbook
from tournament.meets.services import divisions, meets, people
from tournament.meets.services.qualifiers import enter_qualifiers
from tournament.models import Meet, User
from tournament.teams.api.teams import TeamSerializer, entered_response
from tournament.web.api import as_organizer, described, signed_in
from tournament.web.api_parsing import ReasonSerializer, Serializer, body, text


def _texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class MeetChangeSerializer(Serializer):
    name = serializers.CharField(required=False)
    events = _texts(required=False, help_text="Their slugs, in the order to show them in.")
    place_points = serializers.ListField(required=False, help_text="From first place down. By default 9, 7, 6 … 1.")
    best = serializers.IntegerField(required=False, allow_null=True, help_text="How many of a person's events count.")


class MeetSerializer(MeetChangeSerializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    events = _texts(help_text="Their slugs, in the order to show them in.")


class UnitTotalSerializer(Serializer):
    rank = serializers.IntegerField()
    unit = serializers.CharField()
    points = serializers.FloatField()


class PersonTotalSerializer(UnitTotalSerializer):
    name = serializers.CharField()
    events = serializers.DictField(child=serializers.FloatField(), help_text="By slug, whether it counts or not.")


class PersonTotalsSerializer(Serializer):
    rows = PersonTotalSerializer(many=True)


class UnitTotalsSerializer(Serializer):
    rows = UnitTotalSerializer(many=True)


class PlacingsSerializer(Serializer):
    placings = _texts(help_text="Each is `EVENT/TEAM/NAME`: one player in one finished event.")


class PlacingSerializer(Serializer):
    placing = serializers.CharField(help_text="As `EVENT/TEAM/NAME`.")


class MeetPersonSerializer(PlacingsSerializer):
    name = serializers.CharField()
    unit = serializers.CharField()
    to_check = serializers.BooleanField(help_text="Has a namesake, has changed unit, or is twice in one event.")


class DivisionSerializer(Serializer):
    name = serializers.CharField(help_text="Such as 女子组. It is put after the meet's name.")
    own_name = text(help_text="Renames this event in the same way.")
    slug = text(help_text="Random if left empty.")


class QualifiersSerializer(ReasonSerializer):
    event = serializers.CharField(help_text="The slug of a finished event that you organize.")
    top = serializers.IntegerField()


def _meet_json(meet: Meet) -> dict[str, Any]:
    events = [event.slug for event in events_of(meet)]
    return {
        "slug": meet.slug,
        "name": meet.name,
        "events": events,
        "place_points": meet.place_points,
        "best": meet.best,
    }


def _managed(request: Request, slug: str) -> tuple[Meet, User]:
    user, meet = signed_in(request), find_meet(slug)
    check_manages_meet(user, meet)
    return meet, user


def _people(meet: Meet) -> Response:
    totals = totals_of(meet)
    doubtful = {person for namesakes in totals.to_check for person in namesakes}

    def listed(person: Total) -> dict[str, Any]:
        placings = [one.id for one in person.placings]
        return {"name": person.name, "unit": person.unit, "placings": placings, "to_check": person in doubtful}

    return Response([listed(person) for _rank, person in totals.people])


class Meets(APIView):
    @described("list_meets", gives=MeetSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Those that hold an event of yours."""
        own = Meet.objects.filter(events__organizers=signed_in(request)).distinct().order_by("-pk")
        return Response(list(map(_meet_json, own)))

    @described("create_meet", takes=MeetSerializer, gives=MeetSerializer, status=201)
    def post(self, request: Request) -> Response:
        """Gathers events that you organize. An event is in one meet at most."""
        user = signed_in(request)
        return Response(_meet_json(meets.create_meet(user, **body(request, MeetSerializer))), 201)


class OneMeet(APIView):
    @described("read_meet", gives=MeetSerializer)
    def get(self, request: Request, meet: str) -> Response:
        return Response(_meet_json(find_meet(meet)))

    @described("edit_meet", takes=MeetChangeSerializer, gives=MeetSerializer)
    def patch(self, request: Request, meet: str) -> Response:
        """For somebody who organizes all of its events."""
        meets.edit_meet(*_managed(request, meet), **body(request, MeetChangeSerializer))
        return self.get(request, meet)

    @described("delete_meet", status=204)
    def delete(self, request: Request, meet: str) -> Response:
        """Its events stay."""
        meets.delete_meet(*_managed(request, meet))
        return Response(status=204)


class PersonTotals(APIView):
    @described("read_meet_standings", gives=PersonTotalsSerializer)
    def get(self, request: Request, meet: str) -> Response:
        """Each person's place points from the finished events, best first."""
        rows = [
            {
                "rank": rank,
                "name": person.name,
                "unit": person.unit,
                "points": from_thousandths(person.points),
                "events": {slug: from_thousandths(points) for slug, points in person.by_event.items()},
            }
            for rank, person in totals_of(find_meet(meet)).people
        ]
        return Response({"rows": rows})


class UnitTotals(APIView):
    @described("read_meet_unit_standings", gives=UnitTotalsSerializer)
    def get(self, request: Request, meet: str) -> Response:
        """The place points of each unit's best `unit_teams` teams in each finished event."""
        units = totals_of(find_meet(meet)).units
        rows = [{"rank": rank, "unit": unit.name, "points": from_thousandths(unit.points)} for rank, unit in units]
        return Response({"rows": rows})


class TotalsWorkbook(Download):
    @described("download_meet_standings", gives=OpenApiTypes.BINARY, status=(200, XLSX))
    def get(self, request: Request, meet: str) -> HttpResponse:
        """The people's and the units' totals as an Excel workbook."""
        found = find_meet(meet)
        totals = totals_of(found)
        return cached_attachment(
            request, ("meet", meet, get_language()), totals, lambda: totals_workbook(found, totals)
        )


class People(APIView):
    @described("list_meet_people", gives=MeetPersonSerializer(many=True))
    def get(self, request: Request, meet: str) -> Response:
        """Who is counted as whom."""
        return _people(_managed(request, meet)[0])


class JoinPeople(APIView):
    @described("join_people", takes=PlacingsSerializer, gives=MeetPersonSerializer(many=True))
    def post(self, request: Request, meet: str) -> Response:
        """Counts the people behind these placings as one, in later events too."""
        found, user = _managed(request, meet)
        people.join_people(found, user, body(request, PlacingsSerializer)["placings"])
        return _people(found)


class PartPerson(APIView):
    @described("part_person", takes=PlacingSerializer, gives=MeetPersonSerializer(many=True))
    def post(self, request: Request, meet: str) -> Response:
        """Counts this placing as somebody else's."""
        found, user = _managed(request, meet)
        people.part_person(found, user, body(request, PlacingSerializer)["placing"])
        return _people(found)


class TableNumbers(APIView):
    @described("number_tables_apart", status=204)
    def post(self, request: Request, meet: str) -> Response:
        """Sets each unfinished event's `first_table`, so that the tables of one day follow on."""
        divisions.number_tables_apart(*_managed(request, meet))
        return Response(status=204)


class MeetOfEvent(APIView):
    @described("read_meet_of_event", gives=MeetSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(_meet_json(meet_of(as_organizer(request, slug)[0])))

    @described("leave_meet", status=204)
    def delete(self, request: Request, slug: str) -> Response:
        """Takes this event out of its meet."""
        meets.leave_meet(*as_organizer(request, slug))
        return Response(status=204)


class MeetExports(APIView):
    @described("export_meet", gives=JobSerializer, status=202)
    def post(self, request: Request, slug: str) -> Response:
        """Starts one workbook of the meet's totals and each event's book of results. The job is this event's."""
        event, _actor = as_organizer(request, slug)
        return Response(job_json(meets.export_meet(event, signed_in(request)), slug), 202)


class Divisions(APIView):
    @described("add_division", takes=DivisionSerializer, gives=EventSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """A copy with the same day and organizers, and table numbers of its own. It makes the meet if there is none."""
        event, _actor = as_organizer(request, slug)
        return shown(divisions.add_division(event, signed_in(request), **body(request, DivisionSerializer)), 201)


class DivideByGroups(APIView):
    @described("divide_by_groups", gives=MeetSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Before the draw, moves each group to the division of its name, which is made if need be."""
        event, _actor = as_organizer(request, slug)
        return Response(_meet_json(divisions.divide_by_groups(event, signed_in(request))))


class Qualifiers(APIView):
    @described("enter_qualifiers", takes=QualifiersSerializer, gives=TeamSerializer(many=True), status=201)
    def post(self, request: Request, slug: str) -> Response:
        """The best of a finished event, less those that left or were passed over. None is entered twice."""
        event, _actor = as_organizer(request, slug)
        given = body(request, QualifiersSerializer)
        entered = enter_qualifiers(event, signed_in(request), given["event"], given["top"], given["reason"])
        return entered_response(slug, entered)
