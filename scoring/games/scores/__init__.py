"""A game of the organizer's own: two to four sides, and a slip with a score for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from scoring.games import net_scores, score_tables
from scoring.games.game import Example, Game, Preset, Question
from scoring.games.scores.rules import MOST_PLAYERS, MoreSides, OwnRules, TwoSides
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet

PRESET = Preset(
    "scores",
    Message(_("Any game that ends in scores")),
    Message(
        _("Two to four sides of one to six players. Two sides earn 2, 1 or 0 points; more sides earn their score.")
    ),
    {"sides": 2},
    questions=[
        Question("game_name", Message(_("What is the game called?"))),
        Question(
            "sides",
            Message(_("How many sides sit at a table?")),
            answers=[(sides, Message(_("%(sides)s sides"), sides=sides)) for sides in (2, 3, 4)],
        ),
        Question(
            "team_size",
            Message(_("How many players make a side?")),
            answers=[
                (1, Message(_("Each plays alone"))),
                *((size, Message(_("%(size)s to a side"), size=size)) for size in range(2, MOST_PLAYERS + 1)),
            ],
        ),
        Question(
            "zero_sum",
            Message(_("Must a table's scores add up to 0?")),
            answers=[
                (False, Message(_("No: each side counts its own"))),
                (True, Message(_("Yes: one's gain is another's loss"))),
            ],
        ),
    ],
)


def _flaws(sheet: Sheet, teams: Sequence[int], rules: OwnRules) -> Iterator[BadInput]:
    if rules.zero_sum:
        yield from net_scores.net_flaws(sheet, teams, rules)


def _examples_of_two(rules: TwoSides) -> list[Example]:
    tables = [(5, -5), (1, -1), (0, 0), (-5, 5)] if rules.zero_sum else [(20, 10), (11, 10), (10, 10), (10, 20)]
    return [*(score_tables.between("scores", own, other, rules) for own, other in tables), *score_tables.NOT_PLAYED]


def _variant(_game: Game[Any], rules: OwnRules) -> Game[Any]:
    game: Game[Any] = SCORES if rules.sides == 2 else _MORE_SIDES
    slip = net_scores.SLIP if rules.zero_sum else score_tables.SLIP
    name = Message("%(name)s", name=rules.game_name) if rules.game_name else game.name
    return replace(game, name=name, sides=rules.sides, slip=replace(slip, forfeits=rules.sides == 2))


SCORES: Game[TwoSides] = Game(
    key="scores",
    name=Message(_("A game of your own")),
    sides=2,
    team_size=lambda rules: rules.team_size,
    rules_type=TwoSides,
    presets=[PRESET],
    tiebreaks=score_tables.TIEBREAKS,
    slip=score_tables.SLIP,
    score=score_tables.score,
    flaws=_flaws,
    bye=score_tables.bye,
    still_out=score_tables.still_out,
    figure=score_tables.score_difference,
    examples=_examples_of_two,
    variant=_variant,
    pad_tables=score_tables.pad_tables,
)

_MORE_SIDES: Game[MoreSides] = Game(
    key=SCORES.key,
    name=SCORES.name,
    sides=3,
    team_size=lambda rules: rules.team_size,
    rules_type=MoreSides,
    presets=[PRESET],
    tiebreaks=net_scores.TIEBREAKS,
    slip=net_scores.SLIP,
    score=net_scores.score_net,
    flaws=_flaws,
    bye=net_scores.sit_out,
    points_are_net=lambda rules: rules.zero_sum and net_scores.points_are_net(rules),
    still_out=net_scores.still_out,
    examples=lambda rules: net_scores.slip_examples(rules, rules.sides, zero_sum=rules.zero_sum),
    variant=_variant,
)
