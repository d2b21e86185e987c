"""The plan's page: the whole day as a flow, to be set up from a template or stage by stage, and rehearsed."""

import datetime
from typing import cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from scoring.day_plans import StageOutlook, end_times, templates
from scoring.fields import write_fields
from scoring.groups import MAX_GROUPS
from scoring.limits import MAX_TEAMS
from scoring.messages import gettext_noop
from tournament.core.refusals import NotFound
from tournament.models import User
from tournament.plans.queries import expected_teams, outlook_of
from tournament.plans.services import plans, rehearsals
from tournament.rounds.views.stage_form import StageForm, usual_qualifiers
from tournament.state.access import find_event
from tournament.state.rule_text import worded_settings
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page

PARTICULARS = ("cycles", "places", "best_of", "final_best_of")
"""The rules that a stage's card shows where they are set."""


class DayForm(forms.Form):
    teams = forms.IntegerField(label=_("Entries expected"), required=False, min_value=2, max_value=MAX_TEAMS)
    groups = forms.IntegerField(label=_("Groups in stage 1"), min_value=1, max_value=MAX_GROUPS)
    starts_at = forms.TimeField(
        label=_("Play starts at"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    break_minutes = forms.IntegerField(label=_("Minutes between rounds"), min_value=0, max_value=600)


@organizer_view
def plan(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    day, begun = snapshot.plan, bool(snapshot.rounds or snapshot.draft)
    form = DayForm(posted(request), initial=vars(day))
    if snapshot.event.drawn_at:
        del form.fields["teams"]
    if begun or snapshot.stage.group_names:
        del form.fields["groups"]
    if form.is_valid():
        with refusals_on(form):
            plans.change_plan(snapshot.event, actor_of(request), list, **form.cleaned_data)
            return redirect("organizer:plan", snapshot.event.slug)
    outlook, teams = outlook_of(snapshot, day), expected_teams(snapshot, day)
    ends = dict(enumerate(end_times(day, outlook.stages), start=1))
    return page(
        request,
        snapshot,
        "plans/plan.html",
        form=form,
        outlook=outlook,
        steps=[(stage, _particulars(snapshot, stage), _clock(ends.get(stage.number))) for stage in outlook.stages],
        rounds=sum(stage.rounds for stage in outlook.stages),
        broken=[number for number in sorted(day.stages) if number > len(outlook.stages)],
        following=snapshot.stage.number + len(day.after(snapshot.stage.number)) + 1,
        templates={} if begun else templates(teams, snapshot.game.sides),
        rehearsal=snapshot.event.rehearsals.filter(organizers=request.user.pk).first(),
    )


@require_POST
@organizer_view
def from_template(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    plans.apply_template(snapshot.event, actor_of(request), request.POST.get("template", ""))
    return redirect("organizer:plan", snapshot.event.slug)


@organizer_view
def planned_stage(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    """Edit a stage that is planned, or add the one after the last."""
    index, planned = number - snapshot.stage.number - 1, snapshot.plan.after(snapshot.stage.number)
    if not 0 <= index <= len(planned):
        raise NotFound(gettext_noop("There is no stage %(stage)s."), stage=number)
    before = outlook_of(snapshot, snapshot.plan).stages[: number - 1][-1]
    teams = usual_qualifiers(list(before.groups.values()), before.sides)
    form = StageForm(posted(request), snapshot, teams, planned[index] if index < len(planned) else None)
    if form.is_valid():
        with refusals_on(form):
            plans.change_plan(
                snapshot.event, actor_of(request), lambda old: [*old[:index], form.request(), *old[index + 1 :]]
            )
            return redirect("organizer:plan", snapshot.event.slug)
    return page(request, snapshot, "plans/stage.html", form=form, number=number)


@require_POST
@organizer_view
def drop_stage(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    """Naming the stage keeps a double click or an old page from dropping another."""
    if (index := (number_in(request.POST, "stage") or 0) - snapshot.stage.number - 1) >= 0:
        plans.change_plan(snapshot.event, actor_of(request), lambda old: old[:index])
    return redirect("organizer:plan", snapshot.event.slug)


@require_POST
@organizer_view
def rehearse(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return redirect("organizer:console", rehearsals.rehearse(snapshot.event, cast(User, request.user)).slug)


@require_POST
@organizer_view
def discard_rehearsal(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    real = snapshot.event.rehearsal_of
    rehearsals.discard_rehearsal(find_event(snapshot.event.slug))
    messages.success(request, gettext("The rehearsal is deleted."))
    return redirect("organizer:plan", real.slug) if real else redirect("home")


def _particulars(snapshot: Snapshot, stage: StageOutlook) -> list[tuple[str, str]]:
    rules, idle = write_fields(stage.rules), snapshot.game.idle_rules(stage.rules)
    shown = {key: rules[key] for key in PARTICULARS if key not in idle and rules.get(key) not in (None, 1)}
    return worded_settings(snapshot.game, shown)


def _clock(end: datetime.timedelta | None) -> str:
    if end is None:
        return ""
    time = f"{end.seconds // 3600}:{end.seconds // 60 % 60:02}"
    return gettext("%(time)s on day %(day)s") % {"time": time, "day": end.days + 1} if end.days else time
