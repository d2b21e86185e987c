"""A meet's public pages: one name search, the totals, and the big screen."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.core import words
from tournament.core.fingerprints import fingerprint
from tournament.meets.queries.meets import events_of, find_meet, search, summaries_of
from tournament.meets.queries.totals import Total, Totals, totals_of
from tournament.meets.queries.workbooks import how_counted
from tournament.models import Meet, Stamp
from tournament.public.views.release import release
from tournament.public.views.screen import code_leading_to, screen_page
from tournament.public.views.versus import MOST_CHOICES
from tournament.state.access import hall_mates
from tournament.state.cache import snapshot_of
from tournament.state.halls import short_name
from tournament.state.search import matches
from tournament.web.forms import number_in
from tournament.web.language import language_of
from tournament.web.listing import PAGE_SIZE, Listing, query_of


@require_safe
def front(request: HttpRequest, meet: str) -> HttpResponse:
    found, query = find_meet(meet), query_of(request)
    summaries = summaries_of(found)
    first = Paginator(search(summaries, query) if query else [], MOST_CHOICES).page(1)
    context = {
        "meet": found,
        "listing": Listing(first, query),
        "divisions": [(short_name(found, one.event), one) for one in summaries],
        "matches": [(short_name(found, event), event, team) for event, team in first],
        "more": first.has_next(),
    }
    return render(request, "meets/front.html", context)


@require_safe
def people(request: HttpRequest, meet: str) -> HttpResponse:
    totals = totals_of(found := find_meet(meet))
    return _totals_page(request, found, totals, totals.people, of_units=False)


@require_safe
def units(request: HttpRequest, meet: str) -> HttpResponse:
    totals = totals_of(found := find_meet(meet))
    return _totals_page(request, found, totals, totals.units, of_units=True)


@require_safe
@never_cache
def screen(request: HttpRequest, meet: str) -> HttpResponse:
    """Show one event's screen. When its slides have run through, static/js/screen.js asks for the next `turn`."""
    found = find_meet(meet)
    events = events_of(found)
    begun = [event for event in events if event.rounds.exclude(published_at=None).exists()]
    running = [event for event in begun if not event.finished_at] or begun or events
    event = running[(number_in(request.GET, "turn") or 0) % len(running)]
    stamps = [getattr(event, stamp) for stamp in Stamp if stamp not in (Stamp.DRAFT, Stamp.PRIVATE)]
    etag = fingerprint((stamps, len(running), request.GET.urlencode(), language_of(request), release()))
    if request.headers.get("If-None-Match") == etag:
        return HttpResponseNotModified()
    snapshot = snapshot_of(event.slug)
    with words.wording(language_of(request), singles=lambda: snapshot.team_size == 1):
        return screen_page(request, snapshot, etag=etag, meet=found, turns=len(running))


@require_safe
@never_cache
def hall_code(request: HttpRequest, meet: str) -> HttpResponse:
    return code_leading_to(request, reverse("meets:front", args=[find_meet(meet).slug]))


def _totals_page(
    request: HttpRequest, meet: Meet, totals: Totals, rows: Sequence[tuple[int, Total]], *, of_units: bool
) -> HttpResponse:
    if query := query_of(request):
        rows = [(rank, total) for rank, total in rows if matches(query, [total.name], "", total.unit)]
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    names = {event.slug: short_name(meet, event) for event in totals.events}
    context: dict[str, Any] = {
        "meet": meet,
        "listing": Listing(page, query),
        "totals": totals,
        "of_units": of_units,
        "one_day": totals.events and hall_mates(totals.events[0]),
        "how_counted": how_counted(meet)[:2] if of_units else how_counted(meet),
        "page": page,
        "lines": [(rank, one, [(names[slug], points) for slug, points in one.by_event.items()]) for rank, one in page],
    }
    return render(request, "meets/totals.html", context)
