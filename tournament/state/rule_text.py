"""Puts the rules of any game into the reader's language, from what their fields declare."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext

from scoring.fields import (
    Amounts,
    Choice,
    Flag,
    Keys,
    Kind,
    Parts,
    PointsByLead,
    Several,
    Whole,
    fields_by_section,
    fields_of,
    write_fields,
)
from scoring.formats import FORMATS
from scoring.games import Game
from scoring.games.game import Example
from scoring.messages import BadInput, Message
from scoring.points import from_thousandths
from scoring.rules import Rules
from scoring.verdicts import Outcome
from tournament.core.words import in_a_row, translate


def worded_rules(game: Game[Any], rules: Rules, without: Collection[str] = ()) -> list[tuple[str, str]]:
    """Every rule as a label and a value, in the order of the rules form."""
    settings = {key: value for key, value in write_fields(rules).items() if key not in without}
    return worded_settings(game, {**settings, "prizes": rules.prize_places})


def worded_settings(game: Game[Any], settings: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The same for some keys as they are stored, such as a stage's own or those that a change touched."""
    return [
        (translate(field.label), _worded(game, field.kind, settings[field.key]))
        for field in fields_by_section(game.rules_type)
        if field.key in settings
    ]


def worded_examples(game: Game[Any], rules: Rules) -> list[tuple[str, str]]:
    """The game's example tables, each with what the game's own judge makes of it."""
    examples = game.examples(rules) if game.examples else []
    return [worded_example(game, rules, example) for example in examples]


def worded_example(game: Game[Any], rules: Rules, example: Example) -> tuple[str, str]:
    return translate(example.caption), _judged(game, rules, example)


def points_by_lead(rows: Iterable[Sequence[object]]) -> str:
    """Write a table of points as the rules form takes it."""
    return " ".join(f"{winner}:{loser}" for winner, loser in rows)


def _judged(game: Game[Any], rules: Rules, example: Example) -> str:
    teams = range(1, game.sides + 1)
    try:
        earned = game.bye(rules) if example.sheet is None else game.judge(example.sheet, teams, rules).sides[1]
    except BadInput as refusal:
        return translate(refusal.message)
    points = 0 if example.sheet is None and FORMATS[rules.format].scheduled else from_thousandths(earned.points)
    worth = (gettext("%(points)s point") if points == 1 else gettext("%(points)s points")) % {"points": points}
    if example.sheet is None or earned.outcome is None:
        return worth
    sentences = {
        Outcome.WIN: gettext("a win, %(points)s"),
        Outcome.DRAW: gettext("a draw, %(points)s"),
        Outcome.LOSS: gettext("a loss, %(points)s"),
    }
    return sentences[earned.outcome] % {"points": worth}


def _worded(game: Game[Any], kind: Kind, value: Any) -> str:
    if value is None and isinstance(kind, Whole):
        return gettext(kind.empty)
    if value is None and isinstance(kind, Choice):
        return translate(Message(kind.unset))
    if value is None or value in ([], {}):
        return gettext("None")
    match kind:
        case Flag():
            return gettext("Yes") if value else gettext("No")
        case Choice():
            return translate(Message(kind.labels[value]))
        case Keys():
            labels = {tiebreak.key: translate(tiebreak.label) for tiebreak in game.tiebreaks}
            return " → ".join(labels.get(key, key) for key in value)
        case PointsByLead():
            return points_by_lead(value)
    return _worded_parts(game, kind, value)


def _worded_parts(game: Game[Any], kind: Kind, value: Any) -> str:
    match kind:
        case Amounts():
            return in_a_row([f"{gettext(kind.labels[key])} {amount:+}" for key, amount in value.items()])
        case Parts():
            parts = [part for part in fields_of(kind.declared) if value.get(part.key) is not None]
            return in_a_row([f"{translate(part.label)} {_worded(game, part.kind, value[part.key])}" for part in parts])
        case Several(each=Parts(declared=declared)):
            parts = [part for part in fields_of(declared) if part.key in value[0]]  # A log entry may predate one.
            return in_a_row([" × ".join(_worded(game, one.kind, row[one.key]) for one in parts) for row in value])
        case Several():
            return in_a_row([_worded(game, kind.each, one) for one in value])
    return str(value)
