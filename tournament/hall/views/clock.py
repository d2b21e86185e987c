"""The buttons of a round's clock. They stand on the console; those that ask for something also have a page."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from scoring.messages import BadInput
from tournament.core.words import translate
from tournament.hall.services import clock
from tournament.models import Event
from tournament.state.changes import Actor
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in, posted
from tournament.web.organizer import actor_of, organizer_view, page


class MinutesForm(forms.Form):
    minutes = forms.IntegerField(label=gettext_lazy("Minutes"))


@organizer_view
def start(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    return _with_minutes(request, snapshot, number, clock.start_clock, title=_("Start the clock"))


@organizer_view
def extend(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    explanation = _("If time is already up, the minutes count from now.")
    return _with_minutes(request, snapshot, number, clock.extend_clock, title=_("Add time"), explanation=explanation)


@require_POST
@organizer_view
def pause(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    clock.pause_clock(snapshot.event, actor_of(request), number, _seen(request))
    return _to_console(snapshot)


@require_POST
@organizer_view
def resume(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    clock.resume_clock(snapshot.event, actor_of(request), number, _seen(request))
    return _to_console(snapshot)


@organizer_view
def reset(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    if request.method == "POST":
        clock.reset_clock(snapshot.event, actor_of(request), number, _seen(request))
        return _to_console(snapshot)
    explanation = _("The time played so far is forgotten, and the clock waits to be started again. Results are kept.")
    return _page(request, snapshot, number, title=_("Reset the clock"), explanation=explanation, destructive=True)


def _with_minutes(
    request: HttpRequest,
    snapshot: Snapshot,
    number: int,
    service: Callable[[Event, Actor, int, int, int | None], None],
    **wording: str,
) -> HttpResponse:
    form, seen = MinutesForm(posted(request)), _seen(request)
    if form.is_valid():
        try:
            service(snapshot.event, actor_of(request), number, form.cleaned_data["minutes"], seen)
            return _to_console(snapshot)
        except BadInput as refusal:  # Any other refusal belongs on the page that was pressed, beside the clock.
            form.add_error("minutes", translate(refusal.message))
    return _page(request, snapshot, number, form=form, **wording)


def _page(request: HttpRequest, snapshot: Snapshot, number: int, **context: Any) -> HttpResponse:
    return page(
        request, snapshot, "hall/clock.html", clock=snapshot.notices.clock_of(snapshot.round(number)), **context
    )


def _seen(request: HttpRequest) -> int | None:
    return number_in(request.POST, "seen")


def _to_console(snapshot: Snapshot) -> HttpResponse:
    return redirect("organizer:console", snapshot.event.slug)
