"""The tie-breaks that are counted in levels."""

from scoring.messages import gettext_noop as _
from scoring.standings import Field, Record
from scoring.standings.tiebreaks import FOR_TWO_SIDES, earned_against_tied, opponents, tiebreak, total

level_score = total(
    "level_score",
    _("Level score"),
    _("For each table, 13 plus the team's level minus its opponent's: A+ against 2 is 26 to 0."),
)
level_difference = total(
    "level_difference", _("Level difference"), _("The team's level minus its opponent's, over all its tables.")
)
levels_climbed = total(
    "levels_climbed", _("Levels climbed"), _("How many levels the team climbed from 2, over all its tables.")
)
aces_passed = total("aces_passed", _("Times past A"), _("How many tables the team ended by passing A."))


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
    aces_passed,
    opponents_level_score,
    head_to_head_level_score,
    *FOR_TWO_SIDES,
]
