"""Which game, question and rules the rules desk is asked about."""

from typing import Any

from scoring.desk import DeskQuestion
from scoring.games import GAMES, Game, find_preset
from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from scoring.rules import Rules
from tournament.core.refusals import NotFound
from tournament.state.access import find_event
from tournament.state.judging import game_of, rules_of


def find_game(key: str) -> Game[Any]:
    if key not in GAMES:
        raise NotFound(_("There is no game called “%(key)s”."), key=excerpt(key))
    return GAMES[key]


def find_question(game: Game[Any], key: str) -> DeskQuestion:
    for question in game.desk:
        if question.key == key:
            return question
    raise NotFound(_("The rules desk has no question “%(key)s” about %(game)s."), key=excerpt(key), game=game.name)


def rules_asked_about(game: Game[Any], *, preset: str = "", event: str = "") -> Rules:
    """Return an event's own rules, or a preset's, by default the game's first."""
    if event:
        stored = find_event(event)
        owner, rules = game_of(stored), rules_of(stored)
    else:
        owner, chosen = find_preset(preset or game.presets[0].key)
        rules = owner.read_rules(chosen.rules)
    if owner is not game:
        raise BadInput(_("Those are rules of %(other)s, not of %(game)s."), other=owner.name, game=game.name)
    return rules
