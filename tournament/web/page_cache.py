"""The first middleware: it answers the public pages and the polls of cards from memory, if they still hold."""

import gzip
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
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
from tournament.state.cache import snapshot_of
from tournament.state.snapshot import Snapshot
from tournament.web.language import choose_language, language_of
from tournament.web.page_dependencies import KeptView, Moment, Watch, kept_views
from tournament.web.page_store import SizedStore

Handler = Callable[[HttpRequest], HttpResponse]

ETAG_BLANK = "its-own-etag"
"""What a template puts in a `data-etag` attribute. It is filled in once the page is built."""

VALIDITY = "touyou.validity"
"""Where in the request's `META` the gateway finds how long the answer holds."""

_SNAPSHOT = "touyou.snapshot"
_PREFIXES = ("/e/", "/k/")
_LONGEST_PATH = 200
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Validity:
    watch: Watch
    state: object
    """What the page rests on, as it was when the page was built."""
    etag: str


@dataclass(frozen=True, slots=True)
class _Page:
    validity: Validity
    content_type: str
    gzipped: bytes


# Room for every team's page and card of the largest event.
pages: SizedStore[str, _Page] = SizedStore(capacity=48 * 1024 * 1024)
# Addresses share a fixed set, as readers can invent any number.
_builders = [Lock() for _ in range(64)]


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
        may_be_page = request.method in ("GET", "HEAD") and path.startswith(_PREFIXES) and len(path) <= _LONGEST_PATH
        request.resolver_match = _kept_route(path) if may_be_page else None
        if request.resolver_match:
            request.get_host()  # Refuses a host name that is not ours.
            return answer_and_remember_language(request) if "lang" in request.GET else answer(request)
        return get_response(request)

    return middleware


def matches(etag: str, if_none_match: str) -> bool:
    """Without its "W/" the tag is found in a strong, weak or listed header alike."""
    return etag[2:] in if_none_match


def snapshot_for(request: HttpRequest) -> Snapshot:
    """Return the snapshot that the page's state was read from, which spares a query."""
    return request.META.get(_SNAPSHOT) or snapshot_of(cast(ResolverMatch, request.resolver_match).kwargs["slug"])


def _kept_route(path: str) -> ResolverMatch | None:
    if path.startswith(f"/e/{REHEARSAL_PREFIX}"):
        return None  # Its pages are for organizers, and so need the session.
    try:
        route = resolve(path)
    except Resolver404:
        return None
    return route if route.func in kept_views else None


def _answer(request: HttpRequest) -> HttpResponse:
    route = cast(ResolverMatch, request.resolver_match)
    view = kept_views[route.func]
    query = request.META.get("QUERY_STRING", "")
    address = f"{language_of(request)} {request.path_info}?{query}"
    # Those who queue here read the state afterwards, and so agree on it and share one build.
    with _builders[hash(address) % len(_builders)]:
        page, watch, moment = pages.get(address), view.watch(query=query, **route.kwargs), Moment()
        # Read before the view reads anything. A page older than its state would stay stale until the next change.
        state = watch.state(moment)
        if page is None or page.validity.state != state:
            request.META[_SNAPSHOT] = moment.snapshot(watch.slug)
            page = _built(request, view, watch, state)
            pages.put(address, page, len(address) + len(page.gzipped))
    request.META[VALIDITY] = page.validity
    unchanged = matches(page.validity.etag, request.META.get("HTTP_IF_NONE_MATCH", ""))
    response = HttpResponseNotModified() if unchanged else _sent(request, page)
    response["ETag"] = page.validity.etag
    response["Cache-Control"] = view.cache_control
    response["Vary"] = "Accept-Encoding, Cookie"  # The language is in a cookie.
    return response


def _built(request: HttpRequest, view: KeptView, watch: Watch, state: object) -> _Page:
    """Build a page from a request with no session or user, so that it cannot differ from one reader to the next."""
    with words.wording(language_of(request), singles=lambda: snapshot_for(request).team_size == 1):
        response = view.build(request, **cast(ResolverMatch, request.resolver_match).kwargs)
    # By content, so that a change which this page does not show sends no phone to fetch it again.
    # Weak, since the gzipped and the plain bytes share it.
    etag = f'W/"{hashlib.blake2b(response.content, digest_size=12).hexdigest()}"'
    body = response.content.replace(f'data-etag="{ETAG_BLANK}"'.encode(), f'data-etag="{escape(etag)}"'.encode())
    return _Page(Validity(watch, state, etag), response["Content-Type"], gzip.compress(body, compresslevel=4, mtime=0))


def _sent(request: HttpRequest, page: _Page) -> HttpResponse:
    if _ACCEPTS_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        body, headers = page.gzipped, {"Content-Encoding": "gzip"}
    else:
        body, headers = gzip.decompress(page.gzipped), {}
    headers["Content-Length"] = str(len(body))
    return HttpResponse(body, content_type=page.content_type, headers=headers)
