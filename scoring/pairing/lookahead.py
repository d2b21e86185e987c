"""Keeps a small field from a dead end: the best round after which the planned ones need no rematch or second bye."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import inf

from scoring.limits import MAX_ROUNDS
from scoring.pairing.clashes import Clashes, Table
from scoring.pairing.schedule import Budget, Graph, OutOfSteps, Round, Scheduler, fewest_opponents, places_in, without

EXACT_UP_TO = 10
# In a larger field no event is long enough for a team to meet half of it.
MOST_TEAMS = 2 * MAX_ROUNDS
MOST_STEPS = 60_000
ATTEMPTS = 4


def look_ahead(
    ranking: Sequence[int], clashes: Clashes, byes: Mapping[int, int], tables: Sequence[Table], rounds_left: int
) -> list[Table] | None:
    """Tables to play in place of these, the best for this round alone. None if they will do, or if no others would.

    In an odd field the team left over has the bye.
    """
    if rounds_left < 1 or not 2 < len(ranking) <= MOST_TEAMS:
        return None
    search = _Search(ranking, clashes, byes, rounds_left)
    # Whoever may still meet half the field can be paired, whatever was played before (Dirac's theorem).
    if fewest_opponents(search.graph) - rounds_left >= len(search.graph) // 2:
        return None
    # If even the best round holds a rematch, so will every later one.
    if clashes.cost(tables).rematches:
        return None
    better = search.better_than(search.as_round(tables))
    return None if better is None else search.as_tables(better)


class _Search:
    """Teams are their places in the ranking. In an odd field one more place stands for the bye."""

    def __init__(self, ranking: Sequence[int], clashes: Clashes, byes: Mapping[int, int], rounds_left: int) -> None:
        self._ranking, self._clashes, self._rounds_left = ranking, clashes, rounds_left
        self._places = {team: place for place, team in enumerate(ranking)}
        self._bye = len(ranking)
        self._byes = [byes.get(team, 0) for team in ranking]
        self._exact = len(ranking) <= EXACT_UP_TO
        self._scheduler = Scheduler(small=self._exact)
        self._budget = Budget(inf if self._exact else MOST_STEPS)
        self.graph = self._open_meetings()

    def as_round(self, tables: Sequence[Table]) -> Round:
        seated = [(self._places[team], self._places[other]) for team, other in tables]
        left_over = set(range(self._bye)).difference(*seated)
        return [*seated, *((place, self._bye) for place in left_over)]

    def as_tables(self, seated: Round) -> list[Table]:
        ordered = sorted(map(sorted, seated))
        return [(self._ranking[place], self._ranking[other]) for place, other in ordered if other != self._bye]

    def better_than(self, plain: Round) -> Round | None:
        if self._leaves_a_way(plain):
            return None
        # Only a second bye makes a round that is no part of a full schedule.
        whole = self._schedule(self.graph, self._rounds_left + 1)
        if whole is None and not (any(self._byes) and self._bye % 2 and self._schedule(self.graph, self._rounds_left)):
            return None
        with suppress(OutOfSteps):
            found = next(filter(self._leaves_a_way, self._best_first()), None)
            whole = [found, *(whole or ())] if found else whole
        best = min(whole or (), key=self._badness, default=None)
        return None if best is None or self.as_tables(best) == self.as_tables(plain) else best

    def _open_meetings(self) -> Graph:
        size = self._bye + self._bye % 2
        met = [
            (place, self._places[other])
            for team, place in self._places.items()
            for other in self._clashes.met.get(team, ())
            if other in self._places
        ]
        had_bye = [(place, self._bye) for place, count in enumerate(self._byes) if count and size > self._bye]
        return without(tuple(((1 << size) - 1) ^ (1 << place) for place in range(size)), met + had_bye)

    def _leaves_a_way(self, seated: Round) -> bool:
        return self._schedule(without(self.graph, seated), self._rounds_left) is not None

    def _schedule(self, graph: Graph, rounds: int) -> list[Round] | None:
        """Past the exact size a search that flounders is begun again, which finds more than persisting does."""
        allowance = inf if self._exact else 500 + 2 * len(graph) * rounds
        for _attempt in range(ATTEMPTS):
            if self._budget.steps <= 0:
                break
            budget = Budget(allowance)
            try:
                return self._scheduler.schedule(graph, rounds, budget)
            except OutOfSteps:
                continue
            finally:
                self._budget.steps -= 0 if self._exact else allowance - budget.steps
        return None

    def _badness(self, seated: Round) -> tuple[object, ...]:
        bye = [self._bye_order(min(table)) for table in seated if self._bye in table]
        tables = self.as_tables(seated)
        return bye, self._clashes.cost(tables), [self._places[other] for _team, other in tables]

    def _bye_order(self, place: int) -> tuple[int, int]:
        return self._byes[place], -place

    def _best_first(self) -> Iterator[Round]:
        """Every round with no rematch."""
        everyone = (1 << self._bye) - 1
        sitting_out = [[(place, self._bye)] for place in sorted(range(self._bye), key=self._bye_order)]
        for bye in sitting_out if self._bye % 2 else [[]]:
            waiting = everyone - sum(1 << place for place, _bye in bye)
            for same_unit in range(self._bye // 2 + 1 if self._clashes.units else 1):
                yield from (tables + bye for tables in self._top_down(waiting, same_unit))

    def _top_down(self, waiting: int, same_unit: int) -> Iterator[Round]:
        """The seatings that have exactly this many same-unit tables."""
        self._budget.spend()
        places = list(places_in(waiting))
        if (
            not self._clashes.floor([self._ranking[place] for place in places]).same_unit
            <= same_unit
            <= len(places) / 2
        ):
            return
        if not places:
            yield []
        elif all(self.graph[place] & waiting for place in places):
            place = places[0]
            for other in places_in(self.graph[place] & waiting):
                shared = self._clashes.share_unit(self._ranking[place], self._ranking[other])
                for rest in self._top_down(waiting ^ (1 << place) ^ (1 << other), same_unit - shared):
                    yield [(place, other), *rest]
