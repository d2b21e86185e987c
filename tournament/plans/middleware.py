"""Keeps a rehearsal from everybody but its organizers, at every address."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from tournament.models import Event
from tournament.models.events import REHEARSAL_PREFIX
from tournament.state.access import manages


class HideRehearsals:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, args: object, route: Mapping[str, Any]) -> None:
        """The prefix spares every other event a query."""
        if not route.get("slug", "").startswith(REHEARSAL_PREFIX):
            return
        user = request.user
        with suppress(AuthenticationFailed):
            user, _token = TokenAuthentication().authenticate(Request(request)) or (user, None)
        rehearsal = Event.objects.filter(slug=route["slug"]).exclude(rehearsal_of=None).first()
        if rehearsal and not manages(user, rehearsal):
            raise Http404
