"""The regulations that an event can start from."""

from scoring.games.game import Preset, Question
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.rules import USUAL_RULES


def _award(level_score: int, level_difference: int, points: float | None = None) -> dict[str, float | None]:
    return {"points": points, "level_score": level_score, "level_difference": level_difference}


NJFU = Preset(
    "njfu",
    Message(_("NJFU staff contest")),
    Message(_("Four Swiss rounds. A lead of more than three levels wins; 3, 1 or 0 points; prizes for the top eight.")),
    {
        **USUAL_RULES,
        "rounds": 4,
        "minutes": 45,
        "points": {"win": 3, "draw": 1, "loss": 0},
        "draw_margin": 3,
        "passing_ace_wins": False,
        "draws": True,
        "ace_attempts": 3,
        "lost_ace_hand_counts": True,
        "max_hands": None,
        "forfeit_win": _award(17, 4),
        "forfeit_loss": _award(0, -4),
        "bye": _award(17, 4),
        "tiebreaks": ["progressive_from2", "wins", "level_score", "levels_climbed", "lot"],
        "max_teams": 64,
        "teams_per_unit": 3,
    },
    questions=[
        Question(
            "minutes",
            Message(_("How long is a round?")),
            Message(_("The regulation says 45 minutes in one place and 50 in another.")),
            [(minutes, Message(_("%(minutes)s minutes"), minutes=minutes)) for minutes in (45, 50)],
        ),
        Question(
            "passing_ace_wins",
            Message(_("Does passing A always win?")),
            Message(_("The regulation speaks only of the difference in levels.")),
            [
                (False, Message(_("No: A+ against Q is three levels, so a draw"))),
                (True, Message(_("Yes: a team that passes A wins"))),
            ],
        ),
    ],
)

PRESETS = [NJFU]
