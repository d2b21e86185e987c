"""The pages that this process keeps: how one is built, and whether it still holds."""

import gzip
import hashlib
from dataclasses import dataclass
from typing import cast

from django.http import HttpRequest, QueryDict
from django.urls import ResolverMatch, resolve
from django.utils.html import escape

from tournament.core import words
from tournament.state.cache import snapshot_of
from tournament.state.snapshot import Snapshot
from tournament.web.language import language_of
from tournament.web.page_dependencies import Moment, Watch, kept_views
from tournament.web.page_store import SizedStore

ETAG_BLANK = "its-own-etag"
"""What a template puts in a `data-etag` attribute. It is filled in once the page is built."""

_SNAPSHOT = "touyou.snapshot"
_ROOM_FOR_THE_LARGEST_EVENT = 64 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Page:
    watch: Watch
    state: object
    """What the page rests on, as it was when the page was built."""
    etag: str
    content_type: str
    cache_control: str
    gzipped: bytes

    def is_among(self, if_none_match: str) -> bool:
        """Without its "W/" the tag is found in a strong, weak or listed header alike."""
        return self.etag[2:] in if_none_match

    def headers(self, length: int | None, *, gzipped: bool) -> dict[str, str]:
        """Return its own headers, for a body of this length or for none."""
        own = {"ETag": self.etag, "Cache-Control": self.cache_control}
        if length is not None:
            own |= {"Content-Type": self.content_type, "Content-Length": str(length)}
            if gzipped:
                own["Content-Encoding"] = "gzip"
        return own


pages: SizedStore[str, Page] = SizedStore(_ROOM_FOR_THE_LARGEST_EVENT)
pages_ahead: SizedStore[str, Page] = SizedStore(_ROOM_FOR_THE_LARGEST_EVENT)
"""Those that nobody has asked for yet, most of them for when a draft is published."""


def address_of(language: str, path: str, query: str) -> str:
    return f"{language} {path}?{query}"


def may_be_kept(address: str) -> bool:
    return bool(pages.get(address) or pages_ahead.get(address))


def kept_page(address: str, moment: Moment) -> Page | None:
    """Return the page at this address, if there is one that holds at this moment."""
    if (page := pages.get(address)) and page.watch.state(moment) == page.state:
        return page
    if (page := pages_ahead.get(address)) and page.watch.state(moment) == page.state:
        _keep(pages, address, page)
        pages_ahead.drop(address)
        return page
    return None


def new_page(request: HttpRequest, address: str, moment: Moment) -> Page:
    watch = _watch(request)
    return _keep(pages, address, _built(request, watch, moment.snapshot(watch.slug)))


def build_ahead(path: str, snapshot: Snapshot) -> None:
    """Build a page in the default language, to be given out when its event is as in this snapshot."""
    request = HttpRequest()
    request.method, request.path, request.path_info, request.GET = "GET", path, path, QueryDict()
    request.resolver_match = resolve(path)
    _keep(pages_ahead, address_of(language_of(request), path, ""), _built(request, _watch(request), snapshot))


def snapshot_for(request: HttpRequest) -> Snapshot:
    """Return the snapshot that the page's state was read from."""
    return request.META.get(_SNAPSHOT) or snapshot_of(_route(request).kwargs["slug"])


def _route(request: HttpRequest) -> ResolverMatch:
    return cast(ResolverMatch, request.resolver_match)


def _watch(request: HttpRequest) -> Watch:
    route = _route(request)
    return kept_views[route.func].watch(query=request.META.get("QUERY_STRING", ""), **route.kwargs)


def _built(request: HttpRequest, watch: Watch, snapshot: Snapshot) -> Page:
    """Build a page from a request with no session or user, so that it cannot differ from one reader to the next."""
    route = _route(request)
    view = kept_views[route.func]
    # Read before the view reads anything. A page older than its state would stay stale until the next change.
    state = watch.state_in(snapshot)
    request.META[_SNAPSHOT] = snapshot
    with words.wording(language_of(request), singles=lambda: snapshot.team_size == 1):
        response = view.build(request, **route.kwargs)
    # By content, so that a change which this page does not show sends no phone to fetch it again.
    # Weak, since the gzipped and the plain bytes share it.
    etag = f'W/"{hashlib.blake2b(response.content, digest_size=12).hexdigest()}"'
    body = response.content.replace(f'data-etag="{ETAG_BLANK}"'.encode(), f'data-etag="{escape(etag)}"'.encode())
    gzipped = gzip.compress(body, compresslevel=4, mtime=0)
    return Page(watch, state, etag, response["Content-Type"], view.cache_control, gzipped)


def _keep(store: SizedStore[str, Page], address: str, page: Page) -> Page:
    store.put(address, page, len(address) + len(page.gzipped))
    return page
