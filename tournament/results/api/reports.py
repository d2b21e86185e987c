"""The reports from phones that await the records desk."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.core.words import translate
from tournament.models import ReportStatus
from tournament.results.api.tables import TableSerializer, table_json
from tournament.results.queries.reports import cases
from tournament.results.services import resolving
from tournament.results.services.results import ResultConflict
from tournament.state.cache import snapshot_of
from tournament.web.api import as_organizer, described
from tournament.web.api_errors import refused
from tournament.web.api_parsing import ReasonSerializer, Serializer, body


class ReportSerializer(Serializer):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    author = serializers.CharField()
    reason = serializers.CharField()
    fate = serializers.ChoiceField(ReportStatus.values)
    explanation = serializers.CharField()
    round = serializers.IntegerField()
    reported = TableSerializer(help_text="The table as the report would have it. An objection has no result.")
    current = TableSerializer(allow_null=True, help_text="Null if those teams no longer sit together.")


class AcceptanceSerializer(ReasonSerializer):
    revision = serializers.IntegerField(min_value=0, help_text="The revision of `current` that is to be replaced.")


class Reports(APIView):
    @described("list_reports", gives=ReportSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Conflicting, late, disputed and unconfirmed entries. None of them counts."""
        as_organizer(request, slug)
        snapshot = snapshot_of(slug)
        return Response(
            [
                {
                    "id": version.report.pk,
                    "at": version.report.at,
                    "author": version.report.author,
                    "reason": version.report.reason,
                    "fate": version.report.fate,
                    "explanation": translate(version.explanation),
                    "round": version.table.round,
                    "reported": table_json(snapshot, version.table),
                    "current": case.stored and table_json(snapshot, case.stored),
                }
                for case in cases(snapshot)
                for version in case.versions
            ]
        )


class Accept(APIView):
    @described("accept_report", takes=AcceptanceSerializer, gives=TableSerializer)
    def post(self, request: Request, slug: str, report_id: int) -> Response:
        """Make the entry the table's result. In a dispute, the other versions are dismissed."""
        event, actor = as_organizer(request, slug)
        snapshot = snapshot_of(slug)
        try:
            table = resolving.accept_report(event, actor, report_id, **body(request, AcceptanceSerializer))
        except ResultConflict as conflict:
            return refused(conflict, current=table_json(snapshot, conflict.current))
        return Response(table_json(snapshot, table))


class Dismiss(APIView):
    @described("dismiss_report", takes=ReasonSerializer, status=204)
    def post(self, request: Request, slug: str, report_id: int) -> Response:
        """The table stays as it is, and the log keeps the entry."""
        event, actor = as_organizer(request, slug)
        resolving.dismiss_report(event, actor, report_id, **body(request, ReasonSerializer))
        return Response(status=204)
