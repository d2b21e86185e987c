"""The ways to decide a table that would be drawn and may not be, each with its own words."""

from enum import StrEnum
from typing import NamedTuple

from scoring.messages import gettext_noop as _


class DeciderWords(NamedTuple):
    name: str
    sentence: str
    """For the rules page."""
    question: str
    won: str
    """In place of "Win", as the marks alone would look like a mistake."""
    short: str
    """Beside the marks of either side."""


class Decider(StrEnum):
    EXTRA_HAND = "extra_hand"
    LAST_HAND = "last_hand"
    FIRST_THERE = "first_there"
    LOT = "lot"

    @property
    def words(self) -> DeciderWords:
        return _WORDS[self]


_WORDS = {
    Decider.EXTRA_HAND: DeciderWords(
        _("An extra hand"),
        _("No table ends in a draw: one that would is decided by an extra hand."),
        _("Who won the extra hand?"),
        _("Won extra hand"),
        _("extra hand"),
    ),
    Decider.LAST_HAND: DeciderWords(
        _("Whoever won the last hand"),
        _("No table ends in a draw: if the two sides end level, the one that won the last hand wins."),
        _("Who won the last hand?"),
        _("Won last hand"),
        _("last hand"),
    ),
    Decider.FIRST_THERE: DeciderWords(
        _("Whoever got there first"),
        _("No table ends in a draw: if the two sides end level, the one that got there first wins."),
        _("Who got there first?"),
        _("There first"),
        _("there first"),
    ),
    Decider.LOT: DeciderWords(
        _("Drawing lots"),
        _("No table ends in a draw: if the two sides end level, they draw lots."),
        _("Who won by lot?"),
        _("Won by lot"),
        _("by lot"),
    ),
}
