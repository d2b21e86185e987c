"""Workbooks to download."""

from collections.abc import Callable, Hashable
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournament.exports.workbooks import Workbook, standings_workbook
from tournament.exports.workbooks.cache import WorkbookBusy, WorkbookCache
from tournament.standings.api import StandingsQuery
from tournament.standings.queries.standings import standings_of
from tournament.state.cache import snapshot_of
from tournament.web.api_errors import RefusalSerializer
from tournament.web.api_parsing import query

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
RETRY_SECONDS = 5

cache = WorkbookCache()


class Download(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # Only refusals are JSON, so a client that accepts nothing but a workbook must not be turned away.
        return super().perform_content_negotiation(request, force=True)


class StandingsWorkbook(Download):
    @extend_schema(
        "download_standings",
        parameters=[StandingsQuery],
        responses={(200, XLSX): OpenApiTypes.BINARY, "4XX": RefusalSerializer, 503: RefusalSerializer},
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        """An Excel workbook, ready to print: the standings, then a sheet for each round. Add `lang=en` for English.

        While a large workbook is being built, a caller who is not signed in gets the last one that was made for the
        same options, or if there is none 503 with `Retry-After`.
        """
        snapshot = snapshot_of(slug)
        standings = standings_of(snapshot, **query(request, StandingsQuery))
        options = (request.query_params.get("after"), standings.stage and standings.stage.number, standings.group)
        key = (snapshot.event.pk, slug, options, get_language())
        state = snapshot.cache.get("state", object)  # Stands for the snapshot, without keeping it in memory.
        return cached_attachment(request, key, state, lambda: standings_workbook(snapshot, standings))


def cached_attachment(request: Request, key: Hashable, state: object, build: Callable[[], Workbook]) -> HttpResponse:
    """Answer with a workbook that anyone may ask for, and that is built only once for each `state`."""
    try:
        workbook = cache.fetch(key, state, build, patient=request.user.is_authenticated)
    except WorkbookBusy:
        detail = _("A large workbook is being made. Try again in a few seconds.")
        # `Refresh` has a browser that followed a link try again by itself.
        headers = {"Retry-After": str(RETRY_SECONDS), "Refresh": str(RETRY_SECONDS)}
        return Response({"detail": detail, "field": None}, 503, headers=headers)
    return attachment_response(workbook)


def attachment_response(workbook: Workbook) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=workbook.filename)
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-cache"}
    return HttpResponse(workbook.content, content_type=XLSX, headers=headers)
