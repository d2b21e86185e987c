"""The check-in desk. Its search is posted, since a hand scanner types private links into it."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.messages import BadInput, Message, Refusal, excerpt, pgettext
from scoring.messages import gettext_noop as _
from tournament.core.refusals import NotFound, status_of
from tournament.core.words import gettext
from tournament.signup.queries.check_in import absentees, checked_in, left_out, scanned_team
from tournament.signup.queries.sign_ups import admission_of, is_paired
from tournament.signup.services import check_in
from tournament.state.cache import snapshot_of
from tournament.state.search import find_teams
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in, numbers_in, posted, refusals_on
from tournament.web.listing import PAGE_SIZE
from tournament.web.organizer import actor_of, organizer_view, page

LONGEST_TEXT = 300


@organizer_view
def check_in_desk(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    """Show the check-in desk. A post with `look` searches; any other checks a team in, or undoes that."""
    query, answer, status = request.POST.get("q", "").strip()[:LONGEST_TEXT], None, 200
    if request.method == "POST" and "look" not in request.POST:
        try:
            answer, query = _act(request, snapshot, query), ""
        except Refusal as refusal:
            answer, status = refusal.message, status_of(refusal)
        snapshot = snapshot_of(snapshot.event.slug)
    try:
        found = _found(snapshot, query)
    except NotFound:
        found, query = set(), ""
    arrived, out, absent = checked_in(snapshot.event), left_out(snapshot.event), absentees(snapshot)
    teams = sorted(map(snapshot.team, found), key=lambda team: (team.number in arrived, not team.active, team.number))
    response = page(
        request,
        snapshot,
        "signup/check_in/desk.html",
        query=query,
        answer=answer,
        refused=status != 200,
        teams=teams[:PAGE_SIZE],
        not_shown=len(teams[PAGE_SIZE:]),
        arrived=arrived,
        left_out=out,
        absent=len(absent),
        present=len(snapshot.active) - len(absent),
        paired=is_paired(snapshot),
        admission=admission_of(snapshot.event),
    )
    response.status_code = status
    return response


def _found(snapshot: Snapshot, query: str) -> set[int]:
    if scanned := scanned_team(snapshot.event, query):
        return {scanned}
    return find_teams(snapshot, query) if query else set(snapshot.teams)


def _act(request: HttpRequest, snapshot: Snapshot, query: str) -> Message | None:
    event, actor = snapshot.event, actor_of(request)
    if number := number_in(request.POST, "undo"):
        return check_in.undo_check_in(event, actor, number)
    if number := number_in(request.POST, "arrive"):
        return check_in.check_in(event, actor, number)
    if not query:
        return None
    found = _found(snapshot, query)
    if not found:
        raise BadInput(
            _("No team matches “%(given)s”.", pgettext("singles", "No player matches “%(given)s”.")),
            given=excerpt(query),
        )
    if len(found) > 1:
        raise BadInput(
            _(
                "%(teams)s teams match. Type more, or choose one with the down arrow.",
                pgettext("singles", "%(teams)s players match. Type more, or choose one with the down arrow."),
            ),
            teams=len(found),
        )
    return check_in.check_in(event, actor, found.pop())


@require_POST
@organizer_view
def allow_phones(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    check_in.allow_self_check_in(snapshot.event, actor_of(request), "allow" in request.POST)
    return redirect("organizer:check-in", snapshot.event.slug)


@organizer_view
def leave_out(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form, event = forms.Form(posted(request)), snapshot.event
    if form.is_valid():
        with refusals_on(form):
            numbers = check_in.leave_out_absentees(event, actor_of(request), seen=numbers_in(request.POST, "seen"))
            done = {"event": event, "teams": len(numbers)}
            messages.success(request, render_to_string("signup/check_in/left_out.html", done, request))
            return redirect("organizer:console", event.slug)
    return page(
        request,
        snapshot,
        "signup/check_in/leave_out.html",
        title=gettext("Leave out the absent teams", pgettext("singles", "Leave out the absent players")),
        form=form,
        teams=[snapshot.team(number) for number in absentees(snapshot)],
        back=reverse("organizer:check-in", args=[event.slug]),
    )


@require_POST
@organizer_view
def bring_back(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    numbers = check_in.bring_back_absentees(snapshot.event, actor_of(request))
    messages.success(
        request,
        gettext("Teams back in play: %(teams)s.", pgettext("singles", "Players back in play: %(teams)s."))
        % {"teams": len(numbers)},
    )
    return redirect("organizer:check-in", snapshot.event.slug)
