"""The log."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import Serializer, text


class LogEntrySerializer(Serializer):
    at = serializers.DateTimeField()
    actor = serializers.CharField()
    action = serializers.CharField()
    subject = serializers.DictField(help_text="What was changed, such as its round and table.")
    before = serializers.DictField(allow_null=True)
    after = serializers.DictField(allow_null=True)
    reason = text()


class Log(APIView):
    @described("read_log", gives=LogEntrySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every change, oldest first. For organizers only."""
        event, _actor = as_organizer(request, slug)
        return Response(list(event.log.order_by("id").values(*LogEntrySerializer().fields)))
