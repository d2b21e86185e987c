"""Calls teams players in every answer about an event that players enter singly."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from tournament.core import singles
from tournament.state.singles import enter_singly


class SinglesMiddleware:
    """Must come before the language is chosen."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with singles.wording(lambda: False):
            return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, args: object, route: Mapping[str, Any]) -> None:
        singles.decide_by(cache(partial(enter_singly, slug=route.get("slug"), token=route.get("token"))))
