"""The tie-breaks that are counted in levels."""

from scoring.messages import gettext_noop as _
from scoring.standings import tiebreaks
from scoring.standings.tiebreaks import tiebreak, total_of

TIEBREAKS = [
    *tiebreaks.BY_POINTS,
    tiebreak(
        "level_score",
        _("Level score"),
        _("For each table, 13 plus the team's level minus its opponent's: A+ against 2 is 26 to 0."),
        total_of("level_score"),
    ),
    tiebreak(
        "levels_climbed",
        _("Levels climbed"),
        _("How many levels the team climbed from 2, over all its tables."),
        total_of("levels_climbed"),
    ),
    tiebreaks.LOT,
]
