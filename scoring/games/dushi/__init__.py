"""Dushi (独食): four play each for themselves, unless one takes on the other three."""

from scoring.games.dushi.examples import examples
from scoring.games.dushi.plays import QUESTIONS
from scoring.games.dushi.table import score
from scoring.games.game import Game, Preset
from scoring.games.net_scores import SLIP, TIEBREAKS, net_flaws, points_are_net, sit_out, still_out
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.rules import LargerTableRules

PRESET = Preset(
    "dushi",
    Message(_("Dushi, tables of four")),
    Message(_("Players enter singly. Places score 4, 2, 0 and -6, and a solo up to 24. Points are the net score.")),
    {},
)

DUSHI = Game(
    key="dushi",
    name=Message(_("Dushi")),
    sides=4,
    team_size=lambda rules: 1,
    rules_type=LargerTableRules,
    presets=[PRESET],
    tiebreaks=TIEBREAKS,
    slip=SLIP,
    score=score,
    flaws=net_flaws,
    bye=sit_out,
    points_are_net=points_are_net,
    still_out=still_out,
    examples=examples,
    desk=QUESTIONS,
)
