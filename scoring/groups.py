"""Groups (分组): their order, dealing teams into them, and taking the best out of them."""

import re
import string
from collections.abc import Sequence
from itertools import chain

MAX_GROUPS = len(string.ascii_uppercase)

_COUNTING_WORDS = str.maketrans(
    {
        word: f" {value} "
        for words in ("一二三四五六七八九十", "甲乙丙丁戊己庚辛壬癸")
        for value, word in enumerate(words, 1)
    }
)


def group_order(name: str) -> tuple[list[str], str]:
    """A sort key that counts as people do: 2 before 10, 二 before 三, and 乙 before 丙."""
    parts = re.split(r"([0-9]+)", name.translate(_COUNTING_WORDS))
    return [part.zfill(9) if part.isdecimal() else part for part in parts], name


def deal_into_groups(by_lot: Sequence[int], groups: int) -> dict[int, str]:
    """Lot 1 to group A, lot 2 to group B, and round again."""
    return {team: string.ascii_uppercase[place % groups] for place, team in enumerate(by_lot)}


def seeds_from(groups: Sequence[Sequence[int]], each: int) -> list[int]:
    """The winners, then the runners-up in the same order of groups, so that a bracket begins across groups."""
    return list(chain.from_iterable(zip(*(group[:each] for group in groups), strict=True)))
