"""Importing teams: choose or paste a roster, check the preview, answer its questions, import."""

from dataclasses import replace
from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header

from scoring.messages import Refusal, pgettext
from tournament.core.words import gettext as _
from tournament.core.words import translate
from tournament.events.services.rules import change_rules
from tournament.meets.services.divisions import can_divide, divide_by_groups
from tournament.models import Event, User
from tournament.state.cache import snapshot_of
from tournament.state.snapshot import Snapshot
from tournament.teams.rosters.team_event import team_event_size
from tournament.teams.services.rosters import RosterReport, entry_size_of, import_roster, open_roster, preview_roster
from tournament.teams.views.partners import worded_for_entries
from tournament.teams.views.roster_forms import PreviewedRoster, SourceForm
from tournament.teams.views.roster_sheets import MOST_LINES_SHOWN, shown_problems, shown_sheets
from tournament.teams.views.team_events import TeamEventForm
from tournament.web.forms import posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page, warn


@organizer_view
@worded_for_entries
def import_teams(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    source = SourceForm(posted(request), request.FILES or None)
    if source.is_valid():
        with refusals_on(source):
            if "shown" in request.POST:
                return _correct_or_import(request, snapshot, PreviewedRoster.unpack(request.POST["shown"]))
            files, text = request.FILES.getlist("file"), source.cleaned_data["text"]
            return _preview(
                request, snapshot, PreviewedRoster(open_roster(snapshot.event, files, text), {}, "" if files else text)
            )
    return page(request, snapshot, "teams/rosters/choose.html", source=source)


def _correct_or_import(request: HttpRequest, snapshot: Snapshot, shown: PreviewedRoster) -> HttpResponse:
    event = snapshot.event
    try:
        corrected = shown.corrected(request.POST)
        if more := request.FILES.getlist("more"):
            corrected = replace(corrected, grids=open_roster(event, more, "", shown.grids))
        if "team_event" in request.POST and (size := TeamEventForm(request.POST)).is_valid():
            change_rules(event, actor_of(request), size.cleaned_data)
            return _preview(request, snapshot_of(event.slug), corrected)
        if "accept" in request.POST:
            questions = preview_roster(event, corrected.grids, corrected.answers).questions
            likeliest = {question.key: next(iter(question.options)) for question in questions}
            corrected = replace(corrected, answers={**likeliest, **corrected.answers})
        # Only what has been seen is imported: a changed reading is previewed first.
        if not request.POST.keys() & {"import", "divide"} or corrected != shown:
            return _preview(request, snapshot, corrected)
        report = import_roster(event, actor_of(request), shown.grids, shown.answers, request.POST.get("reason", ""))
    except Refusal as refusal:  # The files and the answers so far are not lost over it.
        return _preview(request, snapshot, shown, translate(refusal.message))
    if report.obstacles:
        return _preview(request, snapshot, shown)
    _tell(request, report)
    if "divide" in request.POST and any(report.groups):
        _divide(request, event)
    return redirect("organizer:console", event.slug)


def _divide(request: HttpRequest, event: Event) -> None:
    try:
        divide_by_groups(event, cast(User, request.user))
    except Refusal as refusal:  # The teams are in all the same.
        warn(request, [refusal.message])


def _tell(request: HttpRequest, report: RosterReport) -> None:
    if report.teams:
        done = _("Teams imported: %(count)s.", pgettext("singles", "Players imported: %(count)s."))
        messages.success(request, done % {"count": len(report.teams)})
    elif not report.replaced:
        done = _("All these teams are already entered.", pgettext("singles", "All these players are already entered."))
        messages.success(request, done)
    for difference in report.replaced:
        messages.success(request, _("The entries of %(unit)s were replaced.") % {"unit": difference.unit})
    warn(request, (warning.message for warning in report.warnings if warning.key))


def _group_counts(snapshot: Snapshot, report: RosterReport) -> list[tuple[str, str, int]]:
    """List each group's name, its tag's style and its size. In a division, those with no group are its own."""
    nameless = (snapshot.event.name, "") if snapshot.event.meet_id else (_("No group"), "tag-caution")
    groups = report.groups if any(report.groups) else {}
    return [(name, "", size) if name else (*nameless, size) for name, size in groups.items()]


def _preview(request: HttpRequest, snapshot: Snapshot, shown: PreviewedRoster, refusal: str = "") -> HttpResponse:
    report = preview_roster(snapshot.event, shown.grids, shown.answers)
    undecided = snapshot.game.sides == 2 and not (snapshot.teams or snapshot.is_team_event or snapshot.draws_partners)
    return page(
        request,
        snapshot,
        "teams/rosters/preview.html",
        report=report,
        shown=shown,
        refusal=refusal,
        team_event=undecided and team_event_size(shown.grids, report.roster, snapshot.side_size),
        source=SourceForm(initial={"text": shown.text}),
        questions=shown_problems(report, report.questions),
        open_questions=sum(not question.answer for question in report.questions),
        errors=shown_problems(report, report.errors[:MOST_LINES_SHOWN]),
        sheets=shown_sheets(report, shown.answers, is_team_event=snapshot.is_team_event),
        groups=_group_counts(snapshot, report),
        can_divide=any(report.groups) and can_divide(snapshot, report.groups),
        needs_reason=bool(report.replaced and snapshot.rounds),
    )


@organizer_view
@worded_for_entries
def download_blank(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    from tournament.teams.rosters.blank import blank_roster  # Only now, as openpyxl takes 20 MB.

    workbook = blank_roster(snapshot.event.name, entry_size_of(snapshot))
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=workbook.filename)}
    return HttpResponse(workbook.content, content_type="application/octet-stream", headers=headers)
