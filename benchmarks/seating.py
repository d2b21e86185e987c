"""Repeat meetings and distance from rank order at tables of three and four: `python -m benchmarks.seating`."""

import argparse
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import permutations
from random import Random
from statistics import mean

from scoring.pairing.larger_tables import seat_by_rank


@dataclass
class Simulated:
    repeats: int = 0
    tables_away: list[int] = field(default_factory=list)
    """For each player in each round after the first, how far the table was from that of plain rank order."""
    slowest: float = 0


def simulate(players: int, size: int, rounds: int, seed: int, *, swaps: bool = True) -> Simulated:
    """One event, in which scores are a lasting skill plus luck."""
    chance, event = Random(seed), Simulated()
    skill = [chance.gauss(0, 4) for _player in range(players)]
    points = [0.0] * players
    met: defaultdict[int, set[int]] = defaultdict(set)
    byes: Counter[int] = Counter()
    for played in range(rounds):
        ranking = sorted(range(players), key=lambda player: -points[player])
        started = time.process_time()
        seated = seat_by_rank(ranking, size, met, byes=byes, avoid_rematches=swaps)
        event.slowest = max(event.slowest, time.process_time() - started)
        byes.update(seated.byes)
        playing = (player for player in ranking if player not in seated.byes)
        home = {player: place // size for place, player in enumerate(playing)}
        for number, table in enumerate(seated.tables):
            event.tables_away += [abs(home[player] - number) for player in table if played]
            for player, other in permutations(table, 2):
                event.repeats += player < other and other in met[player]
                met[player].add(other)
            gains = [chance.gauss(skill[player], 10) for player in table]
            for player, gain in zip(table, gains, strict=True):
                points[player] += gain - sum(gains) / size
    return event


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[48, 96, 192])
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--seeds", type=int, default=50)
    options = parser.parse_args()
    print("| Players | At a table | Repeats per event, plain order | Events with a repeat ", end="")
    print("| Tables from rank order: mean | 95th percentile | Furthest | Slowest round |\n" + "|---" * 8 + "|")
    for size in 3, 4:
        for players in options.players:
            plain = [simulate(players, size, options.rounds, seed, swaps=False) for seed in range(options.seeds)]
            events = [simulate(players, size, options.rounds, seed) for seed in range(options.seeds)]
            away = sorted(distance for event in events for distance in event.tables_away)
            print(
                f"| {players} | {size} | {mean(event.repeats for event in plain):.1f} "
                f"| {sum(event.repeats > 0 for event in events)} of {len(events)} "
                f"| {mean(away):.2f} | {away[len(away) * 95 // 100]} | {away[-1]} "
                f"| {max(event.slowest for event in events):.2f} s |",
                flush=True,
            )


if __name__ == "__main__":
    main()
