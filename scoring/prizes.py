"""Who wins which prize."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from scoring.fields import Text, Whole, rule
from scoring.limits import MAX_TEAMS
from scoring.messages import gettext_noop as _
from scoring.standings.places import with_places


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
    eligible = (ranked for ranked in ranks if ranked[0] not in passed_over)
    prizes = {}
    for place, (team, _rank) in with_places(eligible, lambda ranked: ranked[1]):
        if place > places:
            break
        prizes[team] = Prize(
            place, next((t.name for t, last in zip(tiers, last_places, strict=True) if place <= last), "")
        )
    return prizes
