"""Tables that show what a Guandan regulation means."""

from scoring.games.game import Example
from scoring.games.guandan.levels import Level, face_of
from scoring.games.guandan.rules import GuandanRules
from scoring.messages import Message
from scoring.messages import gettext_noop as _


def examples(rules: GuandanRules) -> list[Example]:
    """Leads on either side of the margin, the closest way to pass, and the tables that are not played."""
    top = rules.top if rules.ladder else Level.ACE
    widest_draw = top - rules.draw_margin
    others = sorted({max(level, Level.TWO) for level in (top - 4, widest_draw, widest_draw - 1)})
    tables = [*((top, other) for other in others), (top + 1, top), (max(top - 4, Level.TWO), top)]
    if rules.margin_points and top >= Level.KING:
        tables.insert(0, (Level.KING, Level.FIVE))
    return [
        *(_between(own, other, rules) for own, other in tables),
        Example(Message(_("The opponent is absent")), {"absent": [2]}),
        Example(Message(_("The team is absent")), {"absent": [1]}),
        Example(Message(_("Bye")), None),
    ]


def _between(own: int, other: int, rules: GuandanRules) -> Example:
    first, second = (face_of(level, rules.top) if rules.ladder else level - Level.TWO for level in (own, other))
    caption = Message(_("%(own)s against %(other)s"), own=first, other=second)
    sheet = {"levels" if rules.ladder else "scores": {"1": first, "2": second}}
    if own == other and not rules.draws:
        caption = Message(_("%(marks)s, %(how)s"), marks=caption, how=Message(rules.decider.words.short))
        return Example(caption, {**sheet, "decider": 1})
    return Example(caption, sheet)
