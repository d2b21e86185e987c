"""Place points: what a rank in one event is worth in a season, or in a total over divisions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from scoring.points import Thousandths, equal_share

USUAL_PLACE_POINTS = (9, 7, 6, 5, 4, 3, 2, 1)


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
