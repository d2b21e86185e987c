"""The exact part of Swiss pairing: minimum-cost perfect matchings. Cubic, so it is given as few teams as possible."""

from collections.abc import Callable, Sequence
from itertools import combinations

from scoring.pairing.clashes import Clashes, Cost, Table

# rustworkx matches in signed 128-bit integers, and doubles and adds weights as it goes.
WEIGHT_BITS = 120


def pair_exactly(teams: Sequence[int], clashes: Clashes, *, at_most: Cost | None = None) -> list[Table] | None:
    """The cheapest pairing, and of those the first from the top down. None if it costs more than `at_most`."""
    tables: list[Table] = []
    while teams:
        matching, settled = _match_top_down(teams, clashes)
        if not tables and at_most is not None and clashes.cost(matching) > at_most:
            return None
        tables += matching[:settled]
        waiting = {team for table in matching[settled:] for team in table}
        teams = [team for team in teams if team in waiting]
    return tables


def bye_with_fewest_rematches(candidates: Sequence[int], clashes: Clashes) -> int:
    """The first of an odd number of teams whose bye leaves the others as few rematches as any bye does."""
    nobody = len(candidates)

    def cost(place: int, other: int) -> int:
        return place if other == nobody else nobody * clashes.have_met(candidates[place], candidates[other])

    return next(candidates[place] for place, other in _cheapest_matching(nobody + 1, cost) if other == nobody)


def _match_top_down(teams: Sequence[int], clashes: Clashes) -> tuple[list[Table], int]:
    """A cheapest pairing, and how many of its first tables are also right by the top-down order.

    A matching's cost is read as a number in base len(teams). Its digits are the rematches, the same-unit tables, the
    place of the first team's opponent, that of the second's, and so on for as many teams as fit in a weight.
    """
    base = len(teams)
    depth = min(base, WEIGHT_BITS // base.bit_length() - 2)
    digit: list[int] = [base ** (depth - 1 - place) if place < depth else 0 for place in range(base)]
    clash: int = base**depth

    def cost(place: int, other: int) -> int:
        table = teams[place], teams[other]
        return (clashes.have_met(*table) * base + clashes.share_unit(*table)) * clash + other * digit[place]

    matching = _cheapest_matching(base, cost)
    return [(teams[place], teams[other]) for place, other in matching], sum(place < depth for place, _ in matching)


def _cheapest_matching(size: int, cost: Callable[[int, int], int]) -> list[tuple[int, int]]:
    """Pairs off 0 … size - 1, in order and with the lower of each pair first."""
    import rustworkx  # Slow to import, and most rounds are paired without it.

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)
    graph.add_edges_from([(low, high, cost(low, high)) for low, high in combinations(range(size), 2)])
    ceiling = max(graph.edges()) + 1
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda edge: ceiling - edge)
    return sorted((min(pair), max(pair)) for pair in matching)
