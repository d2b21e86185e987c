"""Shengji (升级, 双升): two pairs climb the levels, and the slip says where each ended."""

from dataclasses import replace

from scoring.games.climbing.examples import examples
from scoring.games.climbing.rules import ClimbingRules
from scoring.games.climbing.table import SLIP, bye, flaws, head_start, pad_tables, score, still_out
from scoring.games.climbing.tiebreaks import TIEBREAKS, level_score, worded_for
from scoring.games.game import Game, Preset
from scoring.messages import Message
from scoring.messages import gettext_noop as _

PRESET = Preset(
    "shengji",
    Message(_("Shengji, by final levels")),
    Message(_("The higher level wins; 2, 1 or 0 points. Ties go by progressive score, then wins.")),
    {"rounds": 7, "minutes": 60, "tiebreaks": ["progressive_from2", "wins", "level_score", "levels_climbed", "lot"]},
)

SHENGJI = Game(
    key="shengji",
    name=Message(_("Shengji")),
    sides=2,
    team_size=lambda rules: 2,
    rules_type=ClimbingRules,
    presets=[PRESET],
    tiebreaks=TIEBREAKS,
    slip=SLIP,
    score=score,
    flaws=flaws,
    bye=bye,
    still_out=still_out,
    figure=level_score,
    head_start=head_start,
    examples=examples,
    variant=lambda game, rules: replace(game, tiebreaks=worded_for(rules.target, game.tiebreaks)),
    pad_tables=pad_tables,
)
