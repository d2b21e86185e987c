"""Entering results."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication, TokenAuthentication
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.limits import MAX_TEAMS
from scoring.messages import BadInput, excerpt, gettext_noop
from tournament.models import Event
from tournament.previews.api import ConsequencesSerializer, consequences_json
from tournament.results.api.referees import RefereeAuthentication, as_recorder
from tournament.results.api.tables import TableSerializer, tables_json
from tournament.results.queries.history import sheet_before_ruling
from tournament.results.services import results
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor
from tournament.web.api import as_organizer, described
from tournament.web.api_errors import refused
from tournament.web.api_parsing import OpenSerializer, PreviewQuery, ReasonSerializer, body, numbers, query

RECORDERS = [TokenAuthentication, RefereeAuthentication, SessionAuthentication]


class ResultSerializer(ReasonSerializer, OpenSerializer):
    """Beside these, the sheet's keys: `levels`, `scores`, `hands`, `games` or `absent`, as docs/api.md describes."""

    revision = serializers.IntegerField(min_value=0, help_text="The revision that the result was made against.")
    teams = numbers(required=False, help_text="Those at the table. If given, a reseated table is refused.")
    void = serializers.BooleanField(default=False)


class NumberedResultSerializer(ResultSerializer):
    table = serializers.IntegerField()


class RevokingQuery(ReasonSerializer, PreviewQuery):
    revision = serializers.IntegerField(
        required=False, help_text="If given, a table that has changed since is refused."
    )


class PreviewedTableSerializer(TableSerializer, ConsequencesSerializer):
    """The consequences come with a preview only."""


def _submission(table: int, given: Mapping[str, Any]) -> results.Submission:
    if given["void"] and given["rest"]:
        raise BadInput(
            gettext_noop("“%(stray)s” does not go with “%(form)s”."),
            stray=list(map(excerpt, given["rest"])),
            form="void",
            field="void",
        )
    return results.Submission(
        table, given["revision"], None if given["void"] else given["rest"], given["reason"], given.get("teams")
    )


def _recorded(event: Event, actor: Actor, number: int, submission: results.Submission, *, preview: bool) -> Response:
    try:
        if not preview:
            return Response(tables_json(event, [results.record_result(event, actor, number, submission)])[0])
        previewed, consequences = results.preview_result(event, number, submission)
    except results.ResultConflict as conflict:
        return refused(conflict, current=tables_json(event, [conflict.current])[0])
    return Response(tables_json(event, [previewed])[0] | consequences_json(consequences))


class TableResult(APIView):
    authentication_classes = RECORDERS

    @described("record_result", takes=ResultSerializer, query=PreviewQuery, gives=PreviewedTableSerializer)
    def put(self, request: Request, slug: str, number: int, table: int) -> Response:
        """With a stale revision, an equal result is a harmless retry, and any other is 409 with `current`."""
        event, actor = as_recorder(request, slug, [table])
        submission = _submission(table, body(request, ResultSerializer))
        return _recorded(event, actor, number, submission, preview=query(request, PreviewQuery)["preview"])


class TableRuling(APIView):
    @described("revoke_table_ruling", query=RevokingQuery, gives=PreviewedTableSerializer)
    def delete(self, request: Request, slug: str, number: int, table: int) -> Response:
        """Revokes a ruling against a team, or a forfeit. The table is as it was before. Needs a reason."""
        (event, actor), asked = as_organizer(request, slug), query(request, RevokingQuery)
        stored = snapshot_of(slug).round(number).table(table)
        revision = asked.get("revision", stored.revision)
        submission = results.Submission(table, revision, sheet_before_ruling(stored), asked["reason"], stored.teams)
        return _recorded(event, actor, number, submission, preview=asked["preview"])


class RoundResults(APIView):
    authentication_classes = RECORDERS

    @described("record_results", takes=NumberedResultSerializer(many=True), gives=TableSerializer(many=True))
    def put(self, request: Request, slug: str, number: int) -> Response:
        """All or nothing."""
        event, actor = as_recorder(request, slug)
        given = body(request, NumberedResultSerializer, many=True, max_length=MAX_TEAMS)
        try:
            saved = results.record_results(event, actor, number, [_submission(one["table"], one) for one in given])
        except results.ResultConflict as conflict:
            return refused(conflict, current=tables_json(event, [conflict.current])[0])
        return Response(tables_json(event, saved))
