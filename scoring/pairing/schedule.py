"""Whether some more rounds can be played with no rematch: a search for disjoint perfect matchings, on a budget.

Teams are places 0, 1, 2… here, and a set of them is the bits of an integer.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from random import Random
from typing import TypeAlias

from scoring.pairing.clashes import Table

Graph: TypeAlias = tuple[int, ...]
"""For each place, those that it may still meet."""
Round: TypeAlias = list[Table]


class OutOfSteps(Exception):
    """The search gave up, with the question still open."""


@dataclass
class Budget:
    """Counted in steps and not in seconds, so that every machine pairs alike."""

    steps: float

    def spend(self) -> None:
        self.steps -= 1
        if self.steps < 0:
            raise OutOfSteps


def places_in(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def without(graph: Graph, tables: Iterable[Table]) -> Graph:
    left = list(graph)
    for place, other in tables:
        left[place] &= ~(1 << other)
        left[other] &= ~(1 << place)
    return tuple(left)


def fewest_opponents(graph: Graph) -> int:
    return min(map(int.bit_count, graph))


def _can_even_out(graph: Graph, rounds: int) -> bool:
    """Whether meetings can be dropped so that every place has exactly one a round. Slow beyond a dozen places."""

    @cache
    def can_drop(spare: tuple[int, ...]) -> bool:
        place = next((place for place, count in enumerate(spare) if count), None)
        if place is None:
            return True
        return any(
            can_drop(tuple(0 if one == place else count - (one in dropped) for one, count in enumerate(spare)))
            for dropped in combinations((other for other in places_in(graph[place]) if spare[other]), spare[place])
        )

    return fewest_opponents(graph) >= rounds and can_drop(tuple(others.bit_count() - rounds for others in graph))


@dataclass
class Scheduler:
    small: bool
    """In a small field a dearer test refutes at once what would take seconds to exhaust."""
    _impossible: set[tuple[Graph, int]] = field(default_factory=set)
    # Taking opponents in order tends to leave odd cliques for the last rounds. A fixed seed mixes them repeatably.
    _random: Random = field(default_factory=lambda: Random(0))

    def schedule(self, graph: Graph, rounds: int, budget: Budget) -> list[Round] | None:
        """That many rounds, or None if there are none."""
        if not rounds:
            return []
        if (graph, rounds) in self._impossible:
            return None
        # Rounds can come in any order. So one meeting of the tightest place is either in the next round, or in none.
        left, everyone = graph, (1 << len(graph)) - 1
        place = min(range(len(graph)), key=lambda one: graph[one].bit_count())
        while _can_even_out(left, rounds) if self.small else fewest_opponents(left) >= rounds:
            table = place, self._random.choice(list(places_in(left[place])))
            for others in self._seatings(left, everyone ^ (1 << place) ^ (1 << table[1]), budget):
                tables = [table, *others]
                if (later := self.schedule(without(left, tables), rounds - 1, budget)) is not None:
                    return [tables, *later]
            left = without(left, [table])
        self._impossible.add((graph, rounds))
        return None

    def _seatings(self, graph: Graph, waiting: int, budget: Budget) -> Iterator[Round]:
        budget.spend()
        if not waiting:
            yield []
            return
        place = min(places_in(waiting), key=lambda one: (graph[one] & waiting).bit_count())
        opponents = list(places_in(graph[place] & waiting))
        self._random.shuffle(opponents)
        for other in opponents:
            for rest in self._seatings(graph, waiting ^ (1 << place) ^ (1 << other), budget):
                yield [(place, other), *rest]
