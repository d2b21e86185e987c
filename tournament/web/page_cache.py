"""The first middleware: it answers the public pages and the polls of cards from memory, if they still hold."""

import gzip
import re
from collections.abc import Callable
from threading import Lock
from typing import NamedTuple, cast

from django.core.handlers.exception import response_for_exception
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.security import SecurityMiddleware
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.translation import override

from scoring.messages import Refusal
from tournament.models.events import REHEARSAL_PREFIX
from tournament.web.kept_pages import address_of, kept_page, new_page
from tournament.web.language import choose_language, language_of
from tournament.web.page_dependencies import Moment, kept_views

Handler = Callable[[HttpRequest], HttpResponse]

PREFIXES = ("/e/", "/k/")
READER = "touyou.reader"
"""Where in the `META` of a request that was given a kept page the gateway finds its `Reader`."""

_LONGEST_PATH = 200
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
# Addresses share a fixed set, as readers can invent any number.
_builders = [Lock() for _ in range(64)]


class Reader(NamedTuple):
    language: str
    accepts_gzip: bool


def answer_public_pages(get_response: Handler) -> Handler:
    def answer_or_explain(request: HttpRequest) -> HttpResponse:
        try:
            return _answer(request)
        except Refusal:
            return get_response(request)  # The rest of the stack meets it again, and explains it.
        except Exception as error:
            with override(language_of(request)):
                return response_for_exception(request, error)

    # These answers never reach the rest of the stack, so they pass through its security middleware here.
    answer = cast(Handler, SecurityMiddleware(XFrameOptionsMiddleware(answer_or_explain)))
    answer_and_remember_language = choose_language(answer)

    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        may_be_page = request.method in ("GET", "HEAD") and path.startswith(PREFIXES) and len(path) <= _LONGEST_PATH
        request.resolver_match = _kept_route(path) if may_be_page else None
        if request.resolver_match:
            request.get_host()  # Refuses a host name that is not ours.
            return answer_and_remember_language(request) if "lang" in request.GET else answer(request)
        return get_response(request)

    return middleware


def _kept_route(path: str) -> ResolverMatch | None:
    if path.startswith(f"/e/{REHEARSAL_PREFIX}"):
        return None  # Its pages are for organizers, and so need the session.
    try:
        route = resolve(path)
    except Resolver404:
        return None
    return route if route.func in kept_views else None


def _answer(request: HttpRequest) -> HttpResponse:
    reader = Reader(language_of(request), bool(_ACCEPTS_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", ""))))
    address = address_of(reader.language, request.path_info, request.META.get("QUERY_STRING", ""))
    # Those who queue here look at the database afterwards, and so agree on its state and share one build.
    with _builders[hash(address) % len(_builders)]:
        moment = Moment()
        page = kept_page(address, moment) or new_page(request, address, moment)
    request.META[READER] = reader
    response: HttpResponse
    if page.is_among(request.META.get("HTTP_IF_NONE_MATCH", "")):
        response = HttpResponseNotModified(headers=page.headers(None, gzipped=False))
    else:
        body = page.gzipped if reader.accepts_gzip else gzip.decompress(page.gzipped)
        response = HttpResponse(body, headers=page.headers(len(body), gzipped=reader.accepts_gzip))
    response["Vary"] = "Accept-Encoding, Cookie"  # The language is in a cookie.
    return response
