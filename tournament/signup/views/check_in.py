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
from tournament.core.refusals import InvalidState, NotFound, status_of
from tournament.core.words import gettext
from tournament.models import SignUp
from tournament.signup.queries.check_in import absentees, checked_in, left_out, scanned_team, waiting_matches
from tournament.signup.queries.sign_ups import admission_of, is_paired, place_in_line
from tournament.signup.services import check_in
from tournament.signup.services.validation import entry_in
from tournament.state.cache import snapshot_of
from tournament.state.search import find_teams
from tournament.state.snapshot import Snapshot
from tournament.teams.views.teams import offer_of_seat
from tournament.web.forms import number_in, numbers_in, posted, refusals_on
from tournament.web.listing import PAGE_SIZE
from tournament.web.organizer import actor_of, organizer_view, page, warn

LONGEST_TEXT = 300


@organizer_view
def check_in_desk(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    """Show the check-in desk. A post with `look` searches; any other checks a team in, or undoes that."""
    query, status, offer = request.POST.get("q", "").strip()[:LONGEST_TEXT], 200, None
    answers: list[Message] = []
    if request.method == "POST" and "look" not in request.POST:
        try:
            (answers, offer), query = _act(request, snapshot, query), ""
        except Refusal as refusal:
            answers, status = [refusal.message], status_of(refusal)
        snapshot = snapshot_of(snapshot.event.slug)
    try:
        found, waiting = _found(snapshot, query)
    except NotFound:
        found, waiting, query = set(), [], ""
    arrived, out, absent = checked_in(snapshot.event), left_out(snapshot.event), absentees(snapshot)
    teams = sorted(map(snapshot.team, found), key=lambda team: (team.number in arrived, not team.active, team.number))
    response = page(
        request,
        snapshot,
        "signup/check_in/desk.html",
        query=query,
        answers=answers,
        offer=offer,
        waiting=[(one.pk, entry_in(one, snapshot)) for one in waiting[:PAGE_SIZE]],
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


def _found(snapshot: Snapshot, query: str) -> tuple[set[int], list[SignUp]]:
    """Return the teams that match, and the sign-ups on the waiting list that do."""
    waiting = waiting_matches(snapshot.event, query)
    if not waiting and (scanned := scanned_team(snapshot.event, query)):
        return {scanned}, []
    found = find_teams(snapshot, query) if query else set(snapshot.teams)
    # A team's number means that team, whatever digits the names of others have.
    return found, [] if query.isdecimal() and found else waiting


def _act(request: HttpRequest, snapshot: Snapshot, query: str) -> tuple[list[Message], str | None]:
    """Return what was done and any warnings, and the page that offers the team a seat if one is free."""
    event, actor = snapshot.event, actor_of(request)
    if number := number_in(request.POST, "undo"):
        return [check_in.undo_check_in(event, actor, number)], None
    if sign_up := number_in(request.POST, "admit"):
        arrival = check_in.admit_and_check_in(event, actor, sign_up)
    elif number := number_in(request.POST, "arrive") or _only_match(snapshot, query):
        arrival = check_in.check_in(event, actor, number)
    else:
        return [], None
    return [arrival.done, *arrival.warnings], offer_of_seat(event, arrival.team)


def _only_match(snapshot: Snapshot, query: str) -> int | None:
    if not query:
        return None
    found, waiting = _found(snapshot, query)
    if len(waiting) == 1 and not found:
        text = _(
            "%(names)s: number %(place)s on the waiting list, with no place yet. To give them one, admit them below."
        )
        raise InvalidState(text, names=entry_in(waiting[0], snapshot).label, place=place_in_line(waiting[0]))
    if not (found or waiting):
        raise BadInput(
            _("No team matches “%(given)s”.", pgettext("singles", "No player matches “%(given)s”.")),
            given=excerpt(query),
        )
    if len(found) + len(waiting) > 1:
        raise BadInput(
            _(
                "%(teams)s teams match. Type more, or choose one with the down arrow.",
                pgettext("singles", "%(teams)s players match. Type more, or choose one with the down arrow."),
            ),
            teams=len(found) + len(waiting),
        )
    return found.pop()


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
    numbers, warnings = check_in.bring_back_absentees(snapshot.event, actor_of(request))
    messages.success(
        request,
        gettext("Teams back in play: %(teams)s.", pgettext("singles", "Players back in play: %(teams)s."))
        % {"teams": len(numbers)},
    )
    warn(request, warnings)
    return redirect("organizer:check-in", snapshot.event.slug)
