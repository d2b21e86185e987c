"""Creating an event, copying one, and its settings."""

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
from django.views.decorators.cache import never_cache

from scoring.fields import write_fields
from scoring.formats import FORMATS
from scoring.games import GAMES, Game, Preset, find_preset
from scoring.games.game import Question
from scoring.limits import MAX_NAME_LENGTH, MAX_ROUNDS
from scoring.messages import pgettext
from scoring.pairing.styles import Style
from tournament.backups.services.deleting import deletable_event, delete_event
from tournament.core.words import gettext, translate
from tournament.core.words import gettext_lazy as _
from tournament.events.services import events
from tournament.models import Event, User
from tournament.previews.queries.rule_changes import rules_in_force
from tournament.state.snapshot import Snapshot
from tournament.teams.services import copying
from tournament.web.forms import EditForm, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page

# An event of the same title and date within this time is the form sent again, by a double click or after Back.
JUST_NOW = timedelta(minutes=30)

_DETAILS = [field.name for field in fields(events.Details)]


class DetailsForm(EditForm):
    name = forms.CharField(label=_("Title"), max_length=MAX_NAME_LENGTH)
    date = forms.DateField(label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    venue = forms.CharField(label=_("Venue"), required=False, max_length=MAX_NAME_LENGTH)
    host = forms.CharField(label=_("Organizing body"), required=False, max_length=MAX_NAME_LENGTH)


class CopyForm(DetailsForm):
    teams = forms.BooleanField(
        label=_("Enter the same teams too", pgettext("singles", "Enter the same players too")),
        help_text=_("With their players and phone numbers, but with no lot, group or result."),
        required=False,
    )


class DeleteForm(forms.Form):
    name = forms.CharField(
        label=_("To confirm, type the event's name"), widget=forms.TextInput({"autocomplete": "off"})
    )
    erase_phones = forms.BooleanField(
        label=_("Erase its phone numbers from the backups too"),
        help_text=_("For good. The first organizer can also do this later, on the Backups page."),
        required=False,
    )


class EventForm(DetailsForm):
    """An event's details, its length, and whatever its regulation leaves open."""

    rounds = forms.IntegerField(
        label=_("Number of rounds"),
        min_value=1,
        max_value=MAX_ROUNDS,
        help_text=_("For a Swiss. A round robin or a knock-out takes as many as it needs."),
    )

    def __init__(self, data: QueryDict | None, preset: Preset, rules: Mapping[str, Any], **initial: object) -> None:
        super().__init__(data, initial={"rounds": rules["rounds"], **initial})
        self.questions = [one for one in preset.questions if not one.answers or rules[one.key] in dict(one.answers)]
        for question in self.questions:
            field = self.fields[question.key] = _field_for(question, rules[question.key])
            field.label = translate(question.label)
            field.help_text = translate(question.explanation) if question.explanation else ""

    def offer_formats(self, game: Game[Any]) -> None:
        if len(game.formats) > 1:
            choices = [(one.key, translate(one.label)) for one in game.formats]
            # Notices name a fresh draw as a format. Here it is a way to pair a Swiss.
            choices.insert(1, (Style.DRAW.value, translate(Style.DRAW.label)))
            explanation = _("Divisions such as men's and women's, groups and a final eight are set up afterwards.")
            self.fields["rounds"].help_text = _("A round robin or a knock-out takes as many as it needs.")
            self.fields["format"] = forms.ChoiceField(
                label=_("Format"), help_text=explanation, choices=choices, required=False, widget=forms.RadioSelect
            )
        else:
            self.fields["rounds"].help_text = ""

    def rules_in(self, given: Mapping[str, Any]) -> dict[str, Any]:
        keys = ["rounds", "format", *(question.key for question in self.questions)]
        rules = {key: given[key] for key in keys if given.get(key, "") != ""}
        if rules.get("format") == Style.DRAW:
            by_points = next(key for key, one in FORMATS.items() if Style.DRAW in one.styles and not one.eliminates)
            rules |= {"format": by_points, "pairing": Style.DRAW.value}
        return rules


def _field_for(question: Question, answer: object) -> forms.Field:
    if not question.answers:
        return forms.CharField(initial=answer, required=False, max_length=MAX_NAME_LENGTH, empty_value=None)
    return forms.TypedChoiceField(
        choices=[(json.dumps(value), translate(label)) for value, label in question.answers],
        initial=json.dumps(answer),
        coerce=json.loads,
        widget=forms.RadioSelect if len(question.answers) == 2 else forms.Select,
    )


@login_required
def new_event(request: HttpRequest) -> HttpResponse:
    user, default = cast(User, request.user), next(iter(GAMES.values())).presets[0]
    game, preset = find_preset(request.POST.get("preset") or request.GET.get("preset", default.key))
    shown_game, shown = find_preset(request.POST.get("shown_preset", preset.key))
    usual, shown_rules = write_fields(game.read_rules(preset.rules)), write_fields(shown_game.read_rules(shown.rules))
    # Another preset has other questions, which are shown before anything is created.
    choosing = shown is not preset or "HX-Request" in request.headers
    initial = {"format": usual["format"], **(_typed(request.POST, shown_rules) if choosing else {})}
    form = EventForm(None if choosing else posted(request), preset, usual, **initial)
    form.offer_formats(game)
    form.fields["name"].widget.attrs["autofocus"] = request.method == "GET"
    if form.is_valid():
        details, rules = events.Details(**_details_in(form.cleaned_data)), form.rules_in(form.cleaned_data)
        with refusals_on(form):
            made = _just_made(request, details) or events.create_event(
                user, events.new_slug(), details, preset.key, rules
            )
            onward = "organizer:rule-questions" if "questions" in request.POST else "organizer:console"
            return redirect(onward, made.slug)
    context = {"form": form, "games": GAMES.values(), "game": game, "preset": preset, "details": _DETAILS}
    return render(request, "events/new_event.html", context, status=400 if form.errors else 200)


@organizer_view
def copy(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    source, user = snapshot.event, cast(User, request.user)
    form = CopyForm(posted(request), initial=asdict(replace(events.Details.of(source), date=None)))
    if form.is_valid():
        details, teams = events.Details(**_details_in(form.cleaned_data)), form.cleaned_data["teams"]
        with refusals_on(form):
            made = _just_made(request, details, but_for=source)
            if not made:
                made = copying.copy_event(source, user, events.new_slug(), details, with_teams=teams)
                messages.success(request, gettext("This is the new event. The original is unchanged."))
            return redirect("organizer:console", made.slug)
    explanation = gettext(
        "The new event gets this one's rules, listed units, quotas and wording. "
        "Results, later stages, referees, co-organizers and private links stay behind."
    )
    return page(
        request, snapshot, "organizer/form.html", title=gettext("Copy this event"), explanation=explanation, form=form
    )


@organizer_view
def settings(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event, preset = snapshot.event, find_preset(snapshot.event.preset)[1]
    if snapshot.rounds:
        # Only a page opened before play began still sends answers. They are read, to be refused and not lost unseen.
        preset = replace(preset, questions=[one for one in preset.questions if one.key in request.POST])
    form = EventForm(posted(request), preset, rules_in_force(snapshot), **asdict(events.Details.of(event)))
    if snapshot.stage.seeded and snapshot.stage.format.scheduled:
        del form.fields["rounds"]
    elif snapshot.stage.seeded:
        form.fields["rounds"].help_text = gettext("Those of stage %(stage)s alone.") % {"stage": snapshot.stage.number}
    if form.is_valid():
        details, rules = _details_in(form.edits()), form.rules_in(form.edits())
        if snapshot.rounds and (late := [key for key in rules if key != "rounds"]):
            form.add_error(
                late[0], gettext("Play has begun. Change this under “All the rules”, which shows the effect first.")
            )
        else:
            with refusals_on(form):
                events.edit_event(event, actor_of(request), details, rules)
                messages.success(request, gettext("Saved."))
                return redirect("organizer:settings", event.slug)
    return page(request, snapshot, "events/settings.html", form=form, preset=preset)


@login_required
@never_cache
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    """It reads no snapshot, so that even an event whose stored data cannot be read can be deleted."""
    event, form = deletable_event(cast(User, request.user), slug), DeleteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            delete_event(event, actor_of(request), **form.cleaned_data)
            messages.success(
                request, gettext("“%(name)s” is deleted. A backup made just before still holds it.") % vars(event)
            )
            return redirect("home")
    context = {"form": form, "name": event.name, "slug": slug, "rounds": event.rounds.count()}
    return render(request, "events/delete.html", context, status=400 if form.errors else 200)


def _details_in(given: Mapping[str, Any]) -> dict[str, Any]:
    return {key: given[key] for key in _DETAILS if key in given}


def _typed(data: QueryDict, shown: Mapping[str, Any]) -> dict[str, Any]:
    """What outlives the choice of another preset: the details, and whatever departs from the preset that was shown."""
    own = {key: data[key] for key in ("rounds", "format") if data.get(key) and data[key] != str(shown[key])}
    return _details_in(data) | own


def _just_made(request: HttpRequest, details: events.Details, but_for: Event | None = None) -> Event | None:
    recent = cast(User, request.user).events.filter(created_at__gt=timezone.now() - JUST_NOW)
    made = next((one for one in recent.filter(name=details.name, date=details.date) if one != but_for), None)
    if made:
        messages.warning(request, gettext("This event had already been created. Here it is."))
    return made
