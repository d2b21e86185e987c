"""Kawuxing (卡五星): mahjong for three, each playing alone. Its points are never money."""

from scoring.desk import DeskQuestion
from scoring.games.game import Game
from scoring.games.kawuxing.examples import examples
from scoring.games.kawuxing.reading import answer_hand
from scoring.games.kawuxing.rules import PRESETS, KawuxingRules
from scoring.games.kawuxing.table import flaws, score
from scoring.games.net_scores import SLIP, TIEBREAKS, points_are_net, sit_out, still_out
from scoring.messages import Message
from scoring.messages import gettext_noop as _

KAWUXING: Game[KawuxingRules] = Game(
    key="kawuxing",
    name=Message(_("Kawuxing")),
    sides=3,
    team_size=lambda rules: 1,
    rules_type=KawuxingRules,
    presets=PRESETS,
    tiebreaks=TIEBREAKS,
    slip=SLIP,
    score=score,
    flaws=flaws,
    bye=sit_out,
    points_are_net=points_are_net,
    still_out=still_out,
    examples=examples,
    desk=[
        DeskQuestion(
            "hand", Message(_("Does it win, or what does it wait on?")), answer_hand, ["hand", "melds", "winning_tile"]
        )
    ],
)
