"""Making an event a team event, before anybody is entered."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.rules.two_sided import MAX_BOARDS, MAX_RESERVES
from tournament.events.services.rules import change_rules
from tournament.state.snapshot import Snapshot
from tournament.teams.rosters.team_event import USUAL_BOARDS
from tournament.web.forms import posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page


class TeamEventForm(forms.Form):
    boards = forms.IntegerField(label=_("Tables in a match"), min_value=1, max_value=MAX_BOARDS, initial=USUAL_BOARDS)
    reserves = forms.IntegerField(label=_("Most reserves"), min_value=0, max_value=MAX_RESERVES, initial=2)


@organizer_view
def set_up(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    if snapshot.game.sides != 2 or snapshot.team_size == 1:
        raise Http404
    now = {"boards": snapshot.rules.tables_per_match, "reserves": snapshot.rules.most_reserves}
    form = TeamEventForm(posted(request), initial=now if snapshot.is_team_event else {})
    if form.is_valid():
        with refusals_on(form):
            change_rules(snapshot.event, actor_of(request), form.cleaned_data)
            return redirect("organizer:console", snapshot.event.slug)
    explanation = gettext("Two teams meet at several tables at once, and the tables add up to one match.")
    title, button = gettext("Team event"), gettext("Save")
    return page(
        request, snapshot, "organizer/form.html", title=title, explanation=explanation, form=form, button=button
    )
