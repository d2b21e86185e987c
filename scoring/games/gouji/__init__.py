"""Gouji (够级): two teams of four or three score by the places in which their players go out."""

from scoring.games.game import Game
from scoring.games.gouji.examples import examples
from scoring.games.gouji.plays import QUESTIONS
from scoring.games.gouji.presets import PRESETS
from scoring.games.gouji.rules import GoujiRules
from scoring.games.gouji.table import flaws, score
from scoring.games.score_tables import SLIP, TIEBREAKS, bye, pad_tables, score_difference, still_out
from scoring.messages import Message
from scoring.messages import gettext_noop as _

GOUJI = Game(
    key="gouji",
    name=Message(_("Gouji")),
    sides=2,
    team_size=lambda rules: rules.team_size,
    rules_type=GoujiRules,
    presets=PRESETS,
    tiebreaks=TIEBREAKS,
    slip=SLIP,
    score=score,
    flaws=flaws,
    bye=bye,
    still_out=still_out,
    examples=examples,
    desk=QUESTIONS,
    figure=score_difference,
    pad_tables=pad_tables,
)
