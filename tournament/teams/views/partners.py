"""Listing those who entered alone, and drawing their partners."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from scoring.limits import MAX_NAME_LENGTH
from tournament.core.words import wording
from tournament.events.services.rules import change_rules
from tournament.pairing.views.draw import seed_in
from tournament.state.snapshot import Snapshot
from tournament.teams.queries import fingerprint_of_waiting, partner_lines, without_partners
from tournament.teams.services import partners
from tournament.teams.services.entries import Person, TeamEntry
from tournament.web.forms import numbers_in, posted, refusals_on
from tournament.web.language import language_of
from tournament.web.listing import listing
from tournament.web.organizer import actor_of, organizer_view, page, warn


class IndividualForm(forms.Form):
    name = forms.CharField(label=_("Player"), max_length=MAX_NAME_LENGTH)
    unit = forms.CharField(label=_("Unit"), required=False, max_length=MAX_NAME_LENGTH)
    phone = forms.CharField(label=_("Phone"), required=False, max_length=MAX_NAME_LENGTH, widget=forms.TelInput)

    def entry(self) -> TeamEntry:
        given = self.cleaned_data
        return TeamEntry([Person(given["name"], given["phone"])], given["unit"])


def worded_for_entries(view: Callable[[HttpRequest, Snapshot], HttpResponse]) -> Callable[..., HttpResponse]:
    """Have a view speak of players, not teams, where entries are single although play is not."""

    @wraps(view)
    def worded(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
        with wording(language_of(request), singles=lambda: snapshot.entry_size == 1):
            return view(request, snapshot)

    return worded


def partners_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """Build the context of `parts/partners.html`."""
    return {"listing": listing(request, snapshot, partner_lines(snapshot.event), lambda line: [line.team or 0])}


def waiting_context(snapshot: Snapshot) -> dict[str, Any]:
    """Build the context of `teams/partner_draw.html`."""
    waiting = without_partners(snapshot.event)
    over = len(waiting) % snapshot.team_size
    return {"waiting": waiting, "over": over, "seen_waiting": fingerprint_of_waiting(waiting)}


@organizer_view
def overview(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form, event = IndividualForm(posted(request)), snapshot.event
    if form.is_valid():
        with refusals_on(form):
            seen = request.POST.get("seen")
            warn(request, partners.enter_individuals(event, actor_of(request), [form.entry()], seen=seen))
            messages.success(request, gettext("%(names)s is on the list.") % {"names": form.entry().label})
            return redirect("organizer:partners", event.slug)
    private = {pk: rest for pk, *rest in event.individuals.values_list("pk", "phone", "sign_up__token")}
    context = partners_context(request, snapshot) | waiting_context(snapshot)
    lines = [(line, *private.get(line.id, ("", None))) for line in context["listing"].page]
    return page(request, snapshot, "teams/partners.html", form=form, lines=lines, **context)


@require_POST
@organizer_view
def take_individuals(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    change_rules(snapshot.event, actor_of(request), {"partners_by_lot": True})
    return redirect("organizer:partners", snapshot.event.slug)


@require_POST
@organizer_view
def remove(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    partners.remove_individuals(snapshot.event, actor_of(request), numbers_in(request.POST, "ids"))
    messages.success(request, gettext("They are off the list."))
    return redirect("organizer:partners", snapshot.event.slug)


@require_POST
@organizer_view
def draw(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    seed, seen = seed_in(request.POST) or "", request.POST.get("seen")
    entered = partners.draw_partners(snapshot.event, actor_of(request), seed, seen=seen)
    messages.success(request, gettext("Partners are drawn. New teams: %(count)s.") % {"count": len(entered.numbers)})
    warn(request, [warning for _team, warning in entered.warnings])
    return redirect("organizer:partners", snapshot.event.slug)
