"""What static/js/referee/ talks to, behind each private link. It is no part of the public API."""

from typing import Any

from django.template.loader import render_to_string
from django.urls import path
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.limits import MAX_ROUNDS, MAX_TEAMS
from scoring.verdicts import Verdict
from tournament.core.refusals import Forbidden, UnreadableEvent
from tournament.core.words import translate
from tournament.models import Referee, Report, ReportStatus, Team
from tournament.models.results import BETWEEN_TEAMS, SETTLED
from tournament.results.queries.reports import as_reported, explained, judge_of_round, table_seating, tables_for
from tournament.results.services import reports
from tournament.standings.queries.ruling_text import head_starts
from tournament.state import access
from tournament.state.cache import snapshot_of
from tournament.state.records import TableInfo
from tournament.state.round_names import table_name
from tournament.state.snapshot import Snapshot
from tournament.web.api_errors import refused
from tournament.web.api_parsing import OpenSerializer, ReasonSerializer, Serializer, body, numbers, query

KEY = r"[0-9a-z]{8,64}"


class SeenTableSerializer(OpenSerializer):
    """A phone may send the table back whole, as some release served it. No result is refused for that."""

    id = serializers.IntegerField()
    round = serializers.IntegerField(min_value=1, max_value=MAX_ROUNDS)
    number = serializers.IntegerField(min_value=1, max_value=MAX_TEAMS)
    teams = numbers()
    revision = serializers.IntegerField(min_value=0)


class IncomingReportSerializer(ReasonSerializer):
    key = serializers.RegexField(f"^{KEY}$")
    follows = serializers.RegexField(f"^{KEY}$", allow_blank=True, default="")
    table = SeenTableSerializer()
    sheet = serializers.DictField(allow_null=True)


class PollQuery(Serializer):
    version = serializers.CharField(allow_blank=True, default="")
    unsettled = serializers.RegexField(f"^{KEY}(,{KEY}){{0,99}}$", allow_blank=True, default="")


class Phone(APIView):
    """The link is the whole login: no cookie is read, so there is no CSRF token to go stale in a waiting entry."""

    authentication_classes = ()
    schema = None

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if isinstance(exc, UnreadableEvent):
            response.status_code = 503  # A phone gives up on a refused result, and this one must be sent again.
        return response

    def get(self, request: Request, kind: str, token: str, slug: str | None = None) -> Response:
        """The reporter's tables, unless the phone has this `version` of them, and news of the entries it follows."""
        reporter, asked = _reporter(kind, token, slug), query(request, PollQuery)
        event = reporter.event
        # Read before the snapshot, which then holds whatever these say is saved.
        followed = list(
            Report.objects.filter(event=event, key__in=[key for key in asked["unsettled"].split(",") if key])
        )
        snapshot = snapshot_of(event.slug)
        receipts = [_receipt_now(snapshot, report) for report in followed]
        if isinstance(reporter, Referee):
            try:
                access.check_card(reporter, event)
            except Forbidden as refusal:
                return refused(refusal, receipts=receipts)
        version = snapshot.event.play_stamp + snapshot.event.results_stamp + snapshot.event.notices_stamp
        news: dict[str, Any] = {
            "version": version,
            "closed": gettext("The event is finished, so there is nothing more to enter.") if snapshot.finished else "",
            "reporting": isinstance(reporter, Referee) or access.teams_report(event),
            "receipts": receipts,
            "claims": _claims(snapshot, reporter) if isinstance(reporter, Team) else [],
            "disputed": _disputed(snapshot) if isinstance(reporter, Referee) else [],
        }
        if asked["version"] != version:
            news |= _tables(snapshot, reporter) | {"notices": _notices(snapshot, reporter)}
        return Response(news)

    def post(self, request: Request, kind: str, token: str, slug: str | None = None) -> Response:
        reporter, given = _reporter(kind, token, slug), body(request, IncomingReportSerializer)
        table = given["table"]
        seen = TableInfo(table["id"], table["round"], table["number"], tuple(table["teams"]), table["revision"])
        incoming = reports.IncomingReport(**{**given, "table": seen})
        if isinstance(reporter, Referee):
            return Response(_receipt(reports.report_as_referee(reporter, incoming)))
        return Response(_receipt(reports.report_as_team(reporter, incoming)))


def _reporter(kind: str, token: str, slug: str | None) -> Referee | Team:
    return access.card_in_division(token, slug) if kind == "referee" else access.team_by_token(token)


def _receipt(report: Report) -> dict[str, Any]:
    return {
        "key": report.key,
        "fate": report.fate,
        "settled": report.fate in SETTLED,
        "revision": report.revision,
        "detail": translate(explained(report)),
    }


def _receipt_now(snapshot: Snapshot, report: Report) -> dict[str, Any]:
    """Return a report's receipt in the light of what is stored now, with that result where it stands in the way."""
    table, receipt = table_seating(snapshot, report), _receipt(report)
    stored = table.verdict if table else None
    if report.fate not in SETTLED:
        return receipt | {"detail": translate(explained(report, table)), "stored": _result(stored)}
    if report.fate != ReportStatus.SAVED:
        return receipt
    if stored is None:
        return receipt | {"fate": "outdated", "detail": gettext("This result was saved, but has since been voided.")}
    own = as_reported(report, judge_of_round(snapshot, report.round_number)).verdict
    if own is None or own.sides == stored.sides:
        return receipt
    if not own.finished:
        return receipt | {"fate": ReportStatus.REPLACED, "detail": gettext("A later entry took its place.")}
    detail = gettext("This result was saved, but has since been changed.")
    return receipt | {"fate": "outdated", "detail": detail, "stored": _result(stored)}


def _disputed(snapshot: Snapshot) -> list[int]:
    disputes = Report.objects.filter(event=snapshot.event, fate=ReportStatus.DISPUTED, table__isnull=False)
    return sorted(set(disputes.values_list("table_id", flat=True)))


def _notices(snapshot: Snapshot, reporter: Referee | Team) -> dict[str, str]:
    context = {"snapshot": snapshot, "event": snapshot.event, "team": reporter if isinstance(reporter, Team) else None}
    return {
        "clock": render_to_string("parts/clock.html", context),
        "announcements": render_to_string("parts/announcements.html", context),
        "check_in": render_to_string("results/referee/check_in.html", context),
    }


def _claims(snapshot: Snapshot, team: Team) -> list[dict[str, Any]]:
    """What has been reported at the team's tables and is not yet agreed, its own reports included."""
    tables = [table.id for table in tables_for(snapshot, team)]
    return [
        {
            "table": report.table_id,
            "team": report.team and report.team.number,
            "fate": report.fate,
            "result": _result(as_reported(report, judge_of_round(snapshot, report.round_number)).verdict),
        }
        for report in Report.objects.filter(table__in=tables, fate__in=BETWEEN_TEAMS).select_related("team")
    ]


def _tables(snapshot: Snapshot, reporter: Referee | Team) -> dict[str, Any]:
    tables, current = tables_for(snapshot, reporter), snapshot.current
    return {
        "bye": current.number if current and isinstance(reporter, Team) and reporter.number in current.byes else None,
        "rules": {
            number: snapshot.game.for_pad(snapshot.round(number).rules) for number in {table.round for table in tables}
        },
        "tables": [_table(snapshot, table) for table in tables],
    }


def _table(snapshot: Snapshot, table: TableInfo) -> dict[str, Any]:
    name = table_name(snapshot, table)
    return {
        "id": table.id,
        "round": table.round,
        "number": table.number,
        "name": name and translate(name),
        "revision": table.revision,
        "teams": [
            {"number": team.number, "label": team.label, "players": team.players}
            for team in (snapshot.teams[number].at(table) for number in table.teams)
        ],
        "best_of": judge_of_round(snapshot, table.round).best_of(table),
        "head_starts": head_starts(snapshot, table),
        "result": _result(table.verdict),
    }


def _result(verdict: Verdict | None) -> dict[str, Any] | None:
    """In the shape that a game's pad gives, too."""
    if verdict is None:
        return None
    sides = {
        team: {"mark": earned.mark, "outcome": earned.outcome, "absent": earned.absent, "decided_by": earned.decided_by}
        for team, earned in verdict.sides.items()
    }
    games = {"games": list(map(_result, verdict.games))} if verdict.games else {}
    return {"sheet": verdict.sheet, "finished": verdict.finished, "ruled": verdict.ruled, "sides": sides, **games}


_phone = never_cache(gzip_page(Phone.as_view()))

app_name = "phones"
urlpatterns = [
    path("r/<slug:token>/entries/", _phone, {"kind": "referee"}, name="referee"),
    path("r/<slug:token>/in/<slug:slug>/entries/", _phone, {"kind": "referee"}, name="division"),
    path("t/<slug:token>/entries/", _phone, {"kind": "team"}, name="team"),
]
