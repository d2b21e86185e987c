"""The rules desk's pages, and each game's summary for players. static/js/rules_desk.js asks the API."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from scoring.desk.cards import FACES, SUITS
from scoring.games import GAMES
from tournament.rules_desk.queries import find_game, find_question, find_rule_book
from tournament.state.access import find_event

SUMMARY = "summary"


@require_safe
def first_game(request: HttpRequest) -> HttpResponse:
    return redirect("rules-desk", next(iter(GAMES)))


@require_safe
def of_an_event(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect(f"{reverse('rules-desk', args=[find_event(slug).game])}?event={slug}")


@require_safe
def rules_desk(request: HttpRequest, game: str, topic: str = "") -> HttpResponse:
    played, preset = find_game(game), request.GET.get("preset", "")
    event = find_event(request.GET["event"]) if request.GET.get("event") else None
    context: dict[str, Any] = {
        "games": [one for one in GAMES.values() if one.desk],
        "game": played,
        "event": event,
        "preset": preset or played.presets[0].key,
        "rules": find_rule_book(played, preset=preset, event=event.slug if event else "").rules,
    }
    if topic == SUMMARY:
        return render(request, "rules_desk/summary.html", {**context, "topic": topic})
    question = find_question(played, topic) if topic else played.desk[0]
    cards = {"faces": FACES.values(), "suits": SUITS}
    own_part = f"games/{played.key}/desk/{question.key}.html"
    return render(
        request, "rules_desk/question.html", {**context, **cards, "topic": question.key, "own_part": own_part}
    )
