"""What makes two teams bad opponents: they have met, or they come from one unit."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Table = tuple[int, int]


class Cost(NamedTuple):
    """Compares as the criteria do: one rematch is worse than any number of same-unit tables."""

    rematches: int
    same_unit: int


@dataclass(frozen=True)
class Clashes:
    """Whatever the rules do not ask to avoid is left empty."""

    met: Mapping[int, Collection[int]]
    units: Mapping[int, str]

    def have_met(self, team: int, other: int) -> bool:
        # Asking both ways is far cheaper than completing a one-sided history, of which pairing reads very little.
        return other in self.met.get(team, ()) or team in self.met.get(other, ())

    def share_unit(self, team: int, other: int) -> bool:
        unit = self.units.get(team)
        return bool(unit) and unit == self.units.get(other)

    def unit_sizes(self, teams: Iterable[int]) -> Counter[str]:
        return Counter(filter(None, map(self.units.get, teams)))

    def cost(self, tables: Collection[Table]) -> Cost:
        return Cost(sum(self.have_met(*table) for table in tables), sum(self.share_unit(*table) for table in tables))

    def floor(self, teams: Sequence[int]) -> Cost:
        """Return a cost that no pairing of these teams can beat: a unit with over half of them must play itself."""
        largest = max(self.unit_sizes(teams).values(), default=0)
        return Cost(0, max(0, largest - len(teams) // 2))
