"""Guandan (掼蛋): two teams of two climb from level 2 to past A."""

from dataclasses import replace

from scoring.games.game import Game, Slip
from scoring.games.guandan import plays, tribute
from scoring.games.guandan.examples import examples
from scoring.games.guandan.levels import PASSED_NAMES, read_start
from scoring.games.guandan.presets import PRESETS
from scoring.games.guandan.rules import GuandanRules
from scoring.games.guandan.table import bye, flaws, pad_tables, score, still_out
from scoring.games.guandan.tiebreaks import TIEBREAKS, level_score
from scoring.games.score_tables import score_difference
from scoring.messages import Message
from scoring.messages import gettext_noop as _

_LEVELS = Slip(key="levels", mark="level", label=Message(_("Level")), forfeits=True, names=PASSED_NAMES)
_SCORES = Slip(key="scores", mark="score", label=Message(_("Total score")), forfeits=True)


def _head_start(given: object, rules: GuandanRules) -> str:
    return read_start(given, rules.top).face


def _variant(game: Game[GuandanRules], rules: GuandanRules) -> Game[GuandanRules]:
    if rules.ladder:
        return replace(game, slip=_LEVELS, figure=level_score, head_start=_head_start)
    return replace(game, slip=_SCORES, figure=score_difference, head_start=None)


GUANDAN = Game(
    key="guandan",
    name=Message(_("Guandan")),
    sides=2,
    team_size=lambda rules: 2,
    rules_type=GuandanRules,
    presets=PRESETS,
    tiebreaks=TIEBREAKS,
    slip=_LEVELS,
    score=score,
    flaws=flaws,
    bye=bye,
    still_out=still_out,
    desk=[plays.naming_its_level(question) for question in (*plays.QUESTIONS, tribute.QUESTION)],
    figure=level_score,
    head_start=_head_start,
    examples=examples,
    variant=_variant,
    pad_tables=pad_tables,
)
