"""Referees' cards, and the switch that lets teams report their own tables."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST

from scoring.limits import MAX_NAME_LENGTH
from tournament.core.network import link_for_others
from tournament.results.services import referees
from tournament.state.access import teams_report
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page, warn


class RefereeForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Referee's name"), max_length=MAX_NAME_LENGTH)
    first = forms.IntegerField(label=gettext_lazy("First table"), required=False)
    last = forms.IntegerField(label=gettext_lazy("Last table"), required=False)

    def tables(self) -> list[int] | None:
        return [self.cleaned_data[end] for end in ("first", "last") if self.cleaned_data[end] is not None] or None


@organizer_view
def overview(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event, form = snapshot.event, RefereeForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            card = referees.add_referee(event, actor_of(request), form.cleaned_data["name"], form.tables())
            made = gettext("The card of %(name)s is ready. Print it, or show its code to be scanned.")
            messages.success(request, made % {"name": card.name})
            warn(request, referees.range_warnings(snapshot, card))
            return redirect("organizer:referees", event.slug)
    cards = [
        (card, link_for_others(request, reverse("referee:home", args=[card.token])))
        for card in event.referees.filter(revoked_at=None).order_by("id")
    ]
    return page(request, snapshot, "results/referees.html", form=form, cards=cards, teams_report=teams_report(event))


@require_POST
@organizer_view
def revoke(request: HttpRequest, snapshot: Snapshot, referee_id: int) -> HttpResponse:
    card = referees.revoke_referee(snapshot.event, actor_of(request), referee_id)
    messages.success(request, gettext("The card of %(name)s no longer works.") % {"name": card.name})
    return redirect("organizer:referees", snapshot.event.slug)


@require_POST
@organizer_view
def switch_self_reporting(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    referees.set_self_reporting(snapshot.event, actor_of(request), enabled=request.POST.get("enabled") == "true")
    return redirect("organizer:referees", snapshot.event.slug)


@require_POST
@organizer_view
def replace_team_card(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    team = number_in(request.POST, "team") or 0
    referees.replace_team_card(snapshot.event, actor_of(request), team)
    return redirect(f"{reverse('printing:team-cards', args=[snapshot.event.slug])}?team={team}")
