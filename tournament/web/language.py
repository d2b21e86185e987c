"""The language is the reader's choice, kept in a cookie. Phones in China often ask for English by accident.

Whether messages speak of teams or of players follows from the event that the address names.
"""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tournament.core import words
from tournament.core.refusals import UnreadableEvent
from tournament.models import Event
from tournament.state.access import event_named_by
from tournament.state.judging import game_of, rules_of

_A_YEAR = 365 * 24 * 60 * 60


def language_of(request: HttpRequest) -> str:
    offered = dict(settings.LANGUAGES)
    wishes = (request.GET.get("lang", ""), request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))
    return next((wish for wish in wishes if wish in offered), settings.LANGUAGE_CODE)


def choose_language(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Switch language on `?lang=en` at any address, and remember the choice."""

    def middleware(request: HttpRequest) -> HttpResponse:
        language = language_of(request)
        with words.wording(language, singles=lambda: _is_about_singles(request)):
            response = get_response(request)
        if request.GET.get("lang") == language:
            response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, max_age=_A_YEAR, samesite="Lax")
        return response

    return middleware


def singles_in_templates(request: HttpRequest) -> dict[str, object]:
    """Give templates `singles`, with which they choose between two wordings."""
    return {"singles": words.worded_for_singles}


def is_for_singles(event: Event) -> bool:
    """False for an event that cannot be read, so that it can still be listed, and its refusal worded."""
    with suppress(UnreadableEvent):
        return game_of(event).entry_sizes(rules_of(event))[0] == 1
    return False


def _is_about_singles(request: HttpRequest) -> bool:
    route = request.resolver_match.kwargs if request.resolver_match else {}
    event = event_named_by(slug=route.get("slug"), token=route.get("token"))
    return event is not None and is_for_singles(event)
