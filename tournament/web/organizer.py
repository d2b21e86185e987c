"""What every organizer's page shares."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from scoring.messages import Message
from tournament.core.words import translate
from tournament.models import User
from tournament.state.access import managed_event
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor
from tournament.state.snapshot import Snapshot

MOST_WARNINGS_SHOWN = 8


def organizer_view(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Admits the event's organizers only, and hands the view a snapshot in place of the slug."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **numbers: Any) -> HttpResponseBase:
        managed_event(request.user, slug)
        return view(request, snapshot_of(slug), **numbers)

    # Uncached, the Back button shows the event as it is and not as it was.
    return login_required(never_cache(guarded))


def actor_of(request: HttpRequest) -> Actor:
    return Actor.organizer(cast(User, request.user))


def page(request: HttpRequest, snapshot: Snapshot, template: str, **context: Any) -> HttpResponse:
    refused = any(isinstance(value, forms.BaseForm) and value.errors for value in context.values())
    context = {"snapshot": snapshot, "event": snapshot.event, **context}
    return render(request, template, context, status=400 if refused else 200)


def warn(request: HttpRequest, warnings: Iterable[Message]) -> None:
    for warning in list(warnings)[:MOST_WARNINGS_SHOWN]:
        messages.warning(request, translate(warning))
