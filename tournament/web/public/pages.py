"""The rounds, the standings, the draw and each team's page."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament.models import Stamp
from tournament.queries.snapshot import Snapshot
from tournament.queries.standings import standings_of
from tournament.queries.store import snapshot_of
from tournament.web.lines import draw_context, line_of_team, round_context, standing_line, standings_context
from tournament.web.listing import listing
from tournament.web.public.freshness import rests_on
from tournament.web.public.history import history_of
from tournament.web.public.middleware import ETAG
from tournament.web.public.release import release


def public_page(request: HttpRequest, template: str, snapshot: Snapshot, context: Mapping[str, Any]) -> HttpResponse:
    """Renders a template that extends `public/base.html`."""
    frame = {"etag": request.META.get(ETAG, ""), "release": release(), "team_url": "public:team"}
    return render(request, template, {"snapshot": snapshot, "event": snapshot.event, **frame, **context})


@rests_on(Stamp.PLAY, Stamp.RESULTS)
def current_round(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_of(slug)
    if snapshot.current:
        return public_page(request, "public/round.html", snapshot, round_context(request, snapshot, snapshot.current))
    entries = listing(request, snapshot, list(snapshot.teams.values()), lambda team: [team.number])
    return public_page(request, "public/entries.html", snapshot, {"listing": entries})


@rests_on(Stamp.PLAY, Stamp.RESULTS)
def numbered_round(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    snapshot = snapshot_of(slug)
    return public_page(request, "public/round.html", snapshot, round_context(request, snapshot, snapshot.round(number)))


@rests_on(Stamp.PLAY, Stamp.RESULTS)
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_of(slug)
    return public_page(request, "public/standings.html", snapshot, standings_context(request, snapshot))


@rests_on(Stamp.PLAY)
def draw(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_of(slug)
    return public_page(request, "public/draw.html", snapshot, draw_context(request, snapshot))


@rests_on(Stamp.PLAY, Stamp.NOTICES, own_table=True)
def team_page(request: HttpRequest, slug: str, team: int) -> HttpResponse:
    """Shows nothing that another table's result could change, until the last one completes the round."""
    snapshot = snapshot_of(slug)
    context: dict[str, Any] = {"team": snapshot.team(team), "history": history_of(snapshot, team)}
    context["now"] = snapshot.current and line_of_team(snapshot, snapshot.current, team)
    if snapshot.complete_rounds:
        settled = standings_of(snapshot, snapshot.complete_rounds)
        standing = standing_line(snapshot, settled, settled.by_team[team])
        tiebreaks = list(zip(settled.tiebreaks, standing.values, strict=True))
        context.update(standings=settled, standing=standing, tiebreaks=tiebreaks)
    return public_page(request, "public/team.html", snapshot, context)
