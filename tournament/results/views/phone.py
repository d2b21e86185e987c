"""The one page behind each private link. static/js/referee/ fills it and keeps it working without the server."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from scoring.deciders import Decider
from scoring.games import MARK_NAMES
from scoring.messages import Refusal
from tournament.core.refusals import status_of
from tournament.matches.queries import sent_line_ups
from tournament.models import Event
from tournament.state.access import card_in_division, check_card, referee_by_token, served_from, team_by_token
from tournament.state.cache import snapshot_of
from tournament.state.halls import highest_table


@require_safe
@never_cache
@gzip_page
def home(request: HttpRequest, token: str, slug: str | None = None) -> HttpResponse:
    def context() -> dict[str, Any]:
        card = card_in_division(token, slug)
        check_card(card, card.event)
        snapshot = snapshot_of(card.event.slug)
        others = _other_divisions(token, card.event) if card.event.meet_id else []
        return {"card": card, "event": card.event, "snapshot": snapshot, "game": snapshot.game, "divisions": others}

    address = reverse("phones:division", args=[token, slug]) if slug else reverse("phones:referee", args=[token])
    return _phone(request, address, context)


def _other_divisions(token: str, shown: Event) -> list[tuple[Event, range, str]]:
    """Return each other division in which the card has tables, with their numbers and its page."""
    card, found = referee_by_token(token), []
    for event in (card.event, *served_from(card.event)):
        if event != shown and not event.finished_at:
            snapshot = snapshot_of(event.slug)
            tables = range(snapshot.rules.first_table, max(snapshot.rules.first_table, highest_table(snapshot)) + 1)
            route, more = ("referee:home", []) if event == card.event else ("referee:division", [event.slug])
            if own := [table for table in tables if card.covers(table)]:
                found.append((event, range(own[0], own[-1] + 1), reverse(route, args=[token, *more])))
    return found


@require_safe
@never_cache
@gzip_page
def team(request: HttpRequest, token: str) -> HttpResponse:
    def context() -> dict[str, Any]:
        own = team_by_token(token)
        snapshot = snapshot_of(own.event.slug)
        sent = sent_line_ups(snapshot.current).get(own.number) if snapshot.is_team_event and snapshot.current else None
        return {
            "team": snapshot.team(own.number),
            "event": own.event,
            "snapshot": snapshot,
            "game": snapshot.game,
            "line_up_sealed": sent and sent.sealed,
        }

    return _phone(request, reverse("phones:team", args=[token]), context)


def _phone(request: HttpRequest, address: str, context: Callable[[], dict[str, Any]]) -> HttpResponse:
    always = {"address": address, "mark_names": MARK_NAMES, "deciders": list(Decider)}
    try:
        return render(request, "results/referee/phone.html", {**always, **context()})
    except Refusal as refusal:
        # A dead link gets the same page, as the phone may hold reports that somebody must now read out.
        return render(
            request, "results/referee/phone.html", {**always, "refusal": refusal.message}, status=status_of(refusal)
        )
