"""The regulations that an event can start from."""

from scoring.games.game import Preset, Question
from scoring.messages import Message
from scoring.messages import gettext_noop as _


def _award(level_score: int, level_difference: int, points: float | None = None) -> dict[str, float | None]:
    return {"points": points, "level_score": level_score, "level_difference": level_difference}


NJFU = Preset(
    "njfu",
    Message(_("NJFU staff contest")),
    Message(_("Four Swiss rounds. A lead of more than three levels wins; 3, 1 or 0 points; prizes for the top eight.")),
    {
        "rounds": 4,
        "minutes": 45,
        "points": {"win": 3, "draw": 1, "loss": 0},
        "draw_margin": 3,
        "passing_ace_wins": False,
        "ace_attempts": 3,
        "lost_ace_hand_counts": True,
        "max_hands": None,
        "forfeit_win": _award(17, 4),
        "forfeit_loss": _award(0, -4),
        "bye": _award(17, 4),
        "tiebreaks": ["progressive_from2", "wins", "level_score", "levels_climbed", "lot"],
        "max_teams": 64,
        "teams_per_unit": 3,
        "lone_wild": True,
        "jokers_resist_together": True,
        "highest_return": 9,
        "equal_tributes_clockwise": False,
        "payers_choose_lead": False,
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

_RULE_BOOK = {
    **NJFU.rules,
    "rounds": 7,
    "minutes": 60,
    "points": {"win": 2, "draw": 1, "loss": 0},
    "draw_margin": 0,
    "passing_ace_wins": True,
    "ace_attempts": None,
    "max_teams": None,
    "teams_per_unit": None,
    "highest_return": 10,
    "equal_tributes_clockwise": True,
}
_FROM_A_REPRINT = Message(_("This preset comes from a reprint of the rule book. Check it against your own regulation."))

JIANGSU = Preset(
    "jiangsu",
    Message(_("Jiangsu simplified rules, 2017")),
    Message(_("The higher level wins; 2, 1 or 0 points. Ties go by progressive score, then wins.")),
    _RULE_BOOK,
    caution=_FROM_A_REPRINT,
)

HUAIAN = Preset(
    "huaian",
    Message(_("Huai'an rules, 2017")),
    Message(_("The higher level wins; 2, 1 or 0 points. Ties go by level score, and a forfeit is five levels.")),
    {
        **_RULE_BOOK,
        "forfeit_win": _award(18, 5),
        "forfeit_loss": _award(0, -5),
        "bye": _award(18, 5),
        "any_return_to_opponent": True,
        "tiebreaks": ["level_score", "head_to_head_level_score", "opponents_level_score", "lot"],
    },
    caution=_FROM_A_REPRINT,
)

NATIONAL = Preset(
    "national",
    Message(_("National competitive rules, 2022")),
    Message(
        _("The higher level wins; 2, 1 or 0 points, and 1.5 for a bye. Ties go by level score, then head to head.")
    ),
    {
        **_RULE_BOOK,
        "bye": _award(17, 4, points=1.5),
        "tiebreaks": [
            "level_score",
            "head_to_head_of_two",
            "wins",
            "level_difference",
            "opponents_points",
            "previous_rank",
            "lot",
        ],
    },
    caution=_FROM_A_REPRINT,
)

CASUAL = Preset(
    "casual",
    Message(_("A casual evening")),
    Message(_("Three rounds with no clock. The higher level wins, and one failure at A sends a team back to 2.")),
    {
        **_RULE_BOOK,
        "rounds": 3,
        "minutes": None,
        "ace_attempts": 1,
        "lost_ace_hand_counts": False,
        "lone_wild": False,
        "jokers_resist_together": False,
        "payers_choose_lead": True,
        "tiebreaks": ["level_difference", "lot"],
    },
)

HUNDRED = Preset(
    "hundred",
    Message(_("The 100-point table")),
    Message(_("Two teams share 100 points: 52 to 48, and 4 more for each level ahead. The last hand settles equals.")),
    {
        **_RULE_BOOK,
        "rounds": 5,
        "draws": False,
        "equal_levels": "last_hand",
        "margin_points": [[52 + 4 * lead, 48 - 4 * lead] for lead in range(13)],
        "forfeit_win": _award(17, 4, points=68),
        "forfeit_loss": _award(0, -4, points=0),
        "bye": _award(17, 4, points=68),
        "offender_lead": 12,
        "tiebreaks": ["wins", "best_tables", "lot"],
    },
)

FIXED_HANDS = Preset(
    "fixed-hands",
    Message(_("Every hand at 2")),
    Message(_("Six hands with no climbing, each worth 3, 2 or 1. The higher total wins; 2, 1 or 0 points.")),
    {**_RULE_BOOK, "ladder": False, "max_hands": 6, "tiebreaks": ["score_difference", "score", "lot"]},
)

PRESETS = [NJFU, JIANGSU, HUAIAN, NATIONAL, HUNDRED, FIXED_HANDS, CASUAL]
