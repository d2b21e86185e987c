"""Workbooks to download."""

from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from tournament.api.errors import RefusalShape
from tournament.api.parsing import query
from tournament.api.standings import StandingsQuery
from tournament.queries.standings import standings_of
from tournament.queries.store import snapshot_of
from tournament.sheets.workbooks import standings_workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class StandingsWorkbook(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # Only refusals are JSON, so a client that accepts nothing but a workbook must not be turned away.
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        "download_standings",
        parameters=[StandingsQuery],
        responses={(200, XLSX): OpenApiTypes.BINARY, "4XX": RefusalShape},
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        """An Excel workbook, ready to print: the standings, then a sheet for each round. Add `lang=en` for English."""
        snapshot = snapshot_of(slug)
        workbook = standings_workbook(snapshot, standings_of(snapshot, **query(request, StandingsQuery)))
        disposition = content_disposition_header(as_attachment=True, filename=workbook.filename)
        headers = {"Content-Disposition": disposition, "Cache-Control": "no-cache"}
        return HttpResponse(workbook.content, content_type=XLSX, headers=headers)
