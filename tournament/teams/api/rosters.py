"""Importing a roster, and the blank one."""

import io
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from tournament.core.words import translate
from tournament.exports.api.workbooks import XLSX
from tournament.models import Event
from tournament.state.cache import snapshot_of
from tournament.teams.api.teams import EntrySerializer
from tournament.teams.rosters.grid import Grid
from tournament.teams.rosters.roster import Kind, Problem, Role, Severity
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
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), required=False, help_text="xlsx, xls, ods, docx or text."
    )
    text = text(trim_whitespace=False, help_text="A pasted list, in place of files.")
    answers = serializers.JSONField(required=False, help_text="An object: answers and corrections by their keys.")
    accept = serializers.BooleanField(default=False, help_text="An open question takes its first option.")

    def validate_answers(self, given: object) -> object:
        return serializers.DictField(child=serializers.CharField(allow_blank=True)).run_validation(given)


class RosterQuery(Serializer):
    preview = serializers.BooleanField(default=False, help_text="Saves nothing, and answers 200 even with errors.")
    accept = serializers.BooleanField(default=False, help_text="An open question takes its first option.")


class ListedTeamSerializer(EntrySerializer):
    sheet = serializers.IntegerField()
    row = serializers.IntegerField()
    number = serializers.IntegerField(allow_null=True, help_text="Once entered.")


class AnswerOptionSerializer(Serializer):
    answer = serializers.CharField()
    message = serializers.CharField()


class RowProblemSerializer(Serializer):
    sheet = serializers.IntegerField(help_text="Counted from 0 among `sheets`.")
    row = serializers.IntegerField(help_text="As the spreadsheet shows it.")
    rows = serializers.ListField(child=serializers.IntegerField(), help_text="All that it is about.")
    level = serializers.ChoiceField([level.value for level in Severity])
    message = serializers.CharField()
    key = serializers.CharField(required=False, help_text="What a question is answered under in `answers`.")
    options = AnswerOptionSerializer(many=True, required=False, help_text="The likeliest first.")
    difference = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="What a unit's corrected form would change."
    )


class SheetReadingSerializer(Serializer):
    file = serializers.CharField()
    read_as = serializers.ChoiceField([kind.value for kind in Kind])
    rows = serializers.DictField(child=serializers.CharField(), help_text="What each row that is no entry was read as.")
    columns = serializers.DictField(child=serializers.CharField(), help_text="Each column's role, by its key.")


class RosterReportSerializer(Serializer):
    teams = ListedTeamSerializer(many=True, help_text="The new ones.")
    problems = RowProblemSerializer(many=True)
    skipped = serializers.IntegerField(help_text="How many teams were entered or listed before.")
    replaced = serializers.ListField(child=serializers.CharField(), help_text="The units whose entries are replaced.")
    sheets = serializers.ListField(child=serializers.CharField())
    readings = SheetReadingSerializer(many=True, help_text="One for each of `sheets`.")
    layout = LayoutSerializer(help_text="Of the first sheet that was read.")


def _report_json(report: rosters.RosterReport, *, entered: bool) -> dict[str, Any]:
    sheets = report.roster.sheets
    return {
        "teams": [
            {
                **asdict(team.entry),
                "sheet": team.listed.sheet,
                "row": team.listed.row,
                "number": team.number if entered else None,
            }
            for team in report.teams
        ],
        "problems": [_problem_json(problem, report) for problem in report.problems],
        "skipped": report.skipped,
        "replaced": [difference.unit for difference in report.replaced],
        "sheets": [sheet.grid.name for sheet in sheets],
        "readings": [
            {
                "file": sheet.grid.file,
                "read_as": sheet.kind,
                "rows": {str(row): kind for row, kind in sheet.rows.items() if kind is not Kind.ENTRY},
                "columns": {
                    key: role for table in sheet.tables for key, role in zip(table.keys, table.roles, strict=True)
                },
            }
            for sheet in sheets
        ],
        "layout": _layout_json(report),
    }


def _problem_json(problem: Problem, report: rosters.RosterReport) -> dict[str, Any]:
    place = {"sheet": problem.sheet, "row": problem.row, "rows": problem.rows}
    fields: dict[str, Any] = {**place, "level": problem.level, "message": translate(problem.message)}
    if problem.level is Severity.QUESTION:
        fields["key"] = problem.key
        fields["options"] = [
            {"answer": answer, "message": translate(label)} for answer, label in problem.options.items()
        ]
        if difference := report.differences.get(problem.key):
            fields["difference"] = list(map(translate, difference.lines()))
    return fields


def _layout_json(report: rosters.RosterReport) -> dict[str, Any]:
    for index, sheet in enumerate(report.roster.sheets):
        for table in sheet.tables:
            return {
                "sheet": index,
                "header_row": table.header_row,
                "roles": table.roles,
                "fill_units": sheet.fills_units,
            }
    return {"sheet": 0, "header_row": 0, "roles": [], "fill_units": False}


def _layout_as_answers(event: Event, grids: Sequence[Grid], given: dict[str, Any]) -> dict[str, str]:
    """Spell out the short way to correct one sheet: the one named, which alone is then read, or else the first read."""
    sheet, header_row, roles, fills = (given.get(name) for name in ("sheet", "header_row", "roles", "fill_units"))
    answers = {}
    if sheet is not None:
        if not 0 <= sheet < len(grids):
            raise BadInput(_("The roster has no such sheet."), field="sheet")
        answers = {f"{index}.read": str(Kind.ENTRY if index == sheet else Kind.LEFT_OUT) for index in range(len(grids))}
    elif header_row is not None or roles or fills is not None:
        sheet = _layout_json(rosters.preview_roster(event, grids, {}))["sheet"]
    if header_row is not None:
        answers[f"{sheet}.header"] = str(header_row)
    if fills is not None:
        answers[f"ask.{sheet}.empty_units"] = "above" if fills else "none"
    if roles and sheet is not None:
        width = grids[sheet].width
        if len(roles) > width:
            raise BadInput(_("The sheet has only %(count)s columns."), count=width, field="roles")
        answers |= {
            f"{sheet}.column.{column}": role for column, role in enumerate([*roles, *["ignore"] * (width - len(roles))])
        }
    return answers


class Roster(APIView):
    parser_classes = [MultiPartParser, JSONParser]

    @described("import_roster", takes=RosterSerializer, query=RosterQuery, gives=RosterReportSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """All or nothing: with an error or an open question, the same report comes with 400.

        Teams already entered are skipped. To answer a question, send the roster again with `answers`.
        """
        event, actor = as_organizer(request, slug)
        asked, given = query(request, RosterQuery), body(request, RosterSerializer)
        grids = rosters.open_roster(event, given.get("file", ()), given.get("text", ""))
        answers = _layout_as_answers(event, grids, given) | given.get("answers", {})
        accept = asked["accept"] or given["accept"]
        if asked["preview"]:
            return Response(_report_json(rosters.preview_roster(event, grids, answers, accept=accept), entered=False))
        report = rosters.import_roster(event, actor, grids, answers, given["reason"], accept=accept)
        if not report.obstacles:
            return Response(_report_json(report, entered=True), 201)
        first = report.obstacles[0]
        detail = Message(_("Nothing was imported. Row %(row)s: %(problem)s"), row=first.row, problem=first.message)
        if len(grids) > 1:
            detail = Message(_("%(file)s: %(problem)s"), file=grids[first.sheet].label, problem=detail)
        return Response({"detail": translate(detail), **_report_json(report, entered=False)}, 400)


class BlankRoster(APIView):
    @described("download_blank_roster", gives=OpenApiTypes.BINARY, status=(200, XLSX))
    def get(self, request: Request, slug: str) -> FileResponse:
        """A workbook to fill in, with a column for each player of this event's teams."""
        from tournament.teams.rosters.blank import blank_roster  # Only now, as openpyxl takes 20 MB.

        event, _actor = as_organizer(request, slug)
        workbook = blank_roster(event.name, rosters.entry_size_of(snapshot_of(slug)))
        return FileResponse(
            io.BytesIO(workbook.content), as_attachment=True, filename=workbook.filename, content_type=XLSX
        )
