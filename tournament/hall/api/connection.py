"""Whether phones can reach this server, and the address that they use."""

from django.conf import settings
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.core import network
from tournament.hall.queries.connection import connection_of
from tournament.hall.services.connection import check_may_switch, choose_address, switch_hall
from tournament.hall.services.printed_codes import forget_printed
from tournament.models import Event
from tournament.state.access import administers
from tournament.web.api import as_organizer, described, signed_in
from tournament.web.api_parsing import ReasonSerializer, Serializer, body


class CandidateSerializer(Serializer):
    address = serializers.CharField()
    interface = serializers.CharField()
    virtual = serializers.BooleanField(help_text="Of a virtual machine or VPN, to judge by its name.")


class ConnectionSerializer(Serializer):
    reach = serializers.CharField(help_text="`public`, `hall`, `no_network`, or `this_computer` while closed.")
    origin = serializers.CharField(help_text="What new codes hold. Empty if phones cannot reach the server.")
    candidates = CandidateSerializer(many=True)
    chosen = serializers.CharField()
    reached_at = serializers.DateTimeField(allow_null=True, help_text="A phone's last trial, within the hour.")
    outdated = serializers.ListField(child=serializers.CharField(), help_text="Other origins in printed codes.")


class AddressChoiceSerializer(ReasonSerializer):
    address = serializers.CharField(allow_blank=True, help_text="One of the candidates, or empty for the likeliest.")


class ReplacedCodesSerializer(ReasonSerializer):
    addresses = serializers.ListField(child=serializers.CharField(), max_length=100, help_text="From `outdated`.")


class SwitchSerializer(Serializer):
    open = serializers.BooleanField()


class HallSerializer(SwitchSerializer):
    address = serializers.CharField(help_text="What phones open. Empty while it is closed or on no network.")
    may_switch = serializers.BooleanField(help_text="False for everyone on a server with a public address.")


class HallSwitch(APIView):
    @described("read_hall", gives=HallSerializer)
    def get(self, request: Request) -> Response:
        """Whether phones can reach this server. One with a public address is always open."""
        state = {
            "open": bool(settings.PUBLIC_URL) or network.serves_the_hall(),
            "address": settings.PUBLIC_URL or network.hall_address(),
            "may_switch": administers(signed_in(request)) and network.has_hall_switch(),
        }
        return Response(HallSerializer(state).data)

    @described("switch_hall", takes=SwitchSerializer, gives=HallSerializer)
    def put(self, request: Request) -> Response:
        """For the installation's first organizer only, who can close it only from the server's own computer."""
        user = signed_in(request)
        check_may_switch(user)
        switch_hall(user, is_open=body(request, SwitchSerializer)["open"], asked_from=request.META["REMOTE_ADDR"])
        return self.get(request)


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
