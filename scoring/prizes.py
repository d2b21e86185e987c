"""Who wins which prize."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from scoring.fields import Text, Whole, rule
from scoring.limits import MAX_TEAMS
from scoring.messages import gettext_noop as _


@dataclass(frozen=True, kw_only=True)
class Tier:
    name: str = rule(Text(), _("Name of the prize"), default="—")
    places: int = rule(Whole(1, MAX_TEAMS), _("How many"), default=1)


class Prize(NamedTuple):
    place: int
    """Among the teams that may win one."""
    tier: str
    """Empty where prizes have no names."""


def award(
    ranks: Iterable[tuple[int, int]], places: int, tiers: Sequence[Tier], passed_over: Collection[int]
) -> dict[int, Prize]:
    """Return each winner's prize.

    `ranks` holds each team with its rank, best first. Teams that share a rank share the better prize.
    """
    last_places = list(accumulate(tier.places for tier in tiers))
    made_way: list[int] = []
    prizes = {}
    for team, rank in ranks:
        if team in passed_over:
            made_way.append(rank)
            continue
        place = rank - bisect_left(made_way, rank)
        if place > places:
            break
        prizes[team] = Prize(
            place, next((t.name for t, last in zip(tiers, last_places, strict=True) if place <= last), "")
        )
    return prizes
