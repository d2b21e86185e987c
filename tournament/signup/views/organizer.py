"""Sign-up as its organizer sees it: the settings, the list of units, the waiting list and the private links."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from scoring.messages import pgettext
from tournament.core.network import is_private_to_this_computer, link_for_others
from tournament.core.words import gettext
from tournament.core.words import gettext_lazy as _
from tournament.models import SignUp
from tournament.signup.queries.sign_ups import (
    Places,
    admission_of,
    offer_places,
    shared_phones,
    unit_places,
    waiting_list,
    why_closed,
)
from tournament.signup.services import organizer
from tournament.signup.services.organizer import ListedUnit
from tournament.signup.services.validation import entry_in
from tournament.state.snapshot import Snapshot
from tournament.teams.views.partners import worded_for_entries
from tournament.web.forms import EditForm, numbers_in, posted, refusals_on
from tournament.web.listing import listing
from tournament.web.organizer import actor_of, organizer_view, page, warn

_SEPARATORS = " \t\u3000,，:："
_QUOTA_AT_THE_END = re.compile(rf"[{_SEPARATORS}](-?\d{{1,9}})$")


class SettingsForm(EditForm):
    is_open = forms.BooleanField(label=_("Sign-up is open"), required=False)
    deadline = forms.DateTimeField(
        label=_("Deadline"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    note = forms.CharField(
        label=_("Note to entrants"),
        required=False,
        max_length=organizer.MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Shown on the form. Say whom to ask, and when to arrive."),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        help_text = gettext(
            "By the server's clock, which now says %(now)s. Sign-up always ends once round 1 is paired."
        )
        self.fields["deadline"].help_text = help_text % {"now": f"{timezone.localtime():%H:%M}"}


class UnitsForm(EditForm):
    units = forms.CharField(
        label=_("One unit a line, with its quota after it if it has its own"),
        required=False,
        widget=forms.Textarea({"rows": 12, "placeholder": _("For example: Library 2")}),
        help_text=_("You can paste two columns from a sheet. If a name ends in a number, put a comma after it."),
    )

    def clean_units(self) -> list[ListedUnit]:
        return [_read_unit(line.strip()) for line in self.cleaned_data["units"].splitlines() if line.strip()]


def _read_unit(line: str) -> ListedUnit:
    quota = _QUOTA_AT_THE_END.search(line)
    name = line[: quota.start()] if quota else line
    return ListedUnit(name.rstrip(_SEPARATORS), int(quota[1]) if quota else None)


def _written(unit: ListedUnit) -> str:
    if unit.quota:
        return f"{unit.name} {unit.quota}"
    return f"{unit.name}," if _QUOTA_AT_THE_END.search(unit.name) else unit.name


@organizer_view
def overview(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event, now = snapshot.event, admission_of(snapshot.event)
    form = SettingsForm(
        posted(request), initial={"is_open": now.sign_up_open, "deadline": now.deadline, "note": now.note}
    )
    if form.is_valid():
        with refusals_on(form):
            edits = {"sign_up_open" if name == "is_open" else name: value for name, value in form.edits().items()}
            organizer.set_up_sign_up(event, actor_of(request), **edits)
            messages.success(request, gettext("The settings of sign-up are saved."))
            return redirect("organizer:sign-up", event.slug)
    waiting = offer_places(Places.of(snapshot), list(waiting_list(event)))
    link = link_for_others(request, reverse("signup:form", args=[event.slug]))
    return page(
        request,
        snapshot,
        "signup/organizer/overview.html",
        form=form,
        closed=why_closed(snapshot, now),
        link=link,
        on_a_laptop=not settings.PUBLIC_URL,
        unreachable=is_private_to_this_computer(link),
        units=unit_places(snapshot),
        shared_phones=shared_phones(snapshot).items(),
        waiting=[(one, entry_in(one, snapshot), obstacle) for one, obstacle in waiting],
    )


@organizer_view
def units(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event, back = snapshot.event, reverse("organizer:sign-up", args=[snapshot.event.slug])
    seen = organizer.units_of(event)
    form = UnitsForm(posted(request), initial={"units": "\n".join(map(_written, seen))})
    if form.is_valid():
        with refusals_on(form):
            if form.has_changed():
                organizer.list_units(event, actor_of(request), form.cleaned_data["units"], seen=seen)
            messages.success(request, gettext("The list of units is saved."))
            return redirect(back)
    explanation = gettext(
        "Teams choose their unit from this list. Leave it empty to let them type it.",
        pgettext("singles", "Players choose their unit from this list. Leave it empty to let them type it."),
    )
    title = gettext("Units and quotas")
    return page(
        request,
        snapshot,
        "organizer/form.html",
        title=title,
        explanation=explanation,
        form=form,
        button=_("Save"),
        back=back,
    )


@require_POST
@organizer_view
@worded_for_entries
def decide(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    ids = set(numbers_in(request.POST, "ids"))
    if "turn_down" in request.POST:
        organizer.turn_down(snapshot.event, actor_of(request), ids)
        done = gettext(
            "Teams taken off the waiting list: %(teams)s.",
            pgettext("singles", "Players taken off the waiting list: %(teams)s."),
        )
    else:
        warn(request, organizer.admit(snapshot.event, actor_of(request), ids))
        done = gettext(
            "Teams admitted: %(teams)s. Their private pages say so, but nobody has phoned them.",
            pgettext("singles", "Players admitted: %(teams)s. Their private pages say so, but nobody has phoned them."),
        )
    messages.success(request, done % {"teams": len(ids)})
    return redirect("organizer:sign-up", snapshot.event.slug)


@organizer_view
def private_links(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    """List the teams' private links, for a team that has lost its own."""
    tokens = dict(SignUp.objects.filter(event=snapshot.event, team__isnull=False).values_list("team_id", "token"))
    teams = [team for team in snapshot.teams.values() if team.id in tokens]
    shown, host = listing(request, snapshot, teams, lambda team: [team.number]), link_for_others(request, "/")[:-1]
    lines = [(team, host + reverse("signup:own", args=[tokens[team.id]])) for team in shown.page]
    return page(request, snapshot, "signup/organizer/links.html", listing=shown, lines=lines)
