"""Swiss pairing. Of all ways to choose a bye and pair the rest, it finds the best by these criteria, in order:

- the fewest rematches;
- the rounds still planned can be paired with no rematch and no second bye, if any choice allows that;
- the bye to a team with the fewest byes so far, and of those to the lowest;
- the fewest tables between teams of one unit;
- top down: the first team gets the highest opponent it can, then the highest team left, and so on.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from scoring.pairing.clashes import Clashes, Table
from scoring.pairing.exact import bye_with_fewest_rematches, pair_exactly
from scoring.pairing.greedy import pair_greedily
from scoring.pairing.lookahead import look_ahead


@dataclass(frozen=True)
class Pairing:
    tables: list[Table]
    bye: int | None
    looked_ahead: bool = field(default=False, compare=False, repr=False)
    """Whether it differs from the best for this round alone, for the sake of later ones."""


def pair_swiss(
    ranking: Sequence[int],
    met: Mapping[int, Collection[int]],
    *,
    byes: Mapping[int, int] | None = None,
    units: Mapping[int, str] | None = None,
    avoid_rematches: bool = True,
    rounds_left: int = 0,
) -> Pairing:
    """Pair the teams of `ranking`, best first. Tables come in order, each with its higher team first.

    `met` holds past opponents; a meeting need only be listed under one of its teams. `byes` counts byes so far.
    Give `units` to keep teams of one unit apart; a team with no unit clashes with nobody.
    `rounds_left` are planned after this one. Where rematches are allowed they change nothing.
    """
    if len(set(ranking)) != len(ranking):
        raise ValueError("A team is listed twice in the ranking.")
    clashes = Clashes(met if avoid_rematches else {}, units or {})
    pairing = _pair_this_round(ranking, clashes, byes or {})
    tables = look_ahead(ranking, clashes, byes or {}, pairing.tables, rounds_left) if avoid_rematches else None
    if tables is None:
        return pairing
    return Pairing(tables, min(set(ranking).difference(*tables), default=None), looked_ahead=True)


def _pair_this_round(ranking: Sequence[int], clashes: Clashes, byes: Mapping[int, int]) -> Pairing:
    if len(ranking) % 2 == 0:
        return Pairing(_pair_even(ranking, clashes), None)

    candidates = bye_order(ranking, byes)
    pairing = _pair_around(candidates[0], ranking, clashes)
    if any(clashes.have_met(*table) for table in pairing.tables):
        bye = bye_with_fewest_rematches(candidates, clashes)
        if bye != pairing.bye:
            return _pair_around(bye, ranking, clashes)
    return pairing


def bye_order(ranking: Sequence[int], byes: Mapping[int, int]) -> list[int]:
    """The teams in the order in which they are due a bye."""
    lowest_first = ranking[::-1]
    return sorted(lowest_first, key=lambda team: byes.get(team, 0))


def _pair_around(bye: int, ranking: Sequence[int], clashes: Clashes) -> Pairing:
    return Pairing(_pair_even([team for team in ranking if team != bye], clashes), bye)


def _pair_even(teams: Sequence[int], clashes: Clashes) -> list[Table]:
    """Pair greedily; if that gets stuck, undo ever more of the last tables until the tail can be paired at its floor.

    Any m teams can be, if none has met more than m/4 of them. So the tail's length depends on the number of rounds
    played and not on the size of the field.
    """
    tables = pair_greedily(teams, clashes)
    if 2 * len(tables) == len(teams):
        return tables
    undo = 1
    while True:
        del tables[-undo:]
        seated = {team for table in tables for team in table}
        tail = [team for team in teams if team not in seated]
        rest = pair_exactly(tail, clashes, at_most=clashes.floor(tail) if tables else None)
        if rest is not None:
            return tables + rest
        undo = max(1, len(tail) // 4)
