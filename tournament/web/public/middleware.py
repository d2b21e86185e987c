"""The first middleware: it answers an unchanged public page with one SQL read, and no session, view or template."""

import gzip
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import cast

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.security import SecurityMiddleware
from django.urls import Resolver404, resolve
from django.utils.cache import has_vary_header
from django.utils.html import escape

from tournament.web.language import choose_language, language_of
from tournament.web.public.freshness import basis_of
from tournament.web.public.store import PageStore, StoredPage

Handler = Callable[[HttpRequest], HttpResponse]

ETAG_BLANK = "its-own-etag"
"""What a template puts in a `data-etag` attribute. It is filled in once the page is built."""

_PREFIX = "/e/"
_LONGEST_PATH = 200
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)

# Room for every team's page of the largest event.
pages = PageStore(capacity=48 * 1024 * 1024)


def answer_unchanged_pages(get_response: Handler) -> Handler:
    # These answers never reach the rest of the stack, so they pass through its security middleware here.
    answer = cast(Handler, SecurityMiddleware(XFrameOptionsMiddleware(partial(_answer, build=get_response))))
    answer_and_remember_language = choose_language(answer)

    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        may_be_page = request.method in ("GET", "HEAD") and path.startswith(_PREFIX) and len(path) <= _LONGEST_PATH
        if not may_be_page or _state_reader(path) is None:
            return get_response(request)
        request.get_host()  # Refuses a host name that is not ours.
        return answer_and_remember_language(request) if "lang" in request.GET else answer(request)

    return middleware


@lru_cache(maxsize=2**14)
def _state_reader(path: str) -> Callable[[], object] | None:
    """For the path of a page that declares what it rests on."""
    try:
        route = resolve(path)
    except Resolver404:
        return None
    basis = basis_of(route.func)
    return partial(basis.state, route.kwargs["slug"], route.kwargs.get("team", 0)) if basis else None


@dataclass(frozen=True, slots=True)
class _Address:
    path: str
    key: str

    @classmethod
    def of(cls, request: HttpRequest) -> "_Address":
        path, query = request.path_info, request.META.get("QUERY_STRING", "")
        return cls(path, f"{language_of(request)} {path}?{query}")

    def state_now(self) -> object:
        read_state = _state_reader(self.path)
        return read_state and read_state()


def _answer(request: HttpRequest, build: Handler) -> HttpResponse:
    address = _Address.of(request)
    state = address.state_now()
    page = pages.get(address.key, state) or _built(request, address, state, build)
    if not isinstance(page, StoredPage):
        return page
    # Without its "W/" the tag is found in a strong, weak or listed header alike.
    if page.etag.removeprefix("W/") in request.META.get("HTTP_IF_NONE_MATCH", ""):
        return _labelled(HttpResponseNotModified(), page.etag)
    return _sent(request, page)


def _built(request: HttpRequest, address: _Address, state: object, build: Handler) -> StoredPage | HttpResponse:
    """The page, or the view's own response if that is not fit to share.

    The `state` is read before the view reads anything. A page older than the state that it is stored under would stay
    stale until the next change.
    """
    builder = pages.builder(address.key)
    queued = builder.locked()
    with builder:
        if queued:
            state = address.state_now()  # So that those who queued share one build.
        if page := pages.get(address.key, state):
            return page
        response = build(request)
        # Django varies on the cookie once a view has touched the session, the user or the CSRF token.
        if response.status_code != 200 or has_vary_header(response, "Cookie"):
            return response
        # By content, so that a change which this page does not show sends no phone to fetch it again.
        # Weak, since the gzipped and the plain bytes share it.
        etag = f'W/"{hashlib.blake2b(response.content, digest_size=12).hexdigest()}"'
        body = response.content.replace(f'data-etag="{ETAG_BLANK}"'.encode(), f'data-etag="{escape(etag)}"'.encode())
        page = StoredPage(state, etag, response["Content-Type"], gzip.compress(body, compresslevel=4, mtime=0))
        pages.put(address.key, page)
        return page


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
