"""Importing a roster, and the blank one."""

import io
from dataclasses import asdict
from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.core.words import translate
from tournament.exports.api.workbooks import XLSX
from tournament.state.cache import snapshot_of
from tournament.teams.api.teams import EntrySerializer
from tournament.teams.rosters.layout import LayoutCorrection, Role
from tournament.teams.rosters.roster import Severity
from tournament.teams.services import rosters
from tournament.web.api import as_organizer, described
from tournament.web.api_parsing import JSONParser, ReasonSerializer, Serializer, body, query, text


class LayoutSerializer(Serializer):
    sheet = serializers.IntegerField(required=False, help_text="Counted from 0 among `sheets`.")
    header_row = serializers.IntegerField(required=False, help_text="The last row above the teams, or 0.")
    roles = serializers.ListField(
        child=serializers.ChoiceField([role.value for role in Role]), required=False, help_text="One for each column."
    )
    fill_units = serializers.BooleanField(
        required=False, allow_null=True, help_text='Whether an empty unit means "as above".'
    )


class RosterSerializer(LayoutSerializer, ReasonSerializer):
    file = serializers.FileField(required=False, allow_empty_file=True, help_text="xlsx, xls, ods or text.")
    text = text(trim_whitespace=False, help_text="A pasted list, in place of a file.")


class RosterQuery(Serializer):
    preview = serializers.BooleanField(default=False, help_text="Saves nothing, and answers 200 even with errors.")


class ListedTeamSerializer(EntrySerializer):
    row = serializers.IntegerField()
    number = serializers.IntegerField(allow_null=True, help_text="Once entered.")


class RowProblemSerializer(Serializer):
    row = serializers.IntegerField(help_text="As the spreadsheet shows it.")
    level = serializers.ChoiceField([level.value for level in Severity])
    message = serializers.CharField()


class RosterReportSerializer(Serializer):
    teams = ListedTeamSerializer(many=True, help_text="The new ones.")
    problems = RowProblemSerializer(many=True)
    skipped = serializers.IntegerField(help_text="How many teams were entered or listed before.")
    sheets = serializers.ListField(child=serializers.CharField())
    layout = LayoutSerializer()


def _report_json(report: rosters.RosterReport) -> dict[str, Any]:
    numbers = iter(report.numbers)
    return {
        "teams": [{**asdict(entry), "row": row, "number": next(numbers, None)} for row, entry in report.teams],
        "problems": [
            {"row": each.row, "level": each.level, "message": translate(each.message)} for each in report.problems
        ],
        "skipped": report.skipped,
        "layout": asdict(report.layout),
    }


class Roster(APIView):
    parser_classes = [MultiPartParser, JSONParser]

    @described("import_roster", takes=RosterSerializer, query=RosterQuery, gives=RosterReportSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """All or nothing: with errors in rows, the same report comes with 400. Teams already entered are skipped.

        Whatever part of the layout is not given is detected.
        """
        event, actor = as_organizer(request, slug)
        preview, given = query(request, RosterQuery)["preview"], body(request, RosterSerializer)
        grids = rosters.open_roster(event, given.get("file"), given.get("text", ""))
        roles = tuple(map(Role, given.get("roles", ()))) or None
        correction = LayoutCorrection(given.get("sheet"), given.get("header_row"), roles, given.get("fill_units"))
        if preview:
            report = rosters.preview_roster(event, grids, correction)
        else:
            report = rosters.import_roster(event, actor, grids, correction, given["reason"])
        answer = {**_report_json(report), "sheets": [grid.name for grid in grids]}
        if preview or not report.errors:
            return Response(answer, 200 if preview else 201)
        first = report.errors[0]
        detail = Message(_("Nothing was imported. Row %(row)s: %(problem)s"), row=first.row, problem=first.message)
        return Response({"detail": translate(detail), **answer}, 400)


class BlankRoster(APIView):
    @described("download_blank_roster", gives=OpenApiTypes.BINARY, status=(200, XLSX))
    def get(self, request: Request, slug: str) -> FileResponse:
        """A workbook to fill in, with a column for each player of this event's teams."""
        from tournament.teams.rosters.blank import blank_roster  # Only now, as openpyxl takes 20 MB.

        event, _actor = as_organizer(request, slug)
        workbook = blank_roster(event.name, snapshot_of(slug).entry_size)
        return FileResponse(
            io.BytesIO(workbook.content), as_attachment=True, filename=workbook.filename, content_type=XLSX
        )
