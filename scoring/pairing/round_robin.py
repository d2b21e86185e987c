"""Round robin, by Berger tables."""

from collections.abc import Sequence


def round_robin_length(teams: int) -> int:
    return teams - 1 + teams % 2 if teams > 1 else 0


def berger_round(teams: Sequence[int], index: int) -> list[tuple[int, ...]]:
    """The tables of round `index`, counted from 0, with the earlier team first. A team on its own has the bye."""
    circle = round_robin_length(len(teams))
    # The last team, or the empty seat of an odd field, stays put while the others turn by half a circle each round.
    turn = index * (circle + 1) // 2
    tables = [(turn % circle, circle)]
    tables += [((turn + step) % circle, (turn - step) % circle) for step in range(1, (circle + 1) // 2)]
    return [tuple(teams[place] for place in sorted(table) if place < len(teams)) for table in tables]
