"""`pair_swiss` against the PyPI package swisspair, on round 9 of simulated events."""

import random
import timeit
from collections.abc import Callable
from statistics import median

import swisspair

from benchmarks.report import Figure, ms, report
from scoring.pairing import pair_swiss

SEEDS = range(5)
TIMES_AS_FAST = 5


def compare(size: int, seed: int) -> tuple[float, float, bool]:
    """Our time, theirs, and whether the tables are the same."""
    ranking, points, met = _after_eight_rounds(size, random.Random(seed))
    players = [
        swisspair.Player(str(team), points[team], rank, cannot_be_paired_against_ids=set(map(str, met[team])))
        for rank, team in enumerate(ranking, start=1)
    ]
    ours = {frozenset(table) for table in pair_swiss(ranking, met).tables}
    theirs = {frozenset((int(one.p1.id), int(one.p2.id))) for one in swisspair.create_matches(players, True)}
    return (
        _best_time(lambda: pair_swiss(ranking, met)),
        _best_time(lambda: swisspair.create_matches(players, power_pairing=True)),
        ours == theirs,
    )


def _after_eight_rounds(size: int, chance: random.Random) -> tuple[list[int], dict[int, int], dict[int, set[int]]]:
    ranking = list(range(1, size + 1))
    points = dict.fromkeys(ranking, 0)
    met: dict[int, set[int]] = {team: set() for team in ranking}
    for _round in range(8):
        for one, other in pair_swiss(ranking, met).tables:
            met[one].add(other)
            met[other].add(one)
            earned = chance.choice((0, 0, 1, 2, 2))
            points[one] += earned
            points[other] += 2 - earned
        ranking.sort(key=lambda team: -points[team])
    return ranking, points, met


def _best_time(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=3))


def figure(size: int) -> Figure:
    ours, theirs, same = zip(*(compare(size, seed) for seed in SEEDS), strict=True)
    ratio = median(theirs) / median(ours)
    return Figure(
        f"`pair_swiss`, round 9, {size:,} teams",
        f"{ms(median(ours))} against {ms(median(theirs))}: {ratio:.0f}×; same tables in {sum(same)} of {len(same)}",
        f"{TIMES_AS_FAST}× as fast as `swisspair`, same tables",
        ratio >= TIMES_AS_FAST and all(same),
    )


if __name__ == "__main__":
    report([figure(1024), figure(4096)])
