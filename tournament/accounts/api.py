"""An event's organizers, invitations to become one, and one's own password."""

from typing import Any

from rest_framework import serializers
from rest_framework.authtoken.models import Token
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.accounts.queries import invitation_path, open_invitations, team_cards_affect_play
from tournament.accounts.services import accounts, organizers
from tournament.core.network import link_for_others
from tournament.models import Invitation
from tournament.state.cache import snapshot_of
from tournament.web.api import as_organizer, described, signed_in
from tournament.web.api_parsing import ReasonSerializer, Serializer, body, query


class OrganizerSerializer(Serializer):
    id = serializers.IntegerField()
    username = serializers.CharField()


class RemovalQuery(ReasonSerializer):
    all_cards = serializers.BooleanField(default=True, help_text="False keeps the referees' cards that others made.")
    team_cards = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="Replace every team's card too. By default they are if teams report results or send line-ups.",
    )


class NewInvitationSerializer(ReasonSerializer):
    invitee = serializers.CharField(help_text="Whom it is for. Anyone who holds the link can use it, once.")


class InvitationSerializer(Serializer):
    id = serializers.IntegerField()
    invitee = serializers.CharField()
    token = serializers.CharField()
    url = serializers.URLField()
    expires_at = serializers.DateTimeField()


class TokenSerializer(Serializer):
    token = serializers.CharField()


class PasswordSerializer(Serializer):
    old_password = serializers.CharField(trim_whitespace=False)
    password = serializers.CharField(trim_whitespace=False)


def _shown(request: Request, invitation: Invitation) -> dict[str, Any]:
    return InvitationSerializer({**vars(invitation), "url": link_for_others(request, invitation_path(invitation))}).data


class Organizers(APIView):
    @described("list_organizers", gives=OrganizerSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        event, _actor = as_organizer(request, slug)
        return Response(OrganizerSerializer(event.organizers.order_by("username"), many=True).data)


class OneOrganizer(APIView):
    @described("remove_organizer", query=RemovalQuery, status=204)
    def delete(self, request: Request, slug: str, user_id: int) -> Response:
        """Revokes the open invitations too, and replaces the cards that they could see. The last must stay."""
        event, actor = as_organizer(request, slug)
        given = query(request, RemovalQuery)
        if given["team_cards"] is None:
            given["team_cards"] = team_cards_affect_play(snapshot_of(slug))
        organizers.remove_organizer(event, actor, user_id, **given)
        return Response(status=204)


class Invitations(APIView):
    @described("list_invitations", gives=InvitationSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Those that can still be used, newest first."""
        event, _actor = as_organizer(request, slug)
        return Response([_shown(request, invitation) for invitation in open_invitations(event)])

    @described("invite_organizer", takes=NewInvitationSerializer, gives=InvitationSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Good for seven days. While one is open for the same `invitee`, that one is given again."""
        event, actor = as_organizer(request, slug)
        return Response(_shown(request, organizers.invite(event, actor, **body(request, NewInvitationSerializer))), 201)


class OneInvitation(APIView):
    @described("revoke_invitation", query=ReasonSerializer, status=204)
    def delete(self, request: Request, slug: str, invitation_id: int) -> Response:
        event, actor = as_organizer(request, slug)
        organizers.revoke_invitation(event, actor, invitation_id, query(request, ReasonSerializer)["reason"])
        return Response(status=204)


class Join(APIView):
    @described("accept_invitation", takes=TokenSerializer, status=204)
    def post(self, request: Request) -> Response:
        """Makes you an organizer of the event that the invitation with this `token` is for."""
        user = signed_in(request)
        accounts.accept_invitation(accounts.open_invitation(body(request, TokenSerializer)["token"]), user)
        return Response(status=204)


class Password(APIView):
    @described("change_password", takes=PasswordSerializer, gives=TokenSerializer)
    def put(self, request: Request) -> Response:
        """Signs every browser out, and gives a new API token in place of the old one."""
        user = signed_in(request)
        accounts.change_password(user, **body(request, PasswordSerializer))
        return Response({"token": Token.objects.get_or_create(user=user)[0].key})
