"""Time and memory of pairing, the standings and the workbook through the API, for ten times the teams."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from benchmarks.events import LARGE, ROUNDS, Event, before_the_last_round
from benchmarks.report import Figure, mb, ms, report
from benchmarks.serving import Site, options, serving

SMALL = 410
MOST_TIMES = 12


@dataclass(frozen=True)
class Work:
    name: str
    method: str
    path: str
    turns: int = 3

    def seconds(self, event: Event) -> float:
        with self._afresh(event):
            start = time.perf_counter()
            event.site.send(self.method, event.path(self.path))
            return time.perf_counter() - start

    def peak_bytes(self, event: Event) -> int:
        """Python's own allocations. Tracing them is slow, so this is a run of its own."""
        with self._afresh(event):
            event.site.send("GET", "/probe/start-tracing/")
            event.site.send(self.method, event.path(self.path))
            return int(event.site.call("GET", "/probe/stop-tracing/")["peak"])

    @contextmanager
    def _afresh(self, event: Event) -> Iterator[None]:
        _correct_round_one(event)
        yield
        if self.method == "POST":
            event.site.send("DELETE", event.path(f"rounds/{ROUNDS}/"))


WORK = (
    Work(f"Pairing round {ROUNDS}", "POST", "rounds/"),
    Work("Standings", "GET", "standings/"),
    Work("Standings workbook", "GET", "standings.xlsx", turns=1),
)


def _correct_round_one(event: Event) -> None:
    """Every ranking and workbook rests on round 1, so none that the server has kept can answer after this."""
    table = event.call("GET", "rounds/1/")["tables"][0]
    revision = table["revision"]
    levels = dict(zip(table["teams"], ("A+", "23"[revision % 2]), strict=True))
    event.call("PUT", "rounds/1/tables/1/result/", {"revision": revision, "levels": levels, "reason": "benchmark"})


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


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("--memory", action="store_true", help="Measure memory in place of time.")
    given = parser.parse_args()
    with serving(postgres=given.postgres) as running:
        report(figures(running, memory=given.memory))
