"""Time and memory of pairing, the standings and the workbook through the API, for ten times the teams.

With `--against`, the time of pairing the larger field here and in another checkout.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.events import LARGE, ROUNDS, Event, before_the_last_round
from benchmarks.report import Figure, mb, ms, report
from benchmarks.serving import Site, options, serving

SMALL = 410
MOST_TIMES = 12
MOST_OF_THE_OTHERS_TIME = 0.5


@dataclass(frozen=True)
class Work:
    name: str
    method: str
    path: str
    turns: int = 3
    corrected_round: int = 1
    """Every ranking and workbook rests on round 1, so none that the server has kept can answer after that changes."""

    def seconds(self, event: Event) -> float:
        with self._afresh(event):
            start = time.perf_counter()
            event.site.send(self.method, event.path(self.path))
            return time.perf_counter() - start

    def processor_seconds(self, event: Event) -> float:
        with self._afresh(event):
            start = event.site.processor_seconds()
            event.site.send(self.method, event.path(self.path))
            return event.site.processor_seconds() - start

    def peak_bytes(self, event: Event) -> int:
        """Python's own allocations. Tracing them is slow, so this is a run of its own."""
        with self._afresh(event):
            event.site.send("GET", "/probe/start-tracing/")
            event.site.send(self.method, event.path(self.path))
            return int(event.site.call("GET", "/probe/stop-tracing/")["peak"])

    @contextmanager
    def _afresh(self, event: Event) -> Iterator[None]:
        _correct(event, self.corrected_round)
        yield
        if self.method == "POST":
            event.site.send("DELETE", event.path(f"rounds/{ROUNDS}/"))


STANDINGS = Work("Standings", "GET", "standings/")
WORK = (
    Work(f"Pairing round {ROUNDS}", "POST", "rounds/"),
    STANDINGS,
    Work("Standings workbook", "GET", "standings.xlsx", turns=1),
)
COMPARED = (
    Work(f"Pairing round {ROUNDS} after a result of round {ROUNDS - 1}", "POST", "rounds/", 5, ROUNDS - 1),
    Work(f"Pairing round {ROUNDS} after a correction of round 1", "POST", "rounds/", 5),
)


def _correct(event: Event, number: int) -> None:
    table = event.call("GET", f"rounds/{number}/")["tables"][0]
    revision = table["revision"]
    levels = dict(zip(table["teams"], ("A+", "23"[revision % 2]), strict=True))
    result = {"revision": revision, "levels": levels, "reason": "benchmark"}
    event.call("PUT", f"rounds/{number}/tables/1/result/", result)


def figures(site: Site, *, memory: bool) -> Iterator[Figure]:
    events = [before_the_last_round(site, teams) for teams in (SMALL, LARGE)]
    for work in WORK:
        if memory:
            less, more = (float(work.peak_bytes(event)) for event in events)
        else:
            turns = [[work.seconds(event) for event in events] for _turn in range(work.turns)]
            less, more = map(min, zip(*turns, strict=True))
        what, shown = ("memory", mb) if memory else ("time", ms)
        yield Figure(
            f"{work.name}, {what}, {SMALL} → {LARGE:,} teams, {site.database}",
            f"{shown(less)} → {shown(more)}: {more / less:.1f}×",
            f"At most {MOST_TIMES}×",
            more <= MOST_TIMES * less,
        )


def comparison(site: Site, other: Site) -> Iterator[Figure]:
    events = [before_the_last_round(one, LARGE) for one in (site, other)]
    for work in COMPARED:
        turns = [[work.processor_seconds(event) for event in events] for _turn in range(work.turns)]
        here, there = map(min, zip(*turns, strict=True))
        yield Figure(
            f"{work.name}, processor time, {LARGE:,} teams, {site.database}",
            f"{ms(here)} against {ms(there)}: {here / there:.2f}×",
            f"At most {MOST_OF_THE_OTHERS_TIME}× the other checkout's",
            here <= MOST_OF_THE_OTHERS_TIME * there,
        )


if __name__ == "__main__":
    parser = options(__doc__)
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--memory", action="store_true", help="Measure memory in place of time.")
    instead.add_argument("--against", type=Path, metavar="FOLDER", help="Another checkout, with its own .venv.")
    given = parser.parse_args()
    with serving(postgres=given.postgres) as running:
        if given.against:
            with serving(postgres=given.postgres, checkout=given.against) as beside:
                report(comparison(running, beside))
        else:
            report(figures(running, memory=given.memory))
