"""Teams."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.limits import MAX_TEAMS
from tournament.core.words import translate
from tournament.models import Status
from tournament.state.cache import snapshot_of
from tournament.state.records import TeamInfo
from tournament.teams.queries import leaders_phones_of, phones_of
from tournament.teams.services import teams
from tournament.teams.services.entries import Person, TeamEntry
from tournament.teams.services.substitutions import substitute
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import ReasonSerializer, Serializer, body, query, text


class PlayerSerializer(Serializer):
    name = serializers.CharField()
    phone = text(allow_null=True, help_text="Never shown to the public.")


class EntrySerializer(Serializer):
    name = text(allow_null=True)
    unit = text(allow_null=True)
    group = text(allow_null=True)
    players = PlayerSerializer(many=True, help_text="In a team event, table by table and then any reserves.")
    leader = text(allow_null=True, help_text="The 领队, who plays only if among the players too.")
    leader_phone = text(allow_null=True, help_text="Never shown to the public.")


class FormerPlayerSerializer(Serializer):
    name = serializers.CharField()


class SubstitutionSerializer(ReasonSerializer):
    position = serializers.IntegerField(help_text="That of the player who leaves, counted from 1.")
    player = PlayerSerializer()


class TeamChangeSerializer(EntrySerializer, ReasonSerializer):
    players = PlayerSerializer(
        many=True, required=False, help_text="A player who stays keeps a phone that is left out."
    )
    former_players = FormerPlayerSerializer(many=True, required=False, help_text="To correct their spelling.")
    status = serializers.ChoiceField(Status.values, required=False)
    fixed_table = serializers.IntegerField(required=False, allow_null=True, help_text="For a team that cannot move.")


class TeamSerializer(EntrySerializer):
    number = serializers.IntegerField()
    former_players = FormerPlayerSerializer(many=True, help_text="Those who played until a substitute came in.")
    lot = serializers.IntegerField(allow_null=True)
    fixed_table = serializers.IntegerField(allow_null=True)
    status = serializers.ChoiceField(Status.values)
    warnings = serializers.ListField(child=serializers.CharField(), required=False, help_text="After a write.")


class TeamsQuery(Serializer):
    phones = serializers.BooleanField(default=False, help_text="For organizers only.")


def team_json(team: TeamInfo, **more: object) -> dict[str, Any]:
    return {
        "number": team.number,
        "name": team.name,
        "unit": team.unit,
        "group": team.group,
        "leader": team.leader,
        "lot": team.lot,
        "fixed_table": team.fixed_table,
        "status": team.status,
        "players": [{"name": name} for name in team.players],
        "former_players": [{"name": name} for name in team.former_players],
        **more,
    }


def entered_response(slug: str, entered: teams.EnteredTeams) -> Response:
    warnings = defaultdict(list)
    for number, warning in entered.warnings:
        warnings[number].append(translate(warning))
    snapshot = snapshot_of(slug)
    return Response([team_json(snapshot.team(number), warnings=warnings[number]) for number in entered.numbers], 201)


def _entry_fields(given: dict[str, Any], known_phones: dict[str, str] | None = None) -> dict[str, Any]:
    texts = ("name", "unit", "group", "leader", "leader_phone")
    fields: dict[str, Any] = {key: given[key] or "" for key in texts if key in given}
    if "players" in given:
        fields["players"] = [
            Person(player["name"], player.get("phone", (known_phones or {}).get(player["name"])) or "")
            for player in given["players"]
        ]
    return fields


class Teams(APIView):
    @described("list_teams", query=TeamsQuery, gives=TeamSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        listed = [team_json(team) for team in snapshot_of(slug).teams.values()]
        if query(request, TeamsQuery)["phones"]:
            event = as_organizer(request, slug)[0]
            phones, leaders = phones_of(event), leaders_phones_of(event)
            for team in listed:
                team["leader_phone"] = leaders[team["number"]]
                for player, phone in zip(team["players"], phones[team["number"]], strict=False):
                    player["phone"] = phone
        return Response(listed)

    @described("enter_teams", takes=EntrySerializer(many=True), gives=TeamSerializer(many=True), status=201)
    def post(self, request: Request, slug: str) -> Response:
        """All or nothing. After the draw, new teams take the next lots."""
        event, actor = as_organizer(request, slug)
        given = body(request, EntrySerializer, many=True, max_length=MAX_TEAMS)
        entered = teams.enter_teams(event, actor, [TeamEntry(**_entry_fields(entry)) for entry in given])
        return entered_response(slug, entered)

    @described("remove_all_teams", query=ReasonSerializer, status=204)
    def delete(self, request: Request, slug: str) -> Response:
        """Only while no round exists. The draw goes with them."""
        teams.remove_teams(*as_organizer(request, slug), None, query(request, ReasonSerializer)["reason"])
        return Response(status=204)


class OneTeam(APIView):
    @described("read_team", gives=TeamSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response(team_json(snapshot_of(slug).team(number)))

    @described("edit_team", takes=TeamChangeSerializer, gives=TeamSerializer)
    def patch(self, request: Request, slug: str, number: int) -> Response:
        """A changed name corrects its spelling in every round. Once play has begun, that needs a reason."""
        event, actor = as_organizer(request, slug)
        given = body(request, TeamChangeSerializer)

        def revised(old: TeamEntry) -> TeamEntry:
            if given.get("leader", old.leader) != old.leader:
                old = replace(old, leader_phone="")  # It was somebody else's.
            return replace(old, **_entry_fields(given, {player.name: player.phone for player in old.players}))

        more = {"fixed_table": given["fixed_table"]} if "fixed_table" in given else {}
        status = Status(given["status"]) if "status" in given else None
        if "former_players" in given:
            more["former_players"] = [player["name"] for player in given["former_players"]]
        warnings = teams.edit_team(event, actor, number, given["reason"], status=status, revise=revised, **more)
        return Response(team_json(snapshot_of(slug).team(number), warnings=list(map(translate, warnings))))

    @described("remove_team", query=ReasonSerializer, status=204)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Only while no round exists. Afterwards, withdraw the team."""
        teams.remove_teams(*as_organizer(request, slug), [number], query(request, ReasonSerializer)["reason"])
        return Response(status=204)


class Substitutions(APIView):
    @described("substitute", takes=SubstitutionSerializer, gives=TeamSerializer, status=201)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Holds from the team's next table that has no result. Needs a reason."""
        event, actor = as_organizer(request, slug)
        given = body(request, SubstitutionSerializer)
        person = Person(given["player"]["name"], given["player"].get("phone") or "")
        warnings = substitute(event, actor, number, given["position"], person, given["reason"])
        return Response(team_json(snapshot_of(slug).team(number), warnings=list(map(translate, warnings))), 201)
