"""Tables that show what a Guandan regulation means."""

from scoring.games.game import Example
from scoring.games.guandan.levels import Level
from scoring.games.guandan.rules import GuandanRules
from scoring.messages import Message
from scoring.messages import gettext_noop as _


def examples(rules: GuandanRules) -> list[Example]:
    """Leads on either side of the margin, the closest way to pass A, and the tables that are not played."""
    widest_draw = Level.ACE - rules.draw_margin
    others = sorted({Level.TEN, Level(widest_draw), Level(max(widest_draw - 1, Level.TWO))})
    tables = [*((Level.ACE, other) for other in others), (Level.PAST_ACE, Level.ACE), (Level.TEN, Level.ACE)]
    return [
        *(_between(own, other) for own, other in tables),
        Example(Message(_("The opponent is absent")), {"absent": [2]}),
        Example(Message(_("The team is absent")), {"absent": [1]}),
        Example(Message(_("Bye")), None),
    ]


def _between(own: Level, other: Level) -> Example:
    caption = Message(_("%(own)s against %(other)s"), own=own.face, other=other.face)
    return Example(caption, {"levels": {"1": own.face, "2": other.face}})
