"""Numbering a list in which equals share a place."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def with_places(best_first: Iterable[Item], merit: Callable[[Item], object]) -> Iterator[tuple[int, Item]]:
    """As `enumerate` from 1, but neighbours of equal merit all get the place of the first: 1, 2, 2, 4."""
    place, merit_above = 0, None
    for number, item in enumerate(best_first, start=1):
        own = merit(item)
        if number == 1 or own != merit_above:
            place, merit_above = number, own
        yield place, item
