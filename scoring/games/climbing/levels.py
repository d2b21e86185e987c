"""The levels, and the ways people type them."""

import unicodedata
from enum import IntEnum

from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _


class Level(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    PAST_ACE = 15

    @property
    def face(self) -> str:
        return _FACES[self]


_FACES = dict(zip(Level, ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "A+"], strict=True))
_SPELLINGS = {
    **{face: level for level, face in _FACES.items()},
    **{str(level.value): level for level in Level},
}
TARGETS = {level.face: level for level in Level if Level.TWO < level <= Level.ACE}
PASSED_NAMES = {f"{face}+": Message(_("%(level)s+"), level=face) for face in TARGETS}
"""What people read for passing each level."""


def face_of(level: int, target: Level) -> str:
    """Return a level as it is written. Passing the target is one level higher."""
    return f"{target.face}+" if level > target else _FACES[Level(level)]


def read_level(given: object, target: Level = Level.ACE) -> Level:
    spelling = "".join(unicodedata.normalize("NFKC", str(given)).upper().split())
    level = _SPELLINGS.get(spelling)
    if level and (level <= target or target is Level.ACE):
        return level
    if spelling in (f"{target.face}+", f"过{target.face}", f"{target.value}+", f"过{target.value}"):
        return Level(target + 1)
    typed = "" if given is None else excerpt(given)
    if target is Level.ACE:
        text = _("“%(given)s” is not a level. Levels run from 2 to 10, then J, Q, K, A and A+ (or 11 to 15).")
        raise BadInput(text, given=typed)
    text = _("“%(given)s” is not a level here. Tables are played to %(target)s, and passing it is %(target)s+.")
    raise BadInput(text, given=typed, target=target.face)


def read_start(given: object, target: Level) -> Level:
    if (level := read_level(given, target)) > target:
        raise BadInput(_("No team can start past %(target)s."), target=target.face)
    return level
