"""Saving one result through the API, in a small event and in a large one."""

import time
from statistics import median

from benchmarks.events import LARGE, ROUNDS, Event, Table, before_the_last_round
from benchmarks.report import Figure, ms, report
from benchmarks.serving import Site, options, serving

SMALL = 64
MOST_TIMES = 2


def save(event: Event, table: Table) -> float:
    path, result = f"rounds/{ROUNDS}/tables/{table['number']}/result/", {"revision": 0, **event.sheet(table)}
    start = time.perf_counter()
    event.call("PUT", path, result)
    return time.perf_counter() - start


def figure(site: Site) -> Figure:
    events = [before_the_last_round(site, teams) for teams in (SMALL, LARGE)]
    for event in events:
        event.pair()
    rounds = [event.publish(ROUNDS) for event in events]
    # In turns, so that whatever else the machine does slows both alike.
    times = [list(map(save, events, tables)) for tables in zip(*rounds, strict=False)]
    small, large = map(median, zip(*times, strict=True))
    return Figure(
        f"Saving one result, {SMALL} → {LARGE:,} teams, {site.database}",
        f"{ms(small)} → {ms(large)}: {large / small:.2f}×",
        f"At most {MOST_TIMES}×",
        large <= MOST_TIMES * small,
    )


if __name__ == "__main__":
    with serving(postgres=options(__doc__).parse_args().postgres) as running:
        report([figure(running)])
