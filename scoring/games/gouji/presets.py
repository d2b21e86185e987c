"""The regulations that an event can start from."""

from scoring.games.game import Preset
from scoring.messages import Message
from scoring.messages import gettext_noop as _

TEAMS_OF_FOUR = Preset(
    "gouji",
    Message(_("Gouji, teams of four")),
    Message(_("Eight at a table. Places score from 4 down to -3, and the higher total wins; 2, 1 or 0 points.")),
    {
        "rounds": 4,
        "points": {"win": 2, "draw": 1, "loss": 0},
        "place_points": [4, 3, 2, 1, 0, -1, -2, -3],
        "sweep_score": None,
        "first_out": False,
        "max_hands": None,
        "tiebreaks": ["score_difference", "opponents_points", "lot"],
    },
)

TEAMS_OF_THREE = Preset(
    "gouji-6",
    Message(_("Gouji, teams of three")),
    Message(_("Six at a table. Places score 4, 2, 0, 0, -2 and -4, and taking the first three is 12 against -12.")),
    {**TEAMS_OF_FOUR.rules, "place_points": [4, 2, 0, 0, -2, -4], "sweep_score": 12},
    caution=Message(_("This preset follows common Shandong play, not a rule book. Check it against your regulation.")),
)

PRESETS = [TEAMS_OF_FOUR, TEAMS_OF_THREE]
