"""Creating an event, and its settings."""

import json
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from datetime import timedelta
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.games import GAMES, Preset, find_preset
from scoring.limits import MAX_NAME_LENGTH, MAX_ROUNDS
from tournament.models import User
from tournament.queries.snapshot import Snapshot
from tournament.services import events
from tournament.web.forms import EditForm, posted, reason_field, refusals_on
from tournament.web.organizer.base import actor_of, organizer_view, page
from tournament.words import say

# An event of the same title and date within this time is the form sent again, by a double click or after Back.
JUST_NOW = timedelta(minutes=30)


class EventForm(EditForm):
    """An event's details, its length, and whatever its regulation leaves open."""

    name = forms.CharField(label=_("Title"), max_length=MAX_NAME_LENGTH)
    date = forms.DateField(label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    venue = forms.CharField(label=_("Venue"), required=False, max_length=MAX_NAME_LENGTH)
    host = forms.CharField(label=_("Organizing body"), required=False, max_length=MAX_NAME_LENGTH)
    rounds = forms.IntegerField(label=_("Number of rounds"), min_value=1, max_value=MAX_ROUNDS)

    def __init__(self, data: QueryDict | None, preset: Preset, rules: Mapping[str, Any], **initial: object) -> None:
        super().__init__(data, initial={"rounds": rules["rounds"], **initial})
        self.questions = [question for question in preset.questions if rules[question.key] in dict(question.answers)]
        for question in self.questions:
            self.fields[question.key] = forms.TypedChoiceField(
                label=say(question.label),
                help_text=say(question.explanation),
                choices=[(json.dumps(value), say(label)) for value, label in question.answers],
                initial=json.dumps(rules[question.key]),
                coerce=json.loads,
                widget=forms.RadioSelect,
            )

    def split(self, given: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        """The details and the rules among some of its values."""
        rules = ["rounds", *(question.key for question in self.questions)]
        details = [field.name for field in fields(events.Details)]
        return {key: given[key] for key in details if key in given}, {key: given[key] for key in rules if key in given}


@login_required
def new_event(request: HttpRequest) -> HttpResponse:
    user, default = cast(User, request.user), next(iter(GAMES.values())).presets[0]
    game, preset = find_preset(request.GET.get("preset", default.key))
    form = EventForm(posted(request), preset, preset.rules)
    if form.is_valid():
        details, rules = form.split(form.cleaned_data)
        made = user.events.filter(
            name=details["name"], date=details["date"], created_at__gt=timezone.now() - JUST_NOW
        ).first()
        with refusals_on(form):
            if made:
                messages.warning(request, gettext("This event had already been created. Here it is."))
            else:
                made = events.create_event(user, events.new_slug(), events.Details(**details), preset.key, rules)
            return redirect("organizer:console", made.slug)
    context = {"form": form, "game": game, "preset": preset}
    return render(request, "organizer/new_event.html", context, status=400 if form.errors else 200)


@organizer_view
def settings(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event = snapshot.event
    form = EventForm(posted(request), find_preset(event.preset)[1], event.rules, **asdict(events.Details.of(event)))
    if snapshot.rounds:
        form.fields["reason"] = reason_field(help_text=_("Needed if you change a rule, now that play has begun."))
    if form.is_valid():
        with refusals_on(form):
            (details, rules), reason = form.split(form.edits()), form.cleaned_data.get("reason", "")
            events.edit_event(event, actor_of(request), replace(events.Details.of(event), **details), rules, reason)
            messages.success(request, gettext("Saved."))
            return redirect("organizer:settings", event.slug)
    return page(request, snapshot, "settings", form=form)


@organizer_view
def delete(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form = forms.Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            events.delete_event(snapshot.event, actor_of(request))
            messages.success(request, gettext("The event was deleted."))
            return redirect("home")
    explanation = gettext("This deletes the event with its %(teams)s teams and its log, for good.")
    return page(
        request,
        snapshot,
        "form",
        title=gettext("Delete this event"),
        explanation=explanation % {"teams": len(snapshot.teams)},
        form=form,
        destructive=True,
    )
