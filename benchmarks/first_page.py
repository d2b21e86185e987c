"""The first team's page after a start and after a withdrawal, against computing the standings."""

import time
from collections.abc import Iterator

from benchmarks.events import ROUNDS, Event, before_the_last_round
from benchmarks.growth import STANDINGS
from benchmarks.report import Figure, ms, report
from benchmarks.serving import installation, options, started

TEAMS = 6400
TURNS = 3
MOST_TIMES = 3


def _until_a_page(event: Event, withdrawn: int | None = None) -> float:
    """The withdrawal is timed too, as it reads the event again for its own answer."""
    event.site.send("GET", "/health/")
    start = time.perf_counter()
    if withdrawn:
        event.call("PATCH", f"teams/{withdrawn}/", {"status": "withdrawn"})
    event.site.send("GET", f"/e/{event.slug}/teams/{withdrawn or TEAMS}/")
    return time.perf_counter() - start


def figures(environment: dict[str, str]) -> Iterator[Figure]:
    with started(environment, processes=1) as site:
        event = before_the_last_round(site, TEAMS)
        event.pair()
        event.publish(ROUNDS)
    turns = []
    for turn in range(TURNS):
        with started(environment, processes=1) as event.site:
            turns.append((_until_a_page(event), _until_a_page(event, withdrawn=turn + 2), STANDINGS.seconds(event)))
    *firsts, standings = map(min, zip(*turns, strict=True))
    for after, first in zip(("a start", "a withdrawal"), firsts, strict=True):
        yield Figure(
            f"The first page after {after}, {TEAMS:,} teams, {site.database}",
            f"{ms(first)} against {ms(standings)}: {first / standings:.1f}×",
            f"At most {MOST_TIMES}× computing the standings",
            first <= MOST_TIMES * standings,
        )


if __name__ == "__main__":
    with installation(postgres=options(__doc__).parse_args().postgres) as empty:
        report(figures(empty))
