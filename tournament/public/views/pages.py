"""The rounds, the standings, the draw and the rules."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament.events.queries.wording import rules_text_of
from tournament.models import Stamp
from tournament.public.queries.stage_rules import stage_rules_context
from tournament.public.views.release import release
from tournament.public.views.versus import MOST_CHOICES
from tournament.signup.queries.sign_ups import admission_of, why_closed
from tournament.standings.views.rows import draw_context, round_context
from tournament.standings.views.tables import charts_context, players_context, standings_context, units_context
from tournament.state.snapshot import Snapshot
from tournament.teams.views.partners import partners_context
from tournament.web.kept_pages import ETAG_BLANK, snapshot_for
from tournament.web.listing import listing
from tournament.web.page_dependencies import cached_until_changed, cached_while_same


def public_page(request: HttpRequest, template: str, snapshot: Snapshot, context: Mapping[str, Any]) -> HttpResponse:
    """Renders a template that extends `public/base.html`."""
    frame = {"etag": ETAG_BLANK, "release": release(), "team_url": "public:team"}
    return render(request, template, {"snapshot": snapshot, "event": snapshot.event, **frame, **context})


def _state_of_front(snapshot: Snapshot, query: str) -> object:
    """Sign-up also ends with its deadline or a draft, and neither renews a stamp of a public page."""
    admission = snapshot.cache_ignoring_results.get("admission", lambda: admission_of(snapshot.event))
    return snapshot.stamps(Stamp.PLAY, Stamp.RESULTS, Stamp.NOTICES), why_closed(snapshot, admission)


@cached_while_same(_state_of_front)
def current_round(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_for(request)
    if snapshot.current:
        template, context = "public/round.html", round_context(request, snapshot, snapshot.current)
    else:
        entries = listing(request, snapshot, list(snapshot.teams.values()), lambda team: [team.number])
        admission = admission_of(snapshot.event)
        invitation = {"admission": admission, "closed": why_closed(snapshot, admission)}
        template, context = "public/entries.html", {"listing": entries, **invitation}
    matches = [snapshot.teams[team] for team in sorted(context["listing"].found or ())[:MOST_CHOICES]]
    return public_page(request, template, snapshot, {**context, "front": True, "matches": matches})


@cached_until_changed(Stamp.PLAY, Stamp.RESULTS, Stamp.NOTICES)
def numbered_round(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    snapshot = snapshot_for(request)
    return public_page(request, "public/round.html", snapshot, round_context(request, snapshot, snapshot.round(number)))


@cached_until_changed(Stamp.PLAY, Stamp.RESULTS, Stamp.NOTICES)
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_for(request)
    context = {"view": "parts/standings.html", **standings_context(request, snapshot)}
    return public_page(request, "public/standings.html", snapshot, context)


@cached_until_changed(Stamp.PLAY, Stamp.RESULTS, Stamp.NOTICES)
def charts(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_for(request)
    context = {"view": "parts/charts.html", **charts_context(request, snapshot)}
    return public_page(request, "public/standings.html", snapshot, context)


@cached_until_changed(Stamp.PLAY, Stamp.RESULTS, Stamp.NOTICES)
def units(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_for(request)
    context = {"view": "parts/units.html", **units_context(request, snapshot)}
    return public_page(request, "public/standings.html", snapshot, context)


@cached_until_changed(Stamp.PLAY, Stamp.RESULTS, Stamp.NOTICES)
def players(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_for(request)
    context = {"view": "matches/players.html", **players_context(request, snapshot)}
    return public_page(request, "public/standings.html", snapshot, context)


@cached_until_changed(Stamp.PLAY, Stamp.NOTICES)
def draw(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_for(request)
    return public_page(request, "public/draw.html", snapshot, draw_context(request, snapshot))


@cached_until_changed(Stamp.PLAY, Stamp.NOTICES)
def partners(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_for(request)
    context = partners_context(request, snapshot)
    lines = [(line, "", None) for line in context["listing"].page]
    return public_page(request, "public/partners.html", snapshot, {**context, "lines": lines})


@cached_until_changed(Stamp.PLAY, Stamp.NOTICES)
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_for(request)
    context = {
        **stage_rules_context(snapshot),
        "own_text": rules_text_of(snapshot.event),
    }
    return public_page(request, "public/rules.html", snapshot, context)
