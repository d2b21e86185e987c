"""Check-in, for organizers only."""

from collections.abc import Iterable

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from tournament.core.words import translate
from tournament.signup.queries.check_in import absentees, checked_in, left_out, scanned_team
from tournament.signup.queries.sign_ups import admission_of
from tournament.signup.services import check_in
from tournament.state.cache import snapshot_of
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import ReasonSerializer, Serializer, body, numbers, query


class CheckInSerializer(Serializer):
    self_check_in = serializers.BooleanField(help_text="Whether a team may check in by scanning its own card.")
    checked_in = numbers()
    absent = numbers(help_text="Playing, but not checked in.")
    left_out = numbers(help_text="Withdrawn for being absent.")
    warnings = serializers.ListField(child=serializers.CharField(), help_text="The limits that a write has passed.")


class LeaveOutSerializer(ReasonSerializer):
    teams = numbers(required=False, help_text="Only those among these. By default, all.")


class CheckInChangeSerializer(ReasonSerializer):
    self_check_in = serializers.BooleanField()


class ScanSerializer(ReasonSerializer):
    link = serializers.CharField(max_length=300, help_text="The address on a team's card, or its sign-up's link.")


class ScannedSerializer(Serializer):
    team = serializers.IntegerField()
    warnings = serializers.ListField(child=serializers.CharField(), required=False, help_text="If it passed a limit.")


def _answer(slug: str, warnings: Iterable[Message] = ()) -> Response:
    snapshot = snapshot_of(slug)
    return Response(
        {
            "self_check_in": admission_of(snapshot.event).self_check_in,
            "checked_in": sorted(checked_in(snapshot.event)),
            "absent": absentees(snapshot),
            "left_out": sorted(left_out(snapshot.event)),
            "warnings": list(map(translate, warnings)),
        }
    )


class CheckIn(APIView):
    @described("read_check_in", gives=CheckInSerializer)
    def get(self, request: Request, slug: str) -> Response:
        as_organizer(request, slug)
        return _answer(slug)

    @described("allow_self_check_in", takes=CheckInChangeSerializer, gives=CheckInSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        event, actor = as_organizer(request, slug)
        given = body(request, CheckInChangeSerializer)
        check_in.allow_self_check_in(event, actor, given["self_check_in"], given["reason"])
        return _answer(slug)


class TeamCheckIn(APIView):
    @described("check_in", takes=ReasonSerializer, gives=CheckInSerializer)
    def put(self, request: Request, slug: str, number: int) -> Response:
        """A team that was left out for being absent comes back into play."""
        arrival = check_in.check_in(*as_organizer(request, slug), number, body(request, ReasonSerializer)["reason"])
        return _answer(slug, arrival.warnings)

    @described("undo_check_in", query=ReasonSerializer, gives=CheckInSerializer)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        check_in.undo_check_in(*as_organizer(request, slug), number, query(request, ReasonSerializer)["reason"])
        return _answer(slug)


class Scan(APIView):
    @described("check_in_by_scan", takes=ScanSerializer, gives=ScannedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        event, actor = as_organizer(request, slug)
        given = body(request, ScanSerializer)
        number = scanned_team(event, given["link"])
        if number is None:
            raise BadInput(
                _(
                    "That code belongs to no team of this event. Search by name instead.",
                    pgettext("singles", "That code belongs to no player of this event. Search by name instead."),
                ),
                field="link",
            )
        warnings = list(map(translate, check_in.check_in(event, actor, number, given["reason"]).warnings))
        return Response({"team": number, **({"warnings": warnings} if warnings else {})})


class LeftOut(APIView):
    @described("leave_out_absentees", takes=LeaveOutSerializer, gives=CheckInSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Withdraws every team that has not checked in. Only before round 1 is published."""
        event, actor = as_organizer(request, slug)
        given = body(request, LeaveOutSerializer)
        check_in.leave_out_absentees(event, actor, given["reason"], seen=given.get("teams"))
        return _answer(slug)

    @described("bring_back_absentees", query=ReasonSerializer, gives=CheckInSerializer)
    def delete(self, request: Request, slug: str) -> Response:
        """Reinstates the teams that were left out, and no other."""
        event, actor = as_organizer(request, slug)
        _teams, warnings = check_in.bring_back_absentees(event, actor, query(request, ReasonSerializer)["reason"])
        return _answer(slug, warnings)
