"""Guandan (掼蛋): two teams of two climb from level 2 to past A."""

from scoring.games.game import Game, Slip
from scoring.games.guandan import plays, tribute
from scoring.games.guandan.examples import examples
from scoring.games.guandan.levels import Level, read_start
from scoring.games.guandan.presets import PRESETS
from scoring.games.guandan.rules import GuandanRules
from scoring.games.guandan.table import bye, flaws, score, still_out
from scoring.games.guandan.tiebreaks import TIEBREAKS, level_score
from scoring.messages import Message
from scoring.messages import gettext_noop as _

GUANDAN = Game(
    key="guandan",
    name=Message(_("Guandan")),
    sides=2,
    team_size=lambda rules: 2,
    rules_type=GuandanRules,
    presets=PRESETS,
    tiebreaks=TIEBREAKS,
    slip=Slip(
        key="levels",
        mark="level",
        label=Message(_("Level")),
        forfeits=True,
        names={Level.PAST_ACE.face: Message(_("A+"))},
    ),
    score=score,
    flaws=flaws,
    bye=bye,
    still_out=still_out,
    desk=[plays.naming_its_level(question) for question in (*plays.QUESTIONS, tribute.QUESTION)],
    figure=level_score,
    head_start=lambda given: read_start(given).face,
    examples=examples,
)
