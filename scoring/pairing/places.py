"""Where paired teams sit in the hall: the table's number, and who takes north-south."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count


def number_tables(
    tables: Sequence[Sequence[int]], fixed: Mapping[int, int], taken: Collection[int] = (), first: int = 1
) -> list[int]:
    """A team that cannot move keeps its fixed table. The others take the free numbers in order, from `first`."""
    used = set(taken)
    claimed: dict[int, int] = {}
    for index, teams in enumerate(tables):
        if wanted := next((fixed[team] for team in teams if team in fixed and fixed[team] not in used), None):
            claimed[index] = wanted
            used.add(wanted)
    free = (number for number in count(first) if number not in used)
    return [claimed.get(index) or next(free) for index in range(len(tables))]


def number_matches(
    matches: Sequence[Sequence[int]], boards: int, fixed: Mapping[int, int], taken: Collection[int] = (), first: int = 1
) -> list[range]:
    """Give each match a run of tables. A team that cannot move has the run that its fixed table is in."""
    spare = (first - 1) % boards  # The runs are laid so that one of them begins at `first`.

    def run_of(table: int) -> int:
        return max(1, (table - spare - 1) // boards + 1)

    runs = number_tables(
        matches, {team: run_of(table) for team, table in fixed.items()}, set(map(run_of, taken)), run_of(first)
    )
    return [range(spare + (run - 1) * boards + 1, spare + run * boards + 1) for run in runs]


def north_south(teams: Sequence[int], history: Mapping[int, Sequence[bool]], table: int) -> int:
    """The team that has sat north-south less often, then less lately. `history` says when each team did."""

    def claim(team: int) -> tuple[int, list[bool]]:
        sat = history.get(team, ())
        return 2 * sum(sat) - len(sat), list(reversed(sat))

    # Between equals the tables alternate, so that higher teams are not favoured.
    return min(teams if table % 2 else reversed(teams), key=claim)
