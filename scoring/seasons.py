"""Place points: what a rank in one event is worth in a season, or in a total over divisions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from scoring.limits import MAX_TEAMS
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.points import Thousandths, equal_share, from_thousandths, to_thousandths

USUAL_PLACE_POINTS = (9, 7, 6, 5, 4, 3, 2, 1)


def checked_place_points(given: Sequence[object]) -> list[float]:
    try:
        points = list(map(to_thousandths, given))
    except BadInput as refusal:
        raise BadInput(refusal.message.text, field="place_points", **refusal.message.values) from None
    if not 1 <= len(points) <= MAX_TEAMS or points != sorted(points, reverse=True) or points[-1] < 0:
        text = _("Give the points from first place down (place_points): none below 0, and none above the one before.")
        raise BadInput(text, field="place_points")
    return list(map(from_thousandths, points))


def points_by_team(ranks: Mapping[int, int], place_points: Sequence[Thousandths]) -> dict[int, Thousandths]:
    """Return what each team earns for its rank. Those that share one share the points of the places they take up."""
    shares = {
        rank: equal_share(
            [place_points[at] if at < len(place_points) else 0 for at in range(rank - 1, rank - 1 + many)]
        )
        for rank, many in Counter(ranks.values()).items()
    }
    return {team: shares[rank] for team, rank in ranks.items()}


def sum_of_best(amounts: Iterable[Thousandths], counted: int | None) -> Thousandths:
    return sum(sorted(amounts, reverse=True)[:counted])
