"""The first middleware: it answers the public pages, an unchanged one with a single SQL read."""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import lru_cache
from typing import cast

from django.core.handlers.exception import response_for_exception
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.security import SecurityMiddleware
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.html import escape
from django.utils.translation import override

from scoring.messages import Refusal
from tournament.core import words
from tournament.models.events import REHEARSAL_PREFIX
from tournament.web.language import choose_language, language_of
from tournament.web.page_dependencies import is_declared, snapshot_for, state_of
from tournament.web.page_store import PageStore, StoredPage

Handler = Callable[[HttpRequest], HttpResponse]

ETAG_BLANK = "its-own-etag"
"""What a template puts in a `data-etag` attribute. It is filled in once the page is built."""

_PREFIX = "/e/"
_LONGEST_PATH = 200
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)

# Room for every team's page of the largest event.
pages = PageStore(capacity=48 * 1024 * 1024)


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
        may_be_page = request.method in ("GET", "HEAD") and path.startswith(_PREFIX) and len(path) <= _LONGEST_PATH
        request.resolver_match = _public_route(path) if may_be_page else None
        if request.resolver_match:
            request.get_host()  # Refuses a host name that is not ours.
            return answer_and_remember_language(request) if "lang" in request.GET else answer(request)
        return get_response(request)

    return middleware


@lru_cache(maxsize=2**14)
def _public_route(path: str) -> ResolverMatch | None:
    """Return the route of a path if its view is `cached_until_changed`."""
    if path.startswith(_PREFIX + REHEARSAL_PREFIX):
        return None  # Its pages are for organizers, and so need the session.
    try:
        route = resolve(path)
    except Resolver404:
        return None
    route.tried = None  # It is for debugging, and would take kilobytes for each team.
    return route if is_declared(route.func) else None


def _answer(request: HttpRequest) -> HttpResponse:
    route = cast(ResolverMatch, request.resolver_match)
    address = f"{language_of(request)} {request.path_info}?{request.META.get('QUERY_STRING', '')}"
    # Read before the view reads anything. A page older than its state would stay stale until the next change.
    state = state_of(request)
    page = pages.get(address, state) or _shared_build(request, route, address, state)
    # Without its "W/" the tag is found in a strong, weak or listed header alike.
    if page.etag.removeprefix("W/") in request.META.get("HTTP_IF_NONE_MATCH", ""):
        return _labelled(HttpResponseNotModified(), page.etag)
    return _sent(request, page)


def _shared_build(request: HttpRequest, route: ResolverMatch, address: str, state: object) -> StoredPage:
    builder = pages.builder(address)
    queued = builder.locked()
    with builder:
        if queued:
            state = state_of(request)  # So that those who queued agree on it.
        page = pages.get(address, state)
        if page is None:
            page = _built(request, route, state)
            pages.put(address, page)
        return page


def _built(request: HttpRequest, route: ResolverMatch, state: object) -> StoredPage:
    """Build a page from a request with no session or user, so that it cannot differ from one reader to the next."""
    with words.wording(language_of(request), singles=lambda: snapshot_for(request).team_size == 1):
        response = route.func(request, **route.kwargs)
    # By content, so that a change which this page does not show sends no phone to fetch it again.
    # Weak, since the gzipped and the plain bytes share it.
    etag = f'W/"{hashlib.blake2b(response.content, digest_size=12).hexdigest()}"'
    body = response.content.replace(f'data-etag="{ETAG_BLANK}"'.encode(), f'data-etag="{escape(etag)}"'.encode())
    return StoredPage(state, etag, response["Content-Type"], gzip.compress(body, compresslevel=4, mtime=0))


def _sent(request: HttpRequest, page: StoredPage) -> HttpResponse:
    if _ACCEPTS_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        body, headers = page.gzipped, {"Content-Encoding": "gzip"}
    else:
        body, headers = gzip.decompress(page.gzipped), {}
    headers["Content-Length"] = str(len(body))
    return _labelled(HttpResponse(body, content_type=page.content_type, headers=headers), page.etag)


def _labelled(response: HttpResponse, etag: str) -> HttpResponse:
    response["ETag"] = etag
    response["Cache-Control"] = "no-cache"
    response["Vary"] = "Accept-Encoding, Cookie"  # The language is in a cookie.
    return response
