"""Sign-up: the public's side and the organizer's."""

from typing import Any

from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.core.words import translate
from tournament.models import SignUp
from tournament.signup.queries import sign_ups as queries
from tournament.signup.services import entrant, organizer
from tournament.signup.services.organizer import ListedUnit
from tournament.signup.services.validation import entry_in
from tournament.state.cache import snapshot_of
from tournament.teams.api.teams import PlayerSerializer
from tournament.teams.queries import leaders_phones_of, phones_of
from tournament.teams.services.entries import Person, TeamEntry
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import MomentField, ReasonSerializer, Serializer, body, numbers, text


class ListedUnitSerializer(Serializer):
    name = serializers.CharField()
    quota = serializers.IntegerField(allow_null=True, default=None, help_text="Null for the rule `teams_per_unit`.")


class UnitListSerializer(ReasonSerializer):
    units = ListedUnitSerializer(many=True, help_text="Empty to let teams type their unit.")


class UnitPlacesSerializer(Serializer):
    name = serializers.CharField()
    quota = serializers.IntegerField(allow_null=True, help_text="Its own, or else `teams_per_unit`.")
    teams = serializers.IntegerField()
    waiting = serializers.IntegerField()
    full = serializers.BooleanField()


class SignUpSettingsChangeSerializer(ReasonSerializer):
    open = serializers.BooleanField(required=False)
    deadline = MomentField(required=False, allow_null=True)
    note = text()


class SignUpSettingsSerializer(Serializer):
    open = serializers.BooleanField()
    deadline = serializers.DateTimeField(allow_null=True)
    note = text()
    closed_because = text(allow_null=True, help_text="Null while sign-ups are taken.")
    places_left = serializers.IntegerField(allow_null=True)
    units = UnitPlacesSerializer(many=True)


class AmendmentSerializer(Serializer):
    players = PlayerSerializer(many=True, help_text="One of them, or the leader, needs a phone number.")
    unit = serializers.CharField(allow_blank=True, default="")
    name = serializers.CharField(allow_blank=True, default="")
    leader = serializers.CharField(allow_blank=True, default="")
    leader_phone = serializers.CharField(allow_blank=True, default="")
    namesakes = serializers.BooleanField(default=False, help_text="A name that is entered already is another person's.")


class ApplicationSerializer(AmendmentSerializer):
    key = serializers.CharField(
        default="",
        min_length=entrant.SHORTEST_KEY,
        help_text="A random secret. The same entry with the same key gets the first answer again.",
    )


class SignUpSerializer(Serializer):
    id = serializers.IntegerField()
    state = serializers.CharField(help_text=f"One of {', '.join(queries.SignUpState)}.")
    team = serializers.IntegerField(allow_null=True)
    place_in_line = serializers.IntegerField(allow_null=True)
    players = PlayerSerializer(many=True)
    unit = text()
    name = text()
    leader = text()
    leader_phone = text()
    token = serializers.CharField()
    link = serializers.CharField(help_text="The path of the team's private page.")


class ChosenSignUpsSerializer(ReasonSerializer):
    ids = numbers()


class AdmittedSerializer(Serializer):
    warnings = serializers.ListField(child=serializers.CharField())


def _settings_json(slug: str) -> dict[str, Any]:
    snapshot = snapshot_of(slug)
    now = queries.admission_of(snapshot.event)
    closed = queries.why_closed(snapshot, now)
    places = queries.places_for_newcomers(snapshot, list(queries.waiting_list(snapshot.event)))
    shown = {
        "open": now.sign_up_open,
        "deadline": now.deadline,
        "note": now.note,
        "closed_because": closed and translate(closed),
        "places_left": places.left if snapshot.rules.max_teams else None,
        "units": queries.unit_places(snapshot),
    }
    return SignUpSettingsSerializer(shown).data


def _sign_up_json(own: SignUp, entry: TeamEntry, place_in_line: int | None) -> dict[str, Any]:
    team = queries.team_of(own)
    return {
        "id": own.pk,
        "state": queries.state_of(own),
        "team": team.number if team else None,
        "place_in_line": place_in_line,
        "players": [{"name": player.name, "phone": player.phone} for player in entry.players],
        "unit": entry.unit,
        "name": entry.name,
        "leader": entry.leader,
        "leader_phone": entry.leader_phone,
        "token": own.token,
        "link": reverse("signup:own", args=[own.token]),
    }


def _own_json(token: str) -> dict[str, Any]:
    own = queries.find_sign_up(token)
    return _sign_up_json(own, entry_in(own, snapshot_of(own.event.slug)), queries.place_in_line(own))


def _entry(given: dict[str, Any]) -> TeamEntry:
    players = [Person(player["name"], player.get("phone") or "") for player in given["players"]]
    return TeamEntry(players, given["unit"], given["name"], leader=given["leader"], leader_phone=given["leader_phone"])


class SignUpSettings(APIView):
    @described("read_sign_up_settings", gives=SignUpSettingsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(_settings_json(slug))

    @described("set_up_sign_up", takes=SignUpSettingsChangeSerializer, gives=SignUpSettingsSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        event, actor = as_organizer(request, slug)
        given = body(request, SignUpSettingsChangeSerializer)
        organizer.set_up_sign_up(
            event, actor, **{"sign_up_open" if key == "open" else key: given[key] for key in given}
        )
        return Response(_settings_json(slug))


class ListedUnits(APIView):
    @described("list_units", takes=UnitListSerializer, gives=SignUpSettingsSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Replaces the units that the form offers."""
        event, actor = as_organizer(request, slug)
        given = body(request, UnitListSerializer)
        organizer.list_units(event, actor, [ListedUnit(**unit) for unit in given["units"]], given["reason"])
        return Response(_settings_json(slug))


class SignUps(APIView):
    @described("list_sign_ups", gives=SignUpSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """For organizers only, in the order of arrival."""
        event = as_organizer(request, slug)[0]
        snapshot, phones, leaders, listed = snapshot_of(slug), phones_of(event), leaders_phones_of(event), []
        line = {one.pk: place for place, one in enumerate(queries.waiting_list(event), start=1)}
        for own in event.sign_ups.select_related("team", "individual__team").order_by("pk"):
            if own.team and (team := snapshot.teams.get(own.team.number)):
                entry = TeamEntry.of(team, phones[team.number], leaders[team.number])
            else:
                entry = entry_in(own, snapshot)
            listed.append(_sign_up_json(own, entry, line.get(own.pk)))
        return Response(listed)

    @described("sign_up", takes=ApplicationSerializer, gives=SignUpSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Open to anyone. A team with no place joins the waiting list. 409 if closed or a repeat, 429 in a flood."""
        given = body(request, ApplicationSerializer)
        own = entrant.sign_up(snapshot_of(slug), _entry(given), key=given["key"], namesakes=given["namesakes"])
        return Response(_own_json(own.token), 201)


class Admit(APIView):
    @described("admit_sign_ups", takes=ChosenSignUpsSerializer, gives=AdmittedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """All or nothing. Passing a limit is a warning."""
        event, actor = as_organizer(request, slug)
        given = body(request, ChosenSignUpsSerializer)
        return Response(
            {"warnings": list(map(translate, organizer.admit(event, actor, given["ids"], given["reason"])))}
        )


class TurnDown(APIView):
    @described("turn_down_sign_ups", takes=ChosenSignUpsSerializer, status=204)
    def post(self, request: Request, slug: str) -> Response:
        event, actor = as_organizer(request, slug)
        given = body(request, ChosenSignUpsSerializer)
        organizer.turn_down(event, actor, given["ids"], given["reason"])
        return Response(status=204)


class OwnSignUp(APIView):
    """The token is the whole right."""

    @described("read_own_sign_up", gives=SignUpSerializer)
    def get(self, request: Request, token: str) -> Response:
        return Response(_own_json(token))

    @described("amend_sign_up", takes=AmendmentSerializer, gives=SignUpSerializer)
    def put(self, request: Request, token: str) -> Response:
        queries.find_sign_up(token)  # A wrong link is told so, whatever it sends.
        given = body(request, AmendmentSerializer)
        entrant.amend(token, lambda _old: _entry(given), namesakes=given["namesakes"])
        return Response(_own_json(token))

    @described("cancel_sign_up", status=204)
    def delete(self, request: Request, token: str) -> Response:
        entrant.cancel(token)
        return Response(status=204)
