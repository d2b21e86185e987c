"""Points are counted in whole quarters: halves may be awarded, and Sonneborn-Berger halves them again."""

from typing import TypeAlias

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _

Quarters: TypeAlias = int

MOST_POINTS = 1000


def to_quarters(points: object) -> Quarters:
    if (
        isinstance(points, bool)
        or not isinstance(points, int | float)
        or not abs(points) <= MOST_POINTS
        or points % 0.5
    ):
        raise BadInput(
            _("“%(given)s” is not a whole or half number of points between -%(most)s and %(most)s."),
            given=excerpt(points),
            most=MOST_POINTS,
        )
    return int(points * 4)


def from_quarters(quarters: float) -> int | float:
    """Return plain points. Only an average, which is not in whole quarters, is rounded."""
    return round(quarters / 4, 2) if quarters % 4 else int(quarters) // 4
