"""Groups (分组): their order, dealing teams into them, and taking the best out of them."""

import re
import string
from collections.abc import Sequence

MAX_GROUPS = len(string.ascii_uppercase)

_COUNTING_WORDS = str.maketrans(
    {
        word: str(value)
        for words in ("一二三四五六七八九", "甲乙丙丁戊己庚辛壬癸")
        for value, word in enumerate(words, 1)
    }
)


def group_order(name: str) -> tuple[list[str], str]:
    """A sort key that counts as people do: 2 before 10, 二 before 三, 十 before 十一, and 乙 before 丙."""
    in_digits = re.sub(
        r"([0-9]?)十([0-9]?)", lambda tens: (tens[1] or "1") + (tens[2] or "0"), name.translate(_COUNTING_WORDS)
    )
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"([0-9]+)", in_digits)], name


def deal_into_groups(by_lot: Sequence[int], groups: int) -> dict[int, str]:
    """Lot 1 to group A, lot 2 to group B, and round again."""
    return {team: string.ascii_uppercase[place % groups] for place, team in enumerate(by_lot)}
