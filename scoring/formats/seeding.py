"""Where each seed stands in the first round of a bracket."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from scoring.formats.bracket import Seed, Source
from scoring.formats.format import Group


def first_round(group: Group) -> list[Source]:
    """List a bracket's lines from top to bottom. A seed past the last team is a bye."""
    if group.lines:
        seed_at = {line: seed for seed, line in enumerate(group.lines, start=1)}
        size = 2 ** max(group.lines).bit_length() if len(group.lines) > 1 else 1
        return [Seed(seed_at.get(line, len(group.seeds) + 1)) for line in range(size)]
    return [Seed(number) for number in lines_apart(max(len(group.seeds) - 1, 0).bit_length(), group.came_from)]


def standard_lines(rounds: int) -> list[int]:
    """List the seeds from top to bottom: 1, 8, 4, 5, 2, 7, 3, 6 for three rounds."""
    order = [1]
    for _round in range(rounds):
        order = [seed for higher in order for seed in (higher, 2 * len(order) + 1 - higher)]
    return order


@lru_cache(maxsize=16)
def lines_apart(rounds: int, came_from: tuple[str, ...]) -> Sequence[int]:
    """List the seeds from top to bottom so that group mates are kept apart. `came_from` names each seed's group.

    A group's top two go into opposite halves, and no two of a group meet at once if that can be avoided. Teams trade
    lines only with those that had the same place in their groups, while that is enough.
    """
    lines = standard_lines(rounds)
    if len(set(came_from)) < 2:
        return lines
    members: defaultdict[str, list[int]] = defaultdict(list)
    by_place: defaultdict[int, list[int]] = defaultdict(list)
    for seed, group in enumerate(came_from, start=1):
        by_place[len(members[group])].append(seed)
        members[group].append(seed)
    bracket = _Lines(lines, dict(enumerate(came_from, start=1)), members)
    for seeds in by_place.values():
        bracket.deal(seeds)
    for seed in range(len(came_from), 0, -1):
        bracket.part_from_its_mate(seed)
    return bracket.seeds


class _Lines:
    def __init__(self, seeds: list[int], group_of: dict[int, str], members: dict[str, list[int]]) -> None:
        self.seeds, self._group_of, self._members = seeds, group_of, members
        self._line_of = {seed: line for line, seed in enumerate(seeds)}

    def deal(self, seeds: Sequence[int]) -> None:
        """Share these seeds' lines out among them: each in turn takes the best that suits it."""
        free = [self._line_of[seed] for seed in seeds]
        for line in free:
            self.seeds[line] = 0
        for seed in seeds:
            in_half = (line for line in free if self._in_right_half(seed, line))
            line = next((line for line in free if self._suits(seed, line)), next(in_half, free[0]))
            free.remove(line)
            self.seeds[line], self._line_of[seed] = seed, line

    def part_from_its_mate(self, seed: int) -> None:
        """If it meets a group mate, trade it with the nearest seed for which that suits both."""
        if not self._meets_a_mate(seed, self._line_of[seed]):
            return
        others = [other for other, group in self._group_of.items() if self._members[group][0] != other]
        for other in sorted(others, key=lambda other: abs(other - seed)):
            own_line, other_line = self._line_of[seed], self._line_of[other]
            if own_line ^ 1 != other_line and self._suits(seed, other_line) and self._suits(other, own_line):
                self.seeds[own_line], self.seeds[other_line] = other, seed
                self._line_of[seed], self._line_of[other] = other_line, own_line
                return

    def _suits(self, seed: int, line: int) -> bool:
        return self._in_right_half(seed, line) and not self._meets_a_mate(seed, line)

    def _in_right_half(self, seed: int, line: int) -> bool:
        winner, *runner_up = self._members[self._group_of[seed]][:2]
        half = len(self.seeds) // 2
        return seed not in runner_up or line // half != self._line_of[winner] // half

    def _meets_a_mate(self, seed: int, line: int) -> bool:
        return self._group_of.get(self.seeds[line ^ 1]) == self._group_of[seed]
