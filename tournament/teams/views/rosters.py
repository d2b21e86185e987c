"""Importing teams: choose or paste a roster, check the preview, import."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header

from scoring.messages import pgettext
from tournament.core.words import gettext as _
from tournament.state.snapshot import Snapshot
from tournament.teams.rosters.layout import LayoutCorrection, Role
from tournament.teams.services.rosters import RosterReport, import_roster, open_roster, preview_roster
from tournament.teams.views.partners import worded_for_entries
from tournament.teams.views.roster_forms import LayoutForm, PreviewedRoster, SourceForm
from tournament.web.forms import posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page

MOST_LINES_SHOWN = 300


@organizer_view
@worded_for_entries
def import_teams(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    source = SourceForm(posted(request), request.FILES or None)
    if source.is_valid():
        with refusals_on(source):
            if "shown" in request.POST:
                return _correct_or_import(request, snapshot, PreviewedRoster.unpack(request.POST["shown"]))
            file, text = source.cleaned_data["file"], source.cleaned_data["text"]
            grids = open_roster(snapshot.event, file, text)
            report = preview_roster(snapshot.event, grids, LayoutCorrection())
            return _preview(
                request, snapshot, PreviewedRoster(grids, report.layout, text if file is None else ""), report
            )
    return page(request, snapshot, "teams/rosters/choose.html", source=source)


def _correct_or_import(request: HttpRequest, snapshot: Snapshot, shown: PreviewedRoster) -> HttpResponse:
    form = LayoutForm(shown, request.POST)
    correction = form.correction() if form.is_valid() else LayoutCorrection()
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    # Only what has been seen is imported: a changed layout is previewed first.
    if "import" not in request.POST or form.errors or form.has_changed():
        report = preview_roster(snapshot.event, shown.grids, correction)
    else:
        report = import_roster(snapshot.event, actor_of(request), shown.grids, correction)
        if not report.errors:
            done = (
                _("Teams imported: %(count)s.", pgettext("singles", "Players imported: %(count)s."))
                if report.numbers
                else _(
                    "All these teams are already entered.",
                    pgettext("singles", "All these players are already entered."),
                )
            )
            messages.success(request, done % {"count": len(report.numbers)})
            return redirect("organizer:console", snapshot.event.slug)
    return _preview(request, snapshot, PreviewedRoster(shown.grids, report.layout, shown.text), report)


def _preview(request: HttpRequest, snapshot: Snapshot, shown: PreviewedRoster, report: RosterReport) -> HttpResponse:
    return page(
        request,
        snapshot,
        "teams/rosters/preview.html",
        report=report,
        shown=shown,
        form=LayoutForm(shown),
        source=SourceForm(initial={"text": shown.to_mend() if report.errors else shown.text}),
        has_units=Role.UNIT in report.layout.roles,
        problems=[*report.errors, *report.warnings][:MOST_LINES_SHOWN],
        teams=report.teams[:MOST_LINES_SHOWN],
    )


@organizer_view
@worded_for_entries
def download_blank(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    from tournament.teams.rosters.blank import blank_roster  # Only now, as openpyxl takes 20 MB.

    workbook = blank_roster(snapshot.event.name, snapshot.entry_size)
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=workbook.filename)}
    return HttpResponse(workbook.content, content_type="application/octet-stream", headers=headers)
