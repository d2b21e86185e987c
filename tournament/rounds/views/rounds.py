"""Pairing a round, looking over its draft, and publishing it."""

from collections.abc import Iterable
from contextlib import nullcontext

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.messages import BadInput, gettext_noop, pgettext
from tournament.core.words import gettext as _
from tournament.pairing.queries.drafts import changed_by_hand, group_mates, why_stale
from tournament.pairing.queries.free_seats import free_seats
from tournament.pairing.queries.styles import needs_seed
from tournament.pairing.views.draw import seed_in
from tournament.rounds.services import rounds, seating
from tournament.rounds.views.seating_form import SeatingForm
from tournament.signup.services.check_in import leave_out_if_absent
from tournament.standings.queries.stage_ranking import ranking_for_pairing
from tournament.standings.views.rows import round_context
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in, numbers_in, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page, warn


@organizer_view
def latest(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    if newest := snapshot.draft or snapshot.current:
        return redirect("organizer:round", snapshot.event.slug, newest.number)
    return page(request, snapshot, "organizer/not_yet.html", title=_("Pairings"))


@organizer_view
def one_round(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    played = snapshot.round(number, drafts=True)
    if played.published:
        seats = free_seats(snapshot, played)
        return page(
            request, snapshot, "rounds/round.html", free_seats=seats, **round_context(request, snapshot, played)
        )
    rematches = [
        table.number for table in played.tables if any(r.warns for r in played.reasons.get(table.teams[0], ()))
    ]
    departures = [table.number for table in played.tables if table.teams[0] in played.reasons]
    by_rank = snapshot.rounds_of(snapshot.stage) and not snapshot.stage.format.scheduled
    paired_on = ranking_for_pairing(snapshot).groups.values() if by_rank else ()
    return page(
        request,
        snapshot,
        "rounds/draft.html",
        stale=why_stale(snapshot, played),
        rematches=rematches,
        group_mates=group_mates(snapshot, played),
        waiting=_by_round(played.outstanding),
        departures=departures,
        by_hand=changed_by_hand(played),
        needs_seed=needs_seed(snapshot),
        **round_context(request, snapshot, played, {row.team: row for group in paired_on for row in group}),
    )


@require_POST
@organizer_view
def pair(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    expected, withdraw = number_in(request.POST, "round"), numbers_in(request.POST, "withdraw")
    absent, event, actor = numbers_in(request.POST, "leave_out"), snapshot.event, actor_of(request)
    # A transaction would hold the lock while the round is paired, so there is one only if it has two steps to join.
    with transaction.atomic() if absent else nullcontext():
        leave_out_if_absent(event, actor, absent)
        number = rounds.pair_round(event, actor, number=expected, withdraw=withdraw, seed=seed_in(request.POST))
    return redirect("organizer:round", snapshot.event.slug, number)


@organizer_view
def pair_ahead(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    """Pairs while tables are still out, once the organizer has read what that assumes."""
    form, following = forms.Form(posted(request)), len(snapshot.rounds) + 1
    if form.is_valid():
        with refusals_on(form):
            expected = number_in(request.POST, "round")
            number = rounds.pair_round(
                snapshot.event,
                actor_of(request),
                number=expected,
                outstanding_as_draws=True,
                seed=seed_in(request.POST),
            )
            return redirect("organizer:round", snapshot.event.slug, number)
    return page(
        request,
        snapshot,
        "rounds/pair_ahead.html",
        title=_("Pair round %(round)s") % {"round": following},
        following=following,
        needs_seed=needs_seed(snapshot),
        rests_on_results=True,
        waiting=_by_round((table.round, table.number) for played in snapshot.rounds for table in played.uncounted),
        form=form,
    )


@organizer_view
def pair_by_hand(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form, following = SeatingForm(posted(request)), len(snapshot.rounds) + 1
    form.fields["round"] = forms.IntegerField(required=False, widget=forms.HiddenInput, initial=following)
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            number = rounds.pair_round(
                snapshot.event, actor_of(request), given["reason"], by_hand=given["tables"], number=given["round"]
            )
            return redirect("organizer:round", snapshot.event.slug, number)
    return page(
        request,
        snapshot,
        "organizer/form.html",
        title=_("Pair round %(round)s by hand") % {"round": following},
        explanation=_(
            "Place every team that is playing once. You will see the draft before it is published.",
            pgettext("singles", "Place everyone who is playing once. You will see the draft before it is published."),
        ),
        rests_on_results=True,
        form=form,
    )


@organizer_view
def pair_again(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    """A draft posts here. One that was changed by hand links here, and the page asks first."""
    if request.method != "POST":
        played = snapshot.round(number, drafts=True)
        back = reverse("organizer:round", args=[snapshot.event.slug, number])
        if played.published:
            return redirect(back)
        return page(
            request,
            snapshot,
            "rounds/pair_again.html",
            title=_("Pair again"),
            round=played,
            back=back,
            destructive=True,
        )
    seen, seed = request.POST.get("seen"), seed_in(request.POST)
    rounds.pair_round(snapshot.event, actor_of(request), number=number, again=True, seen=seen, seed=seed)
    messages.success(
        request,
        _(
            "Paired again, from the teams and results as they are now.",
            pgettext("singles", "Paired again, from the players and results as they are now."),
        ),
    )
    return redirect("organizer:round", snapshot.event.slug, number)


@require_POST
@organizer_view
def swap(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    chosen = numbers_in(request.POST, "teams")
    if len(chosen) != 2:
        raise BadInput(
            gettext_noop("Tick exactly two teams to swap.", pgettext("singles", "Tick exactly two players to swap."))
        )
    first, second = chosen
    seen = request.POST.get("seen")
    warnings = seating.swap_teams(snapshot.event, actor_of(request), number, first, second, seen=seen)
    messages.success(
        request,
        _(
            "Teams %(first)s and %(second)s swapped places.",
            pgettext("singles", "Players %(first)s and %(second)s swapped places."),
        )
        % {"first": first, "second": second},
    )
    warn(request, warnings)
    return redirect("organizer:round", snapshot.event.slug, number)


@require_POST
@organizer_view
def publish(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    if numbers_in(request.POST, "teams"):
        raise BadInput(
            gettext_noop(
                "Not published: teams were ticked but not swapped. Swap them, or publish with none ticked.",
                pgettext(
                    "singles",
                    "Not published: players were ticked but not swapped. Swap them, or publish with none ticked.",
                ),
            )
        )
    rounds.publish_round(snapshot.event, actor_of(request), number, seen=request.POST.get("seen"))
    messages.success(request, _("Round %(round)s is published. Everyone can see their table now.") % {"round": number})
    return redirect("organizer:console", snapshot.event.slug)


def _by_round(tables: Iterable[tuple[int, int]]) -> list[tuple[int, list[int]]]:
    numbers: dict[int, list[int]] = {}
    for played, table in sorted(tables):
        numbers.setdefault(played, []).append(table)
    return list(numbers.items())
