"""The levels, and the ways people type them."""

import unicodedata
from enum import IntEnum

from scoring.messages import BadInput, excerpt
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
    "过A": Level.PAST_ACE,
}


def read_level(given: object) -> Level:
    spelling = "".join(unicodedata.normalize("NFKC", str(given)).upper().split())
    if spelling not in _SPELLINGS:
        raise BadInput(
            _("“%(given)s” is not a level. Levels run from 2 to 10, then J, Q, K, A and A+ (or 11 to 15)."),
            given="" if given is None else excerpt(given),
        )
    return _SPELLINGS[spelling]


def read_start(given: object) -> Level:
    if (level := read_level(given)) is Level.PAST_ACE:
        raise BadInput(_("No team can start past A."))
    return level
