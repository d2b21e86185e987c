"""The part of the records desk where entries from phones are settled."""

import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.queries.facts import TableInfo
from tournament.queries.reports import cases
from tournament.queries.snapshot import Snapshot
from tournament.queries.tables import result_history
from tournament.services import settling
from tournament.web.forms import number_in
from tournament.web.lines import TableLine, table_line
from tournament.web.organizer.base import actor_of, organizer_view, page

MOST_CASES_SHOWN = 30


def reports_context(snapshot: Snapshot) -> dict[str, Any]:
    """For `organizer/desk/reports.html`."""
    waiting = cases(snapshot)
    state = [(case.stored, [(one.report.pk, one.report.fate) for one in case.versions]) for case in waiting]
    shown = [
        {
            "reported": case.versions[0].table,
            "stored": case.stored and table_line(snapshot, case.stored),
            "last": case.stored and next(iter(result_history(case.stored)), None),
            "versions": [(version, _line(snapshot, version.table)) for version in case.versions],
        }
        for case in waiting[:MOST_CASES_SHOWN]
    ]
    digest = hashlib.sha256(repr(state).encode()).hexdigest()[:16]
    return {"cases": shown, "more_cases": len(waiting) - len(shown), "cases_digest": digest}


def _line(snapshot: Snapshot, table: TableInfo) -> TableLine | None:
    """None once a team has been removed, which can follow when every round is taken back."""
    return table_line(snapshot, table) if all(team in snapshot.teams for team in table.teams) else None


@organizer_view
def unsettled(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    context = reports_context(snapshot)
    if request.GET.get("seen") == context["cases_digest"]:
        return HttpResponse(status=204)  # htmx swaps nothing, so a button keeps the focus.
    return page(request, snapshot, "desk/reports", **context)


@require_POST
@organizer_view
def accept(request: HttpRequest, snapshot: Snapshot, report_id: int) -> HttpResponse:
    table = settling.accept_report(
        snapshot.event, actor_of(request), report_id, number_in(request.POST, "revision") or 0
    )
    messages.success(request, _("Accepted. It is now the result of table %(table)s.") % {"table": table.number})
    return redirect("organizer:desk", snapshot.event.slug)


@require_POST
@organizer_view
def dismiss(request: HttpRequest, snapshot: Snapshot, report_id: int) -> HttpResponse:
    settling.dismiss_report(snapshot.event, actor_of(request), report_id)
    messages.success(request, _("Dismissed. The log keeps the entry."))
    return redirect("organizer:desk", snapshot.event.slug)
