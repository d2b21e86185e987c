"""Rounds: pairing, publishing, reseating and taking back."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.messages import BadInput, gettext_noop
from scoring.pairing.plans import Seating
from tournament.core.words import translate
from tournament.matches.queries import with_sealed_line_ups
from tournament.results.api.tables import TableSerializer, VerdictSerializer, table_json, verdict_json
from tournament.rounds.services import rounds, seating
from tournament.state.access import manages
from tournament.state.cache import snapshot_of
from tournament.state.records import MatchInfo, RoundInfo
from tournament.state.snapshot import Snapshot
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import ReasonSerializer, Serializer, body, numbers, query, text


class SeatingSerializer(ReasonSerializer):
    tables = serializers.ListField(child=numbers())
    byes = numbers(default=list)


class PairingSerializer(SeatingSerializer):
    tables = serializers.ListField(child=numbers(), required=False, help_text="For a round made by hand.")
    withdraw = numbers(default=list, help_text="Teams to withdraw in the same step.")
    outstanding = serializers.ChoiceField(["draw"], required=False, help_text="Count tables still out as draws.")
    again = serializers.BooleanField(default=False, help_text="Replace the draft that exists.")
    seed = text(
        trim_whitespace=False,
        help_text="For a round that is drawn; random if empty. Left out with `again`, the draft's seed is kept.",
    )


class TakeBackQuery(ReasonSerializer):
    discard_results = serializers.BooleanField(default=False)


class ExplainedTableSerializer(TableSerializer):
    reasons = serializers.ListField(child=serializers.CharField(), help_text="Why it departs from plain order.")


class MatchSerializer(Serializer):
    number = serializers.IntegerField()
    teams = numbers()
    tables = numbers()
    result = VerdictSerializer(allow_null=True, help_text="Once every table is finished. `score` is what it goes by.")


class RoundSerializer(Serializer):
    number = serializers.IntegerField()
    stage = serializers.IntegerField()
    published = serializers.BooleanField()
    pairing = serializers.CharField(help_text="The style that it was paired in.")
    seed = serializers.CharField(allow_null=True, help_text="Of its own draw. The event's first round uses the lots.")
    bands = serializers.ListField(child=numbers(), help_text="The teams of each band, by rank or in the order drawn.")
    tables = ExplainedTableSerializer(many=True)
    matches = MatchSerializer(many=True, required=False, help_text="In a team event.")
    byes = numbers()
    bye_reasons = serializers.ListField(child=serializers.CharField())


def round_json(snapshot: Snapshot, played: RoundInfo, *, unsealed: bool = False) -> dict[str, Any]:
    """`unsealed` is for organizers, who see the players of line-ups that are still secret."""
    if unsealed and snapshot.is_team_event:
        snapshot = with_sealed_line_ups(snapshot, played)

    def reasons(*teams: int) -> list[str]:
        return [translate(reason.message()) for team in teams for reason in played.reasons.get(team, ())]

    return {
        "number": played.number,
        "stage": played.stage,
        "published": played.published,
        "pairing": played.arrangement.style,
        "seed": played.arrangement.seed or None,
        "bands": played.arrangement.bands,
        "tables": [table_json(snapshot, table, reasons=reasons(table.teams[0])) for table in played.tables],
        **({"matches": list(map(_match_json, played.team_matches))} if snapshot.is_team_event else {}),
        "byes": played.byes,
        "bye_reasons": reasons(*played.byes),
    }


def _match_json(match: MatchInfo) -> dict[str, Any]:
    played_out = all(table.finished for table in match.tables)
    return {
        "number": match.ordinal,
        "teams": match.teams,
        "tables": [table.number for table in match.tables],
        "result": verdict_json(match.verdict, "score") if match.verdict and played_out else None,
    }


def round_for_organizer(slug: str, number: int, status: int = 200) -> Response:
    snapshot = snapshot_of(slug)
    return Response(round_json(snapshot, snapshot.round(number, drafts=True), unsealed=True), status)


class Rounds(APIView):
    @described("list_rounds", gives=RoundSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The published rounds, and for organizers the draft."""
        snapshot = snapshot_of(slug)
        allowed = manages(request.user, snapshot.event)
        drafts = [snapshot.draft] if snapshot.draft and allowed else []
        return Response([round_json(snapshot, played, unsealed=allowed) for played in [*snapshot.rounds, *drafts]])

    @described("pair_round", takes=PairingSerializer, gives=RoundSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Pairs the next round as a draft. One made by hand must place every active team once."""
        event, actor = as_organizer(request, slug)
        given = body(request, PairingSerializer)
        if given["byes"] and "tables" not in given:
            raise BadInput(gettext_noop("Byes can be chosen only together with the tables."), field="byes")
        by_hand = Seating(given["tables"], given["byes"]) if "tables" in given else None
        number = rounds.pair_round(
            event,
            actor,
            given["reason"],
            by_hand=by_hand,
            withdraw=given["withdraw"],
            again=given["again"],
            outstanding_as_draws="outstanding" in given,
            seed=given.get("seed"),
        )
        return round_for_organizer(slug, number, 201)


class OneRound(APIView):
    @described("read_round", gives=RoundSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        snapshot = snapshot_of(slug)
        allowed = manages(request.user, snapshot.event)
        return Response(round_json(snapshot, snapshot.round(number, drafts=allowed), unsealed=allowed))

    @described("take_back_round", query=TakeBackQuery, status=204)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """The last round only. Discarding results needs a reason, and the log keeps them."""
        rounds.take_back_round(*as_organizer(request, slug), number, **query(request, TakeBackQuery))
        return Response(status=204)


class Publish(APIView):
    @described("publish_round", takes=ReasonSerializer, gives=RoundSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Refused if results or teams changed since the draft was paired."""
        rounds.publish_round(*as_organizer(request, slug), number, body(request, ReasonSerializer)["reason"])
        return round_for_organizer(slug, number)


class RoundSeating(APIView):
    @described("reseat_round", takes=SeatingSerializer, gives=RoundSerializer)
    def put(self, request: Request, slug: str, number: int) -> Response:
        """The whole round as it should be. Unchanged tables keep their number and result."""
        event, actor = as_organizer(request, slug)
        given = body(request, SeatingSerializer)
        seating.reseat_round(event, actor, number, Seating(given["tables"], given["byes"]), given["reason"])
        return round_for_organizer(slug, number)
