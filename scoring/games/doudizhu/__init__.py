"""Doudizhu (斗地主): three single players, whose slip has a net score for each."""

from scoring.games.game import Game, Preset
from scoring.games.net_scores import (
    SLIP,
    TIEBREAKS,
    net_flaws,
    points_are_net,
    score_net,
    sit_out,
    slip_examples,
    still_out,
)
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.rules import LargerTableRules

PRESET = Preset(
    "doudizhu",
    Message(_("Doudizhu, tables of three")),
    Message(_("Players enter singly. The slip has each one's net score, and those are the points.")),
    {},
)

DOUDIZHU = Game(
    key="doudizhu",
    name=Message(_("Doudizhu")),
    sides=3,
    team_size=lambda rules: 1,
    rules_type=LargerTableRules,
    presets=[PRESET],
    tiebreaks=TIEBREAKS,
    slip=SLIP,
    score=score_net,
    flaws=net_flaws,
    bye=sit_out,
    points_are_net=points_are_net,
    still_out=still_out,
    examples=lambda rules: slip_examples(rules, 3, zero_sum=True),
)
