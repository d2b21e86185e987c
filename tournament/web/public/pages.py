"""The current round."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament.queries.store import snapshot_of
from tournament.web.lines import round_context


def current_round(request: HttpRequest, slug: str) -> HttpResponse:
    snapshot = snapshot_of(slug)
    context = round_context(request, snapshot, snapshot.current) if snapshot.current else {}
    return render(request, "public/round.html", {"snapshot": snapshot, "event": snapshot.event, **context})
