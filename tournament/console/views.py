"""The console: where the event stands, and the one thing to do next."""

from dataclasses import dataclass, replace
from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.limits import MAX_ROUNDS
from scoring.messages import Message, pgettext
from tournament.core.network import link_for_others
from tournament.core.words import gettext as _
from tournament.core.words import translate
from tournament.events.services import events, rules
from tournament.hall.views.connect import connection_context
from tournament.matches.queries import awaited_line_ups
from tournament.meets.queries.meets import clashes_of
from tournament.meets.services.divisions import can_divide
from tournament.meets.views.organizer import divisions_beside
from tournament.meets.views.stations import season_context
from tournament.pairing.queries.bracket_seats import wrong_teams
from tournament.pairing.queries.drafts import changed_by_hand, why_stale
from tournament.pairing.queries.due import absentees, teams_to_pair_by_group
from tournament.pairing.queries.free_seats import free_seats, latecomers
from tournament.pairing.queries.progress import Step, next_step, progress_fingerprint, round_in_play
from tournament.pairing.queries.styles import needs_seed
from tournament.pairing.views.groups import ungrouped
from tournament.plans.queries import groups_still_to_deal, outlook_of
from tournament.signup.queries.check_in import left_out
from tournament.standings.queries.last_prize import close_call
from tournament.standings.queries.qualifying import wrong_qualifiers
from tournament.standings.queries.standings import Standings, standings_of
from tournament.standings.queries.winners import prize_lists
from tournament.standings.views.tables import sections_of
from tournament.state.round_names import round_name
from tournament.state.snapshot import Snapshot
from tournament.teams.views.partners import waiting_context
from tournament.web.forms import ReasonForm, number_in, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page

MOST_LEADERS_SHOWN = 16


@dataclass(frozen=True)
class Milestone:
    label: str
    done: bool


@organizer_view
def console(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    milestones, standings = _milestones(snapshot), standings_of(snapshot)
    unpartnered = {} if snapshot.rounds or snapshot.draft else waiting_context(snapshot)
    step = "partners" if unpartnered.get("waiting") else _step(snapshot)
    outlook = outlook_of(snapshot, snapshot.plan)
    return page(
        request,
        snapshot,
        "console/console.html",
        step_template=f"console/steps/{step}.html",
        step_warns=step in (Step.PAIR, Step.FINISH),  # Of entries from phones that do not count yet.
        milestones=milestones,
        milestone_now=next((milestone for milestone in milestones if not milestone.done), None),
        round=round_in_play(snapshot),
        next_round=len(snapshot.rounds) + 1,
        progress=progress_fingerprint(snapshot),
        needs_seed=needs_seed(snapshot),
        stale=snapshot.draft and why_stale(snapshot, snapshot.draft),
        by_hand=snapshot.draft and changed_by_hand(snapshot.draft),
        absentees=[snapshot.teams[team] for team in absentees(snapshot)],
        left_out=partial(left_out, snapshot.event),
        **_seats_to_fill(snapshot),
        standings=standings,
        close_call=partial(close_call, snapshot, standings),  # Only the last step calls it.
        lists=[(one, sections_of(snapshot, one, one.rows)) for one in _leaders(snapshot, standings)],
        outlook=outlook,
        next_planned=next(iter(outlook.stages[snapshot.stage.number :]), None),
        stage_planned=bool(snapshot.plan.after(snapshot.stage.number)),
        groups_to_deal=groups_still_to_deal(snapshot, snapshot.plan),
        can_divide=can_divide(snapshot),
        divisions=divisions_beside(request, snapshot.event),
        clashes=clashes_of(snapshot.event),
        awaited_line_ups=awaited_line_ups(snapshot),
        **season_context(request, snapshot),
        wrong_teams=wrong_teams(snapshot),
        wrong_qualifiers=_wrong_qualifiers(snapshot),
        groups=snapshot.stages[0].group_names,
        ungrouped=ungrouped(snapshot),
        stage_begun=bool(snapshot.rounds_of(snapshot.stage)),
        too_long=snapshot.planned_rounds > MAX_ROUNDS,
        most_rounds=MAX_ROUNDS,
        public_address=link_for_others(request, reverse("public:round", args=[snapshot.event.slug])),
        **unpartnered,
        **connection_context(request, snapshot),
    )


@require_POST
@organizer_view
def add_round(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    number = number_in(request.POST, "round") or 0
    rules.add_round(snapshot.event, actor_of(request), number)
    messages.success(request, _("The event now has %(rounds)s rounds.") % {"rounds": number})
    return redirect("organizer:console", snapshot.event.slug)


@organizer_view
def finish(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    """After the last round the console posts here. Before it, the console links here, and the page asks first."""
    form = ReasonForm(posted(request))
    form.fields["reason"].required = False
    form.fields["seen"] = forms.CharField(
        required=False, widget=forms.HiddenInput, initial=progress_fingerprint(snapshot)
    )
    if form.is_valid():
        reason, seen = form.cleaned_data["reason"], form.cleaned_data["seen"] or None
        events.finish_event(snapshot.event, actor_of(request), reason, seen=seen)
        return redirect("organizer:console", snapshot.event.slug)
    explanation = _(
        "Only %(played)s of the %(planned)s rounds have been played. The standings become final as they are now."
    )
    explanation %= {"played": len(snapshot.rounds), "planned": snapshot.planned_rounds}
    return page(
        request,
        snapshot,
        "organizer/form.html",
        title=_("Finish the event early"),
        explanation=explanation,
        form=form,
        rests_on_results=True,
    )


@organizer_view
def reopen(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form = ReasonForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            events.reopen_event(snapshot.event, actor_of(request), form.cleaned_data["reason"])
            return redirect("organizer:console", snapshot.event.slug)
    explanation = _("The standings become provisional again, and results can be corrected until you finish once more.")
    return page(
        request, snapshot, "organizer/form.html", title=_("Reopen the event"), explanation=explanation, form=form
    )


def _leaders(snapshot: Snapshot, standings: Standings) -> list[Standings]:
    """List the prize winners once the event is finished, and until then the first few."""
    if snapshot.finished and (winners := prize_lists(snapshot)):
        return winners
    count = min(standings.prizes or 3, MOST_LEADERS_SHOWN)
    return [replace(standings, rows=standings.rows[:count])] if _has_standings(snapshot) else []


def _has_standings(snapshot: Snapshot) -> bool:
    return any(played.complete for played in snapshot.rounds_of(snapshot.stage))


def _wrong_qualifiers(snapshot: Snapshot) -> Message | None:
    """Once a round of the stage has been played out, the chief referee has let it stand."""
    if not snapshot.stage.seeded or snapshot.finished or _has_standings(snapshot):
        return None
    return wrong_qualifiers(snapshot, snapshot.stages[-2])


def _seats_to_fill(snapshot: Snapshot) -> dict[str, object]:
    """Latecomers and free seats, while there is still time to bring them together."""
    current = snapshot.current
    if not current or current.complete:
        return {}
    seats = free_seats(snapshot, current)
    if snapshot.stage_of(current).format.scheduled and not seats:
        return {}  # With no seat now, a latecomer may have none in the next round either.
    return {
        "unseated": latecomers(snapshot, current),
        "free_seats": seats,
        "short_tables": sorted({seat.table for seat in seats if seat.table}),
    }


def _step(snapshot: Snapshot) -> str:
    """The name of the next step's template. Groups that would keep a round from being paired come first."""
    step = next_step(snapshot)
    if step is not Step.PAIR or snapshot.stage.number > 1:
        return step
    if groups_still_to_deal(snapshot, snapshot.plan):
        return "groups"
    due = teams_to_pair_by_group(snapshot)
    return "groups" if ("" in due and len(due) > 1) or snapshot.planned_rounds > MAX_ROUNDS else step


def _milestones(snapshot: Snapshot) -> list[Milestone]:
    """A stage that is over is one milestone, so that the row stays short."""
    over = snapshot.finished or snapshot.planned_rounds > MAX_ROUNDS
    last = len(snapshot.rounds) if over else snapshot.planned_rounds
    first = len(snapshot.rounds) - len(snapshot.rounds_of(snapshot.stage)) + 1
    return [
        Milestone(_("Teams", pgettext("singles", "Players")), len(snapshot.teams) >= snapshot.game.sides),
        Milestone(_("The draw"), snapshot.event.drawn_at is not None),
        *(Milestone(_("Stage %(stage)s") % {"stage": stage.number}, True) for stage in snapshot.stages[:-1]),
        *(
            Milestone(translate(round_name(snapshot, number)), number <= snapshot.complete_rounds)
            for number in range(first, last + 1)
        ),
        *(
            Milestone(_("Stage %(stage)s") % {"stage": number}, False)
            for number in sorted(snapshot.plan.stages)
            if number > snapshot.stage.number and not snapshot.finished
        ),
        Milestone(_("Final standings"), snapshot.finished),
    ]
