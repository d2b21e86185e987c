"""Mending a round that went wrong: reseating it, seating a latecomer, or taking it back."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.messages import Message, gettext_noop, pgettext
from tournament.core.words import gettext as _
from tournament.core.words import join_sentences, translate
from tournament.pairing.queries.free_seats import free_seats, latecomers
from tournament.rounds.services import rounds, seating
from tournament.rounds.views.seating_form import FreeSeatForm, SeatingForm, SwapForm
from tournament.standings.views.rows import round_context
from tournament.state.cache import snapshot_of
from tournament.state.records import RoundInfo
from tournament.state.snapshot import Snapshot
from tournament.web.forms import ReasonForm, number_in, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page, warn

MOST_TABLES_NAMED = 6


@organizer_view
def reseat(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    played, swapping, seen = snapshot.round(number, drafts=True), "swap" in request.POST, request.POST.get("seen")
    form, swap = SeatingForm(None if swapping else posted(request)), SwapForm(posted(request) if swapping else None)
    form.fields["reason"].required = swap.fields["reason"].required = played.published
    if swap.is_valid():
        with refusals_on(swap):
            warnings = seating.swap_teams(snapshot.event, actor_of(request), number, **swap.cleaned_data, seen=seen)
            return _reseated(request, snapshot, played, warnings)
    if form.is_valid():
        with refusals_on(form):
            tables, reason = form.cleaned_data["tables"], form.cleaned_data["reason"]
            warnings = seating.reseat_tables(snapshot.event, actor_of(request), number, tables, reason, seen=seen)
            return _reseated(request, snapshot, played, warnings)
    return page(
        request, snapshot, "rounds/reseat.html", form=form, swap=swap, **round_context(request, snapshot, played)
    )


@organizer_view
def latecomer(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    played = snapshot.round(number)
    seats = free_seats(snapshot, played)
    form = FreeSeatForm(posted(request), snapshot, seats)
    if form.is_valid():
        with refusals_on(form):
            seen = request.POST.get("seen")
            warnings = seating.fill_seat(snapshot.event, actor_of(request), number, **form.cleaned_data, seen=seen)
            return _reseated(request, snapshot, played, warnings)
    unseated = latecomers(snapshot, played)
    return page(request, snapshot, "rounds/latecomer.html", form=form, round=played, seats=seats, unseated=unseated)


@organizer_view
def take_back(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    played, form = snapshot.round(number, drafts=True), ReasonForm(posted(request))
    form.fields["reason"].required = played.published
    results = sum(table.verdict is not None for table in played.tables)
    if form.is_valid():
        with refusals_on(form):
            reason, seen = form.cleaned_data["reason"], request.POST.get("seen")
            rounds.take_back_round(snapshot.event, actor_of(request), number, reason, discard_results=True, seen=seen)
            messages.success(request, _("Round %(round)s was taken back.") % {"round": number})
            return redirect("organizer:console", snapshot.event.slug)
    return page(
        request,
        snapshot,
        "rounds/take_back.html",
        title=_("Take back round %(round)s") % {"round": number},
        form=form,
        round=played,
        results=results,
        destructive=True,
        back=reverse("organizer:round", args=[snapshot.event.slug, number]),
    )


def _reseated(request: HttpRequest, snapshot: Snapshot, played: RoundInfo, warnings: Iterable[Message]) -> HttpResponse:
    before = {frozenset(table.teams) for table in played.tables}
    tables = snapshot_of(snapshot.event.slug).round(played.number, drafts=True).tables
    seats = [
        translate(
            Message(
                gettext_noop(
                    "Table %(table)s is now teams %(teams)s.",
                    pgettext("singles", "Table %(table)s is now players %(teams)s."),
                ),
                table=table.number,
                teams=table.teams,
            )
        )
        for table in tables
        if frozenset(table.teams) not in before
    ]
    saved = _("The seating is saved. The other tables keep their numbers.")
    messages.success(request, join_sentences(" ".join([saved, *seats])) if len(seats) <= MOST_TABLES_NAMED else saved)
    warn(request, warnings)
    return redirect("organizer:round", snapshot.event.slug, played.number)


@require_POST
@organizer_view
def corrected_winner(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    team, reason = number_in(request.POST, "team") or 0, _("The result of the round before was corrected.")
    warnings = seating.seat_corrected_winner(
        snapshot.event, actor_of(request), number, team, reason, seen=request.POST.get("seen")
    )
    return _reseated(request, snapshot, snapshot.round(number), warnings)
