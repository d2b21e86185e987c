"""Tables of three or four: seat by rank, then swap players until nobody meets again, staying close to rank order.

No fast method is exact here, so this is a local search. It is counted in steps, so that every machine seats alike.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from scoring.pairing.clashes import Clashes
from scoring.pairing.schedule import Budget, OutOfSteps
from scoring.pairing.swiss import bye_order

# A step weighs one swap. Each of the three passes has this many, and more for each player.
STEPS, STEPS_PER_PLAYER = 120_000, 25
# How many tables away a swap is looked for when only a shared unit or rank order is at stake.
NEARBY = 8
# One repeat is worse than all the shared units that a swap can touch.
REPEAT = 100


@dataclass(frozen=True)
class LargerTables:
    tables: list[list[int]]
    byes: list[int]


def seat_by_rank(
    ranking: Sequence[int],
    size: int,
    met: Mapping[int, Collection[int]],
    *,
    byes: Mapping[int, int] | None = None,
    units: Mapping[int, str] | None = None,
    avoid_rematches: bool = True,
) -> LargerTables:
    """Seat the players of `ranking`, best first, `size` to a table. The other arguments are those of `pair_swiss`."""
    resting = set(bye_order(ranking, byes or {})[: len(ranking) % size])
    playing = [team for team in ranking if team not in resting]
    hall = _Hall(playing, size, Clashes(met if avoid_rematches else {}, units or {}))
    for improve in hall.part_repeats, hall.part_units, hall.return_to_rank:
        with suppress(OutOfSteps):
            improve(Budget(STEPS + STEPS_PER_PLAYER * len(playing)))
    tables = [[playing[place] for place in table] for table in sorted(map(sorted, hall.tables))]
    return LargerTables(tables, [team for team in ranking if team in resting])


def plain_tables(order: Sequence[int], size: int) -> list[list[int]]:
    return [list(order[start : start + size]) for start in range(0, len(order) - size + 1, size)]


class _Swap(NamedTuple):
    """Compares by what it adds: first to the clashes, then to the players' squared distances from their own tables."""

    clashes: int
    distance: int
    player: int
    other: int


class _Hall:
    """Players are their places in rank order here: 0, 1, 2…"""

    def __init__(self, playing: Sequence[int], size: int, clashes: Clashes) -> None:
        place = {team: index for index, team in enumerate(playing)}
        self.tables = plain_tables(range(len(playing)), size)
        self._home = [index // size for index in range(len(playing))]
        self._table_of = self._home.copy()
        self._units = [clashes.units.get(team) for team in playing]
        self._units_count = False
        self._met: list[set[int]] = [set() for _team in playing]
        for team, index in place.items():
            for other in clashes.met.get(team, ()):
                if other in place:
                    self._met[index].add(place[other])
                    self._met[place[other]].add(index)

    def part_repeats(self, budget: Budget) -> None:
        everyone = range(len(self._home))
        # Nearby tables come first for everybody, so that one hard case cannot use up the steps.
        for reach in NEARBY, len(self.tables):
            while self._sweep(everyone, reach, budget):
                pass
        if len(self.tables) > 1:
            self._wander({player for player in everyone if self._clashes_of(player)}, budget)

    def part_units(self, budget: Budget) -> None:
        self._units_count = any(self._units)
        for reach in (1, NEARBY) if self._units_count else ():
            while self._sweep(range(len(self._home)), reach, budget):
                pass

    def return_to_rank(self, budget: Budget) -> None:
        improved = True
        while improved:
            improved = False
            for player, home in enumerate(self._home):
                if away := abs(self._table_of[player] - home):
                    rings = self._rings(player, min(2 * away, 2 * NEARBY), budget)
                    best = min(swap for ring in rings for swap in ring)
                    if (best.clashes, best.distance) < (0, 0):
                        self._make(best)
                        improved = True

    def _sweep(self, players: Sequence[int], reach: int, budget: Budget) -> bool:
        """Give each player with a clash the nearest swap that lessens the clashes. Says whether any had one."""
        improved = False
        for player in filter(self._clashes_of, reversed(players)):
            nearest = (min(ring) for ring in self._rings(player, reach, budget))
            if swap := next((swap for swap in nearest if swap.clashes < 0), None):
                self._make(swap)
                improved = True
        return improved

    def _wander(self, clashing: set[int], budget: Budget) -> None:
        """Take the least harmful swaps until one helps, and end on the best seating seen."""
        chance, rested_until = Random(0), [0] * len(self._home)
        excess, since_best = 0, []
        try:
            # A small field has few seatings, and often none without a repeat.
            for turn in range(len(self._home) ** 2):
                if not clashing:
                    return
                player = chance.choice(sorted(clashing))
                swaps = [swap for ring in self._rings(player, len(self.tables), budget) for swap in ring]
                swap = min(swaps, key=lambda one: (one.clashes >= 0 and rested_until[one.other] > turn, one))
                if swap.clashes > 0 and chance.random() > 0.1:
                    continue
                self._make(swap)
                rested_until[player] = rested_until[swap.other] = turn + chance.randint(2, 10)
                touched = self.tables[self._table_of[player]] + self.tables[self._table_of[swap.other]]
                clashing = clashing.difference(touched).union(filter(self._clashes_of, touched))
                excess += swap.clashes
                since_best.append(swap)
                if excess < 0:
                    excess, since_best = 0, []
        finally:
            for swap in reversed(since_best):
                self._make(swap)

    def _rings(self, player: int, reach: int, budget: Budget) -> Iterator[list[_Swap]]:
        """The player's swaps with the next tables above and below, then with those two away, and so on."""
        here = self._table_of[player]
        for away in range(1, min(reach, max(here, len(self.tables) - 1 - here)) + 1):
            tables = [self.tables[index] for index in (here + away, here - away) if 0 <= index < len(self.tables)]
            yield [self._weigh(player, other, budget) for table in tables for other in table]

    def _weigh(self, player: int, other: int, budget: Budget) -> _Swap:
        budget.spend()
        here, there = self._table_of[player], self._table_of[other]
        before = self._clashes_in_seat(player, player) + self._clashes_in_seat(other, other)
        after = self._clashes_in_seat(player, other) + self._clashes_in_seat(other, player)
        return _Swap(after - before, 2 * (there - here) * (self._home[other] - self._home[player]), player, other)

    def _clashes_of(self, player: int) -> int:
        return self._clashes_in_seat(player, player)

    def _clashes_in_seat(self, player: int, seat_of: int) -> int:
        met, unit, total = self._met[player], self._units_count and self._units[player], 0
        for mate in self.tables[self._table_of[seat_of]]:
            if mate != seat_of:
                if mate in met:
                    total += REPEAT
                if unit and unit == self._units[mate]:
                    total += 1
        return total

    def _make(self, swap: _Swap) -> None:
        here, there = self._table_of[swap.player], self._table_of[swap.other]
        self.tables[here][self.tables[here].index(swap.player)] = swap.other
        self.tables[there][self.tables[there].index(swap.other)] = swap.player
        self._table_of[swap.player], self._table_of[swap.other] = there, here
