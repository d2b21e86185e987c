"""Groups (分组): their order, dealing teams into them, and taking the best out of them."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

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


def deal_into_groups(by_lot: Sequence[int], groups: int, units: Mapping[int, str] | None = None) -> dict[int, str]:
    """Deal lot 1 to group A, lot 2 to group B, and round again, departing from that to spread any `units` evenly.

    A pot is `groups` teams that follow one another by lot, or within their unit. Each team lies in a pot of both
    kinds, and no pot sends two to one group. That is an edge colouring of a bipartite graph, which always exists.
    """
    pots: defaultdict[Hashable, dict[int, int]] = defaultdict(dict)
    pots_of: dict[int, tuple[dict[int, int], dict[int, int]]] = {}
    group_of: dict[int, int] = {}
    counted: Counter[Hashable] = Counter()
    for place, team in enumerate(by_lot):
        unit = (units and units.get(team)) or team
        by_lots, by_unit = pots_of[team] = pots[place // groups], pots[unit, counted[unit] // groups]
        counted[unit] += 1
        in_turn = [(place + step) % groups for step in range(groups)]
        group = min((one for one in in_turn if one not in by_lots), key=by_unit.__contains__)
        if group in by_unit:
            _trade(by_unit[group], group, next(one for one in in_turn if one not in by_unit), group_of, pots_of)
        group_of[team] = group
        by_lots[group] = by_unit[group] = team
    names = {group_of[team]: name for team, name in zip(by_lot[:groups], string.ascii_uppercase, strict=False)}
    return {team: names[group] for team, group in group_of.items()}


def _trade(
    team: int, group: int, other: int, group_of: dict[int, int], pots_of: Mapping[int, Sequence[dict[int, int]]]
) -> None:
    """Move a team to the other group, whoever it would clash with there to the first, and so on along the chain."""
    chain = [team]
    while clash := pots_of[chain[-1]][(len(chain) + 1) % 2].get(other if len(chain) % 2 else group):
        chain.append(clash)
    for moving in chain:
        for pot in pots_of[moving]:
            del pot[group_of[moving]]
    for moving in chain:
        group_of[moving] = other if group_of[moving] == group else group
        for pot in pots_of[moving]:
            pot[group_of[moving]] = moving
