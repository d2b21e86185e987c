"""A round's clock, and announcements."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.hall.services import clock
from tournament.hall.services.announcements import post_announcement, remove_announcement
from tournament.state.cache import snapshot_of
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import ReasonSerializer, Serializer, body, query

_WITH_MINUTES = {"start": clock.start_clock, "extend": clock.extend_clock}
_PLAIN = {"pause": clock.pause_clock, "resume": clock.resume_clock, "reset": clock.reset_clock}


class ClockSerializer(Serializer):
    round = serializers.IntegerField()
    state = serializers.CharField(help_text="`ready`, `running` or `paused`. It is still `running` when time is up.")
    revision = serializers.IntegerField()
    ends_at = serializers.DateTimeField(allow_null=True, help_text="While it runs.")
    seconds_left = serializers.IntegerField(allow_null=True, help_text="Null before the start, with no time limit.")


class ClockChangeSerializer(ReasonSerializer):
    action = serializers.ChoiceField([*_WITH_MINUTES, *_PLAIN])
    minutes = serializers.IntegerField(default=None, help_text="To `extend` by, or to `start` with against the rules.")
    revision = serializers.IntegerField(default=None, help_text="The one last read. With it, a retry never acts twice.")


class AnnouncementSerializer(Serializer):
    id = serializers.IntegerField()
    text = serializers.CharField()
    posted_at = serializers.DateTimeField()


class NewAnnouncementSerializer(ReasonSerializer):
    text = serializers.CharField(allow_blank=True)


def _clock_json(slug: str, number: int) -> Any:
    snapshot = snapshot_of(slug)
    now = snapshot.notices.clock_of(snapshot.round(number))
    stored = {"round": now.round, "state": now.state, "revision": now.revision, "ends_at": now.ends_at}
    return ClockSerializer({**stored, "seconds_left": now.seconds_left(timezone.now())}).data


class RoundClock(APIView):
    @described("read_clock", gives=ClockSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response(_clock_json(slug, number))

    @described("change_clock", takes=ClockChangeSerializer, gives=ClockSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """For the round in play. Asking for what already holds changes nothing; otherwise a stale revision is 409."""
        event, actor = as_organizer(request, slug)
        given = body(request, ClockChangeSerializer)
        if given["action"] in _PLAIN:
            _PLAIN[given["action"]](event, actor, number, given["revision"], given["reason"])
        else:
            _WITH_MINUTES[given["action"]](event, actor, number, given["minutes"], given["revision"], given["reason"])
        return Response(_clock_json(slug, number))


class Announcements(APIView):
    @described("list_announcements", gives=AnnouncementSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Newest first."""
        return Response(AnnouncementSerializer(snapshot_of(slug).notices.announcements, many=True).data)

    @described("post_announcement", takes=NewAnnouncementSerializer, gives=AnnouncementSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """A text that is already up is not posted twice."""
        event, actor = as_organizer(request, slug)
        announcement = post_announcement(event, actor, **body(request, NewAnnouncementSerializer))
        return Response(AnnouncementSerializer(announcement).data, status=201)


class OneAnnouncement(APIView):
    @described("remove_announcement", query=ReasonSerializer, status=204)
    def delete(self, request: Request, slug: str, announcement_id: int) -> Response:
        remove_announcement(*as_organizer(request, slug), announcement_id, **query(request, ReasonSerializer))
        return Response(status=204)
