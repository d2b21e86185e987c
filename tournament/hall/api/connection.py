"""The address that phones use."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.hall.queries.connection import connection_of
from tournament.hall.services.connection import choose_address
from tournament.hall.services.printed_codes import forget_printed
from tournament.models import Event
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import ReasonSerializer, Serializer, body


class CandidateSerializer(Serializer):
    address = serializers.CharField()
    interface = serializers.CharField()
    virtual = serializers.BooleanField(help_text="Of a virtual machine or VPN, to judge by its name.")


class ConnectionSerializer(Serializer):
    reach = serializers.CharField(help_text="`public`, `hall`, `no_network`, or `this_computer` without --lan.")
    origin = serializers.CharField(help_text="What new codes hold. Empty if phones cannot reach the server.")
    candidates = CandidateSerializer(many=True)
    chosen = serializers.CharField()
    reached_at = serializers.DateTimeField(allow_null=True, help_text="A phone's last trial, within the hour.")
    outdated = serializers.ListField(child=serializers.CharField(), help_text="Other origins in printed codes.")


class AddressChoiceSerializer(ReasonSerializer):
    address = serializers.CharField(allow_blank=True, help_text="One of the candidates, or empty for the likeliest.")


class ReplacedCodesSerializer(ReasonSerializer):
    addresses = serializers.ListField(child=serializers.CharField(), max_length=100, help_text="From `outdated`.")


def _described(request: Request, event: Event) -> Response:
    return Response(ConnectionSerializer(connection_of(request, event)).data)


class HallConnection(APIView):
    @described("read_connection", gives=ConnectionSerializer)
    def get(self, request: Request, slug: str) -> Response:
        event, _actor = as_organizer(request, slug)
        return _described(request, event)

    @described("choose_address", takes=AddressChoiceSerializer, gives=ConnectionSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """The choice holds for every event on this computer."""
        event, actor = as_organizer(request, slug)
        choose_address(event, actor, **body(request, AddressChoiceSerializer))
        return _described(request, event)


class ReplacedCodes(APIView):
    @described("note_codes_replaced", takes=ReplacedCodesSerializer, gives=ConnectionSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Ends the warning about printed codes that hold these origins."""
        event, actor = as_organizer(request, slug)
        forget_printed(event, actor, **body(request, ReplacedCodesSerializer))
        return _described(request, event)
