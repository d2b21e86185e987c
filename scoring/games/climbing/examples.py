"""Tables that show what a regulation in levels means."""

from scoring.games.climbing.levels import Level, face_of
from scoring.games.climbing.rules import ClimbingRules
from scoring.games.game import Example
from scoring.games.score_tables import NOT_PLAYED, between


def examples(rules: ClimbingRules) -> list[Example]:
    top = rules.top
    played = [between("levels", face_of(own, top), face_of(other, top), rules) for own, other in telling_levels(rules)]
    return [*played, *NOT_PLAYED]


def telling_levels(rules: ClimbingRules) -> list[tuple[int, int]]:
    """Equal levels, leads on either side of the margin, the closest way to pass, and a loss."""
    top = rules.top
    widest_draw = top - rules.draw_margin
    others = sorted({max(level, Level.TWO) for level in (top - 4, top, widest_draw, widest_draw - 1)})
    tables = [*((top, other) for other in others), (top + 1, top), (max(top - 4, Level.TWO), top)]
    return [(Level.KING, Level.FIVE), *tables] if rules.margin_points and top >= Level.KING else tables
