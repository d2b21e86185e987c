"""The part of the records desk where reports from phones are settled."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.core.fingerprints import fingerprint
from tournament.previews.views import Confirmation
from tournament.results.queries.history import result_history
from tournament.results.queries.reports import cases
from tournament.results.services import resolving
from tournament.standings.views.rows import TableLine, table_line
from tournament.state.records import TableInfo
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in, numbers_in
from tournament.web.organizer import actor_of, organizer_view, page

MOST_CASES_SHOWN = 30


def reports_context(snapshot: Snapshot) -> dict[str, Any]:
    """Return the context of `results/desk/reports.html`."""
    waiting = cases(snapshot)
    state = [
        (case.stored, [(one.report.pk, one.report.fate) for one in case.versions], case.objections())
        for case in waiting
    ]
    shown = [
        {
            "reported": case.versions[0].table,
            "stored": case.stored and table_line(snapshot, case.stored),
            "last": case.stored and next(iter(result_history(case.stored)), None),
            "objections": case.objections,
            "versions": [
                # The template calls the last, so a poll that finds nothing new ranks nobody.
                (one, same, _line(snapshot, one.table), partial(_confirmation, snapshot, case.stored, one.table))
                for one, *same in case.alike()
            ],
        }
        for case in waiting[:MOST_CASES_SHOWN]
    ]
    return {"cases": shown, "more_cases": len(waiting) - len(shown), "cases_digest": fingerprint(state)}


def _line(snapshot: Snapshot, table: TableInfo) -> TableLine | None:
    """Return the table's line, or None if a team has been removed, as it can be once every round is taken back."""
    return table_line(snapshot, table) if all(team in snapshot.teams for team in table.teams) else None


def _confirmation(snapshot: Snapshot, stored: TableInfo | None, reported: TableInfo) -> Confirmation | None:
    """Return what must be confirmed if the report would replace a finished result."""
    if not (stored and stored.finished and reported.verdict):
        return None
    return Confirmation.of_result(snapshot, replace(stored, revision=stored.revision + 1, verdict=reported.verdict))


@organizer_view
def unsettled(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    context = reports_context(snapshot)
    if request.GET.get("seen") == context["cases_digest"]:
        return HttpResponse(status=204)  # htmx swaps nothing, so a button keeps the focus.
    return page(request, snapshot, "results/desk/reports.html", **context)


@require_POST
@organizer_view
def accept(request: HttpRequest, snapshot: Snapshot, report_id: int) -> HttpResponse:
    versions = ((case.stored, version) for case in cases(snapshot) for version in case.versions)
    for stored, version in versions:
        confirmation = _confirmation(snapshot, stored, version.table) if version.report.pk == report_id else None
        if confirmation and not confirmation.acknowledged(request.POST):
            messages.error(request, _("Not accepted yet. Read what the entry would change, and confirm it."))
            return redirect("organizer:desk", snapshot.event.slug)
    table = resolving.accept_report(
        snapshot.event, actor_of(request), report_id, number_in(request.POST, "revision") or 0
    )
    messages.success(request, _("Accepted. It is now the result of table %(table)s.") % {"table": table.number})
    return redirect("organizer:desk", snapshot.event.slug)


@require_POST
@organizer_view
def dismiss(request: HttpRequest, snapshot: Snapshot, report_id: int) -> HttpResponse:
    resolving.dismiss_report(snapshot.event, actor_of(request), report_id, same=numbers_in(request.POST, "same"))
    messages.success(request, _("Dismissed. The log keeps the entry."))
    return redirect("organizer:desk", snapshot.event.slug)
