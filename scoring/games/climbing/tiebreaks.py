"""The tie-breaks that are counted in levels."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.standings import Field, Record, TieBreak
from scoring.standings.tiebreaks import FOR_TWO_SIDES, earned_against_tied, opponents, tiebreak, total

level_score = total(
    "level_score",
    _("Level score"),
    _("For each table, 13 plus the team's level minus its opponent's: 6 against 2 is 17 to 9."),
)
level_difference = total(
    "level_difference", _("Level difference"), _("The team's level minus its opponent's, over all its tables.")
)
levels_climbed = total(
    "levels_climbed", _("Levels climbed"), _("How many levels the team climbed from 2, over all its tables.")
)


@cache
def times_past(target: str) -> TieBreak:
    label, explanation = _("Times past %(target)s"), _("How many tables the team ended by passing %(target)s.")
    counted = total("aces_passed", label, explanation)
    return replace(counted, label=Message(label, target=target), explanation=Message(explanation, target=target))


def worded_for(target: str, tiebreaks: Iterable[TieBreak]) -> list[TieBreak]:
    """Return these tie-breaks in the words of tables that are played to `target`."""
    own = times_past(target)
    return [own if one.key == own.key else one for one in tiebreaks]


@tiebreak(
    "opponents_level_score", _("Opponents' level score"), _("The level scores of every team it has met, added up.")
)
def opponents_level_score(record: Record, field: Field) -> int:
    return sum(other.earned("level_score") for other in opponents(record, field))


@tiebreak(
    "head_to_head_level_score",
    _("Head-to-head level score"),
    _("Level score from the tables between the teams still tied, if every two of them have met. Otherwise 0."),
    among_tied=True,
)
def head_to_head_level_score(record: Record, field: Field) -> int:
    return sum(earned.figures["level_score"] for earned in earned_against_tied(record, field))


TIEBREAKS = [
    level_score,
    level_difference,
    levels_climbed,
    times_past("A"),
    opponents_level_score,
    head_to_head_level_score,
    *FOR_TWO_SIDES,
]
