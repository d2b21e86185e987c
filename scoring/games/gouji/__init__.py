"""Gouji (够级): two teams of four or three score by the places in which their players go out."""

from scoring.games.game import Game, Slip
from scoring.games.gouji.examples import examples
from scoring.games.gouji.plays import QUESTIONS
from scoring.games.gouji.presets import PRESETS
from scoring.games.gouji.rules import GoujiRules
from scoring.games.gouji.table import bye, flaws, score
from scoring.games.score_tables import pad_tables, score_difference, still_out
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.standings.tiebreaks import FOR_TWO_SIDES, own_score

GOUJI = Game(
    key="gouji",
    name=Message(_("Gouji")),
    sides=2,
    team_size=lambda rules: rules.team_size,
    rules_type=GoujiRules,
    presets=PRESETS,
    tiebreaks=[score_difference, own_score, *FOR_TWO_SIDES],
    slip=Slip(key="scores", mark="score", label=Message(_("Total score")), forfeits=True),
    score=score,
    flaws=flaws,
    bye=bye,
    still_out=still_out,
    examples=examples,
    desk=QUESTIONS,
    figure=score_difference,
    pad_tables=pad_tables,
)
