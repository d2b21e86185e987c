"""Guandan (掼蛋): two teams of two climb from level 2 to past A."""

from dataclasses import replace

from scoring.games import score_tables
from scoring.games.climbing.examples import examples, telling_levels
from scoring.games.climbing.levels import Level
from scoring.games.climbing.table import SLIP, bye, head_start
from scoring.games.climbing.tiebreaks import TIEBREAKS, level_score, worded_for
from scoring.games.game import Example, Game
from scoring.games.guandan import plays, tribute
from scoring.games.guandan.presets import PRESETS
from scoring.games.guandan.rules import GuandanRules
from scoring.games.guandan.table import flaws, pad_tables, score, still_out
from scoring.games.score_tables import NOT_PLAYED, between, score_difference
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.standings.tiebreaks import own_score


def _examples(rules: GuandanRules) -> list[Example]:
    if rules.ladder:
        return examples(rules)
    played = [between("scores", own - Level.TWO, other - Level.TWO, rules) for own, other in telling_levels(rules)]
    return [*played, *NOT_PLAYED]


def _variant(game: Game[GuandanRules], rules: GuandanRules) -> Game[GuandanRules]:
    if rules.ladder:
        tiebreaks = worded_for(rules.target, game.tiebreaks)
        return replace(game, slip=SLIP, figure=level_score, head_start=head_start, tiebreaks=tiebreaks)
    return replace(game, slip=score_tables.SLIP, figure=score_difference, head_start=None)


GUANDAN = Game(
    key="guandan",
    name=Message(_("Guandan")),
    sides=2,
    team_size=lambda rules: 2,
    rules_type=GuandanRules,
    presets=PRESETS,
    tiebreaks=[score_difference, own_score, *TIEBREAKS],
    slip=SLIP,
    score=score,
    flaws=flaws,
    bye=bye,
    still_out=still_out,
    desk=list(map(plays.naming_its_level, [*plays.QUESTIONS, tribute.QUESTION])),
    figure=level_score,
    head_start=head_start,
    examples=_examples,
    variant=_variant,
    pad_tables=pad_tables,
)
