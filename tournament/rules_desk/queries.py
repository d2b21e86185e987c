"""Which game, question and rules the rules desk is asked about."""

from typing import Any, NamedTuple

from scoring.desk import DeskQuestion
from scoring.games import GAMES, Game, find_preset
from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _
from scoring.rules import Rules
from tournament.core.refusals import NotFound
from tournament.state.access import find_event
from tournament.state.judging import game_of, rules_of


class RuleBook(NamedTuple):
    name: Message | str
    """A preset's, or an event's."""
    rules: Rules

    def cited(self, level: str | None) -> Message:
        """Say what an answer rests on, so that a wrong level or rule book is noticed at the table."""
        if level:
            return Message(_("Judged at level %(level)s, by the rules of “%(name)s”."), level=level, name=self.name)
        return Message(_("Judged by the rules of “%(name)s”."), name=self.name)


def find_game(key: str) -> Game[Any]:
    if key not in GAMES:
        raise NotFound(_("There is no game called “%(key)s”."), key=excerpt(key))
    if not GAMES[key].desk:
        raise NotFound(_("This game is scored from the slip, and has no rules desk."))
    return GAMES[key]


def find_question(game: Game[Any], key: str) -> DeskQuestion:
    for question in game.desk:
        if question.key == key:
            return question
    raise NotFound(_("The rules desk has no question “%(key)s” about %(game)s."), key=excerpt(key), game=game.name)


def find_rule_book(game: Game[Any], *, preset: str = "", event: str = "") -> RuleBook:
    """Return an event's own rules, or a preset's, by default the game's first."""
    if event:
        stored = find_event(event)
        owner, book = game_of(stored), RuleBook(stored.name, rules_of(stored))
    else:
        owner, chosen = find_preset(preset or game.presets[0].key)
        book = RuleBook(chosen.name, owner.read_rules(chosen.rules))
    if owner.key != game.key:
        raise BadInput(_("Those are rules of %(other)s, not of %(game)s."), other=owner.name, game=game.name)
    return book
