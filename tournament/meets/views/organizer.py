"""The organizer's pages of a meet. They lie under any one of its events, so that nobody has to make a meet first."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from scoring.limits import MAX_NAME_LENGTH
from scoring.messages import Message, gettext_noop
from scoring.seasons import USUAL_PLACE_POINTS
from tournament.core.network import link_for_others
from tournament.events.services.events import new_slug
from tournament.meets.queries.meets import check_manages_meet, clashes, events_of, manages_meet, meet_of
from tournament.meets.queries.totals import may_be_one, totals_of
from tournament.meets.services import divisions, meets, people
from tournament.meets.services.qualifiers import enter_qualifiers
from tournament.models import Event, Meet, User
from tournament.pairing.queries.progress import Step, missing_results, next_step, round_in_play
from tournament.state.access import hall_mates, manages
from tournament.state.cache import snapshot_of
from tournament.state.halls import short_name, table_range
from tournament.state.search import matches
from tournament.state.snapshot import Snapshot
from tournament.web.forms import EditForm, posted, refusals_on
from tournament.web.listing import PAGE_SIZE, Listing, query_of
from tournament.web.organizer import actor_of, organizer_view, page, warn

_STEPS = {
    Step.ENTER_TEAMS: gettext_noop("Take the entries"),
    Step.DRAW: gettext_noop("Make the draw"),
    Step.PAIR: gettext_noop("Pair round %(round)s"),
    Step.PUBLISH: gettext_noop("Publish round %(round)s"),
    Step.ENTER_RESULTS: gettext_noop("Enter the results of round %(round)s (%(count)s still out)"),
    Step.FINISH: gettext_noop("Finish, or go on to another stage"),
    Step.DONE: gettext_noop("Final standings"),
}
_STATION = re.compile(r"(?<=\S)[\s,，·（(]*(第\s*\w{1,3}\s*站|首站|station \d+).*", re.IGNORECASE)


@dataclass(frozen=True)
class Division:
    name: str
    event: Event
    step: Message | None = None
    """None for one that the reader does not organize."""
    link: str = ""
    tables: range | None = None


class DivisionForm(forms.Form):
    own_name = forms.CharField(
        label=_("Name of this division"), help_text=_("Such as Men."), required=False, max_length=MAX_NAME_LENGTH
    )
    name = forms.CharField(
        label=_("Name of the new division"), help_text=_("Such as Women."), max_length=MAX_NAME_LENGTH
    )


class PlacePointsField(forms.CharField):
    def clean(self, value: Any) -> list[float]:
        words = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", super().clean(value)))
        return [cast(float, forms.FloatField().clean(word)) for word in words]


class MeetForm(EditForm):
    name = forms.CharField(label=_("Name of the whole"), max_length=MAX_NAME_LENGTH)
    events = forms.MultipleChoiceField(label=_("Events that belong to it"), widget=forms.CheckboxSelectMultiple)
    place_points = PlacePointsField(
        label=_("Points by place"), help_text=_("From first place down, with commas or spaces.")
    )
    best = forms.IntegerField(
        label=_("Events that count for a person"), help_text=_("Their best. Leave it empty for all."), required=False
    )


class QualifiersForm(forms.Form):
    event = forms.ChoiceField(label=_("Finished event"))
    top = forms.IntegerField(label=_("How many of its best"), min_value=1)


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)


@organizer_view
def overview(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    """Show each division's next step."""
    if not snapshot.event.meet_id:
        return redirect("organizer:add-division", snapshot.event.slug)
    meet, user = meet_of(snapshot.event), _user(request)
    return page(
        request,
        snapshot,
        "meets/overview.html",
        meet=meet,
        divisions=[_division(meet, event, user) for event in events_of(meet)],
        clashes=clashes(meet),
        manages_all=manages_meet(user, meet),
        any_finished=bool(totals_of(meet).events),
        to_check=totals_of(meet).doubts,
        public_address=link_for_others(request, reverse("meets:front", args=[meet.slug])),
    )


def divisions_beside(request: HttpRequest, event: Event) -> list[Division]:
    """Return the day's other divisions that the reader organizes."""
    others = [_division(meet_of(event), other, _user(request)) for other in hall_mates(event)]
    return [division for division in others if division.step]


def _division(meet: Meet, event: Event, user: User) -> Division:
    name = short_name(meet, event)
    if not manages(user, event):
        return Division(name, event)
    if event.finished_at:
        return Division(name, event, Message(_STEPS[Step.DONE]), reverse("organizer:console", args=[event.slug]))
    snapshot = snapshot_of(event.slug)
    step, number, still_out, route = next_step(snapshot), len(snapshot.rounds) + 1, 0, "organizer:console"
    if step is Step.ENTER_RESULTS and (played := round_in_play(snapshot)):
        number, still_out, route = played.number, len(played.still_out), "organizer:desk"
        if not still_out:
            level = reverse("organizer:match", args=[event.slug, number, played.undecided[0].ordinal])
            return Division(name, event, missing_results(snapshot), level, table_range(snapshot))
    words = Message(_STEPS[step], round=number, count=still_out)
    return Division(name, event, words, reverse(route, args=[event.slug]), table_range(snapshot))


@organizer_view
def add_division(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event, form = snapshot.event, DivisionForm(posted(request))
    if event.meet_id and event.name != meet_of(event).name:
        del form.fields["own_name"]
    if form.is_valid():
        with refusals_on(form):
            divisions.add_division(event, _user(request), **form.cleaned_data)
            return redirect("organizer:meet", event.slug)
    explanation = gettext(
        "The new division gets this event's day, rules and organizers, and table numbers of its own. It is paired and "
        "ranked by itself, and shares the poster, the big screen, the referees' cards and the records desk."
    )
    title = gettext("Add a division")
    return page(request, snapshot, "organizer/form.html", title=title, explanation=explanation, form=form)


@require_POST
@organizer_view
def divide(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    divisions.divide_by_groups(snapshot.event, _user(request))
    return redirect("organizer:meet", snapshot.event.slug)


@require_POST
@organizer_view
def number_tables(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    divisions.number_tables_apart(meet_of(snapshot.event), _user(request))
    messages.success(request, gettext("The tables are numbered. Rounds that are already published keep their numbers."))
    return redirect("organizer:meet", snapshot.event.slug)


@require_POST
@organizer_view
def export(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return redirect("organizer:job", snapshot.event.slug, meets.export_meet(snapshot.event, _user(request)).pk)


@require_POST
@organizer_view
def leave(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    meets.leave_meet(snapshot.event, actor_of(request))
    return redirect("organizer:console", snapshot.event.slug)


@organizer_view
def settings(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    """Edit the event's meet, or make a season of it and others."""
    event, user = snapshot.event, _user(request)
    meet = meet_of(event) if event.meet_id else Meet(name=_STATION.sub("", event.name), place_points=USUAL_PLACE_POINTS)
    if meet.pk:
        check_manages_meet(user, meet)
    members = events_of(meet) if meet.pk else [event]
    initial = {"name": meet.name, "best": meet.best, "place_points": ", ".join(map(str, meet.place_points))}
    form = MeetForm(posted(request), initial={**initial, "events": [one.slug for one in members]})
    free = user.events.filter(meet=None, rehearsal_of=None).order_by("date", "created_at")
    offered = dict.fromkeys([*members, *free] if meet.pk else free)
    cast(forms.ChoiceField, form.fields["events"]).choices = _choices(*offered)
    if form.is_valid():
        with refusals_on(form):
            if meet.pk:
                meets.edit_meet(meet, user, **form.edits())
            else:
                meet = meets.create_meet(user, new_slug(), **form.cleaned_data)
            messages.success(request, gettext("Saved."))
            staying = events_of(meet)
            if staying == [event]:
                return redirect("organizer:console", event.slug)
            return redirect("organizer:meet", (event if event in staying else staying[0]).slug)
    explanation = gettext("Each finished event gives points by place, which add up for each person and each unit.")
    title, button = gettext("Season and overall points"), gettext("Save")
    return page(
        request, snapshot, "organizer/form.html", title=title, explanation=explanation, form=form, button=button
    )


@organizer_view
def namesakes(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    meet, user = meet_of(snapshot.event), _user(request)
    check_manages_meet(user, meet)
    if request.method == "POST":
        if "part" in request.POST:
            people.part_person(meet, user, request.POST["part"])
        else:
            people.join_people(meet, user, request.POST.getlist("join"))
        messages.success(request, gettext("Saved."))
        return redirect(request.get_full_path())
    totals, query = totals_of(meet), query_of(request)
    lists = totals.to_check
    if query:
        asked = query.split()
        found = [one for _rank, one in totals.people if any(matches(word, [one.name], "", one.unit) for word in asked)]
        lists = [found[:PAGE_SIZE]] if found else []
    shown = Paginator(lists, PAGE_SIZE).get_page(request.GET.get("page"))
    groups = [(alike, may_be_one(alike)) for alike in shown]
    return page(request, snapshot, "meets/namesakes.html", listing=Listing(shown, query), groups=groups)


@organizer_view
def qualifiers(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event, form = snapshot.event, QualifiersForm(posted(request))
    finished = _user(request).events.filter(finished_at__isnull=False, rehearsal_of=None).exclude(pk=event.pk)
    cast(forms.ChoiceField, form.fields["event"]).choices = _choices(*finished.order_by("-finished_at"))
    if form.is_valid():
        with refusals_on(form):
            entered = enter_qualifiers(event, _user(request), form.cleaned_data["event"], form.cleaned_data["top"])
            warn(request, (warning for _number, warning in entered.warnings))
            return redirect("organizer:teams", event.slug)
    explanation = gettext(
        "The best of one of your finished events are entered here, in order of rank. "
        "Those who left or were passed over make way for the next."
    )
    title = gettext("Enter qualifiers")
    return page(request, snapshot, "organizer/form.html", title=title, explanation=explanation, form=form)


def _choices(*events: Event) -> list[tuple[str, str]]:
    return [(event.slug, f"{event.name} · {event.date}" if event.date else event.name) for event in events]
