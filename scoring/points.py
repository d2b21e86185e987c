"""Points are counted in whole thousandths: hundredths may be awarded, and Sonneborn-Berger halves them."""

from collections.abc import Sequence
from typing import TypeAlias

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _

Thousandths: TypeAlias = int

ONE_POINT: Thousandths = 1000
MOST_POINTS = 1000


def to_thousandths(points: object) -> Thousandths:
    if isinstance(points, bool) or not isinstance(points, int | float) or not abs(points) <= MOST_POINTS:
        raise BadInput(
            _("“%(given)s” is not a number of points between -%(most)s and %(most)s."),
            given=excerpt(points),
            most=MOST_POINTS,
        )
    if round(points, 2) != points:
        raise BadInput(_("Points have at most two decimals, and “%(given)s” has more."), given=excerpt(points))
    return round(points * ONE_POINT)


def equal_share(amounts: Sequence[Thousandths]) -> Thousandths:
    """Return the average to the nearest hundredth, so that a total is the sum of the points that people see."""
    step = ONE_POINT // 100
    return (2 * sum(amounts) + step * len(amounts)) // (2 * step * len(amounts)) * step


def from_thousandths(thousandths: float) -> int | float:
    """Return plain points. Only an average, which is not in whole thousandths, is rounded."""
    points = round(thousandths / ONE_POINT, 2 if thousandths % 1 else 3)
    return points if points % 1 else int(points)
