"""Round 9 of 4,096 teams is published, and the whole hall looks at once while results come in."""

import gzip
import json
import resource
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from benchmarks.events import LARGE, ROUNDS, Event, before_the_last_round
from benchmarks.report import Figure, mb, ms, report
from benchmarks.serving import Site, options, serving
from benchmarks.visitors import Answer, Poller, Visitor, poll, stall

SECONDS = 30
PHONES, ARRIVE_WITHIN, POLL_EVERY = 2 * LARGE, 20, 5
CARDS, CARD_EVERY = LARGE // 2, 3.75
REFEREES, SAVE_EVERY, TABLES_EACH = 20, 2, 100
SCREEN_EVERY = 2.5
STALLED = 200
WITHDRAW_AFTER = 15
DRAFT_SECONDS = 30
"""The chief referee looks the draft over."""
MOST_MEMORY = {"SQLite": 400_000_000, "PostgreSQL": 500_000_000}


@dataclass
class Hall:
    event: Event
    phones: list[Visitor]
    cards: list[Visitor]
    screens: list[Visitor]
    referees: list[Visitor]
    sent: dict[int, dict[str, Any]] = field(default_factory=dict)
    """Each acknowledged sheet, by its table's number."""

    def rush(self) -> None:
        now = time.monotonic()
        end = now + SECONDS
        pollers = [
            *(Poller(one, now + n * ARRIVE_WITHIN / PHONES, POLL_EVERY) for n, one in enumerate(self.phones)),
            *(Poller(one, now + n * CARD_EVERY / CARDS, CARD_EVERY) for n, one in enumerate(self.cards)),
            *(Poller(one, now, every) for one, every in zip(self.screens, (SCREEN_EVERY, POLL_EVERY), strict=True)),
        ]
        with ExitStack() as stalled, ThreadPoolExecutor(REFEREES + 1) as threads:
            for _sender in range(STALLED):
                stalled.enter_context(stall(self.event.site.port, self.referees[0].path))
            others = [threads.submit(self._withdraw, now + WITHDRAW_AFTER)]
            for n, one in enumerate(self.referees):
                others.append(threads.submit(self._referee, one, now + n * SAVE_EVERY / REFEREES, end))
            poll(pollers, end)
            for work in others:
                work.result()

    def _withdraw(self, due: float) -> None:
        time.sleep(due - time.monotonic())
        self.event.call("PATCH", f"teams/{LARGE // 2}/", {"status": "withdrawn"})

    def _referee(self, phone: Visitor, start: float, end: float) -> None:
        """Through the card's private link, as the referee's page does: fetch the tables, then send each result."""
        listed = phone.ask(start)
        tables = json.loads(gzip.decompress(listed))["tables"] if listed else []
        for turn, table in enumerate(tables[: int((end - start) / SAVE_EVERY)], start=1):
            seen = {key: table[key] for key in ("id", "round", "number", "revision")}
            seen["teams"] = [team["number"] for team in table["teams"]]
            sheet = self.event.sheet(seen)
            if phone.ask(start + turn * SAVE_EVERY, {"key": f"{table['id']:012}", "table": seen, "sheet": sheet}):
                self.sent[table["number"]] = sheet
        phone.leave()


def _hall(event: Event) -> Hall:
    def visitor(path: str) -> Visitor:
        return Visitor(event.site.port, f"/e/{event.slug}/{path}")

    def referee(n: int) -> Visitor:
        card = {"name": f"裁判{n}", "tables": [n * TABLES_EACH + 1, (n + 1) * TABLES_EACH]}
        return Visitor(event.site.port, urlsplit(event.call("POST", "referees/", card)["url"]).path + "entries/")

    phones = [visitor(f"teams/{n % LARGE + 1}/") for n in range(PHONES)]
    event.chance.shuffle(phones)
    cards = [Visitor(event.site.port, path) for path in event.cards(CARDS)]
    # The screen shows the last complete round. The standings page is ranked anew after every result.
    screens = [visitor("screen/?view=standings"), visitor("standings/")]
    return Hall(event, phones, cards, screens, [referee(n) for n in range(REFEREES)])


def _waits(who: str, answers: Sequence[Answer]) -> Figure:
    times = sorted(answer.seconds for answer in answers)
    middle, nearly_all = times[len(times) // 2], times[len(times) * 99 // 100]
    return Figure(f"… {who}", f"median {ms(middle)}, 99% within {ms(nearly_all)}, slowest {ms(times[-1])}")


def figures(site: Site, draft_seconds: int = DRAFT_SECONDS) -> Iterator[Figure]:
    event = before_the_last_round(site, LARGE)
    hall = _hall(event)
    event.pair()
    time.sleep(draft_seconds)
    site.connection.close()  # The server may have dropped it while it was idle.
    site.send("GET", f"/e/{event.slug}/teams/{LARGE}/")  # No real server first hears of an event in round 9.
    event.publish(ROUNDS)
    hall.rush()
    site.connection.close()

    groups = {"phones": hall.phones, "cards": hall.cards, "screens": hall.screens, "referees": hall.referees}
    answers = {who: [answer for one in group for answer in one.answers] for who, group in groups.items()}
    everything = [answer for group in answers.values() for answer in group]
    errors = sum(answer.failed for answer in everything)
    prompt = sum(answer.seconds <= 1 and not answer.failed for answer in everything) / len(everything)
    stored = {table["number"]: table["result"] for table in event.call("GET", f"rounds/{ROUNDS}/")["tables"]}
    lost = sum((stored[number] or {}).get("sheet") != sheet for number, sheet in hall.sent.items())
    memory, most, name = site.peak_memory(), MOST_MEMORY[site.database], f"The rush, {site.database}"
    yield Figure(f"{name}: errors", f"{errors} in {len(everything):,} requests", "None", errors == 0)
    yield Figure(f"{name}: results lost", f"{lost} of {len(hall.sent)}", "None", bool(hall.sent) and lost == 0)
    yield Figure(f"{name}: answers within 1 s", f"{prompt:.2%}", "99%", prompt >= 0.99)
    yield from (_waits(who, group) for who, group in answers.items())
    yield Figure(f"{name}: peak memory of all web processes", mb(memory), f"Under {mb(most)}", memory < most)


if __name__ == "__main__":
    _soft, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    parser = options(__doc__)
    parser.add_argument("--processes", type=int, default=1, help="Web processes. Windows allows only one.")
    parser.add_argument("--draft-seconds", type=int, default=DRAFT_SECONDS, help="How long the draft stands.")
    given = parser.parse_args()
    with serving(postgres=given.postgres, processes=given.processes) as running:
        report(figures(running, given.draft_seconds))
