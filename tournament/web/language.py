"""The language is the reader's choice, kept in a cookie. Phones in China often ask for English by accident."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

_A_YEAR = 365 * 24 * 60 * 60


def language_of(request: HttpRequest) -> str:
    offered = dict(settings.LANGUAGES)
    wishes = (request.GET.get("lang", ""), request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))
    return next((wish for wish in wishes if wish in offered), settings.LANGUAGE_CODE)


def choose_language(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Switch language on `?lang=en` at any address, and remember the choice."""

    def middleware(request: HttpRequest) -> HttpResponse:
        language = language_of(request)
        with translation.override(language):
            response = get_response(request)
        if request.GET.get("lang") == language:
            response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, max_age=_A_YEAR, samesite="Lax")
        return response

    return middleware
