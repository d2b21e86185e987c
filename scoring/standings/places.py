"""Numbering a list in which equals share a place."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def with_places(best_first: Iterable[Item], merit: Callable[[Item], Hashable]) -> Iterator[tuple[int, Item]]:
    """As `enumerate` from 1, but items of one merit all get the place of the first: 1, 2, 2, 4."""
    first_place_with: dict[Hashable, int] = {}
    for place, item in enumerate(best_first, start=1):
        yield first_place_with.setdefault(merit(item), place), item
