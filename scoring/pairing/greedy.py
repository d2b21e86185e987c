"""The fast part of Swiss pairing: each team in turn takes the highest opponent that keeps `Clashes.floor` in reach.

An opponent is passed over only if taking it would certainly cost more than the floor. So whenever the teams left over
can be paired at their own floor, the tables made here are those of the best pairing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heapify, heapreplace

from scoring.pairing.clashes import Clashes, Table


def pair_greedily(teams: Sequence[int], clashes: Clashes) -> list[Table]:
    """Tables from the top down, as far as the first team that finds no opponent."""
    return _keeping_units_apart(teams, clashes) if clashes.units else _avoiding_rematches(teams, clashes)


def _avoiding_rematches(teams: Sequence[int], clashes: Clashes) -> list[Table]:
    have_met = clashes.have_met
    waiting = list(reversed(teams))
    tables: list[Table] = []
    while waiting:
        team = waiting.pop()
        place = len(waiting) - 1
        while have_met(team, waiting[place]):
            place -= 1
            if place < 0:
                return tables
        tables.append((team, waiting.pop(place)))
    return tables


def _keeping_units_apart(teams: Sequence[int], clashes: Clashes) -> list[Table]:
    field = _Field([clashes.units.get(team) or "" for team in teams], clashes.unit_sizes(teams))
    tables: list[Table] = []
    for place, team in enumerate(teams):
        if field.seated[place]:
            continue
        chosen = next((other for other in field.opponents(place) if not clashes.have_met(team, teams[other])), None)
        if chosen is None:
            break
        field.seat(place)
        field.seat(chosen)
        tables.append((team, teams[chosen]))
    return tables


class _Field:
    """The teams still to be seated, by their place in the ranking, and how many of them each unit has."""

    def __init__(self, units: list[str], sizes: Counter[str]) -> None:
        self.seated = [False] * len(units)
        self._units = units
        self._sizes = sizes
        self._left = len(units)
        self._by_size = [(-size, unit) for unit, size in sizes.items()]
        heapify(self._by_size)
        self._resume_at: dict[tuple[str, bool], int] = {}

    def seat(self, place: int) -> None:
        self.seated[place] = True
        self._left -= 1
        if unit := self._units[place]:
            self._sizes[unit] -= 1

    def opponents(self, place: int) -> Iterator[int]:
        """Whom the highest waiting team may take without adding a same-unit table to the round, highest first."""
        own, largest = self._units[place], self._largest_unit()
        surplus = self._sizes[largest] - self._left // 2
        if surplus >= 0 and own != largest:
            return self._below(place, largest, inside=True)
        if surplus > 0 or not own:
            return (other for other in range(place + 1, len(self.seated)) if not self.seated[other])
        return self._below(place, own, inside=False)

    def _largest_unit(self) -> str:
        while self._by_size:
            noted, unit = self._by_size[0]
            if -noted == self._sizes[unit]:
                return unit
            heapreplace(self._by_size, (-self._sizes[unit], unit))
        return ""

    def _below(self, place: int, unit: str, *, inside: bool) -> Iterator[int]:
        # Resuming where the same search first succeeded keeps a ranking that is sorted by unit from being quadratic.
        search = unit, inside
        start = max(place + 1, self._resume_at.get(search, 0))
        first = True
        for other in range(start, len(self.seated)):
            if not self.seated[other] and (self._units[other] == unit) == inside:
                if first:
                    self._resume_at[search], first = other, False
                yield other
