"""The pages that carry a season on: its next station, and its final."""

from typing import Any, cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.events.services.events import Details
from tournament.events.views.events import CopyForm, DetailsForm
from tournament.meets.queries.meets import check_manages_meet, events_of, manages_meet, meet_of
from tournament.meets.queries.totals import totals_of
from tournament.meets.services import stations
from tournament.models import User
from tournament.state.access import hall_mates
from tournament.state.halls import short_name
from tournament.state.snapshot import Snapshot
from tournament.web.forms import posted, refusals_on
from tournament.web.organizer import organizer_view, page, warn


class FinalForm(DetailsForm):
    stations = forms.MultipleChoiceField(label=_("Finished stations"), widget=forms.CheckboxSelectMultiple)
    top = forms.IntegerField(
        label=_("How many go on from each"),
        help_text=_("The place of whoever has qualified at an earlier station passes to the next."),
        min_value=1,
    )
    counts = forms.BooleanField(label=_("The final earns season points too"), required=False)


def season_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """Build the context of `meets/season.html`. A day's divisions are no season."""
    event = snapshot.event
    if not event.meet_id or not snapshot.finished or hall_mates(event):
        return {}
    meet = meet_of(event)
    if not manages_meet(cast(User, request.user), meet):
        return {}
    return {"season": meet, "names_to_check": totals_of(meet).doubts}


def _details(given: dict[str, Any]) -> Details:
    return Details(given["name"], given["date"], given["venue"], given["host"])


@organizer_view
def add_station(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event, meet, user = snapshot.event, meet_of(snapshot.event), cast(User, request.user)
    check_manages_meet(user, meet)
    name = gettext("%(season)s, station %(number)s") % {"season": meet.name, "number": len(events_of(meet)) + 1}
    form = CopyForm(posted(request), initial={"name": name, "venue": event.venue, "host": event.host})
    if form.is_valid():
        with refusals_on(form):
            made = stations.add_station(event, user, _details(form.cleaned_data), with_teams=form.cleaned_data["teams"])
            return redirect("organizer:console", made.slug)
    explanation = gettext("It gets this event's rules and organizers, and counts towards the season once finished.")
    title = gettext("Add the next station")
    return page(request, snapshot, "organizer/form.html", title=title, explanation=explanation, form=form)


@organizer_view
def add_final(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event, meet, user = snapshot.event, meet_of(snapshot.event), cast(User, request.user)
    check_manages_meet(user, meet)
    finished = {one.slug: short_name(meet, one) for one in events_of(meet) if one.finished_at}
    name = gettext("%(season)s, the final") % {"season": meet.name}
    initial = {"name": name, "venue": event.venue, "host": event.host, "stations": list(finished)}
    form = FinalForm(posted(request), initial=initial)
    cast(forms.ChoiceField, form.fields["stations"]).choices = list(finished.items())
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            final, entered = stations.add_final(
                event, user, _details(given), given["stations"], given["top"], counts=given["counts"]
            )
            warn(request, (warning for teams in entered for _number, warning in teams.warnings))
            return redirect("organizer:teams", final.slug)
    explanation = gettext("It gets this event's rules and organizers, and the best of each station as its entries.")
    title = gettext("Set up the final")
    return page(request, snapshot, "organizer/form.html", title=title, explanation=explanation, form=form)
