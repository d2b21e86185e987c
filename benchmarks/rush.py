"""Round 9 of 4,096 teams is published, and the whole hall looks at once while results come in."""

import asyncio
import gzip
import json
import resource
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from benchmarks.events import LARGE, ROUNDS, Event, before_the_last_round
from benchmarks.report import Figure, mb, ms, report
from benchmarks.serving import Site, options, serving
from benchmarks.visitors import Answer, Visitor, stall

SECONDS = 30
PHONES, ARRIVE_WITHIN, POLL_EVERY = 2 * LARGE, 20, 5
CARDS, CARD_EVERY = LARGE // 2, 3.75
REFEREES, SAVE_EVERY, TABLES_EACH = 20, 2, 100
SCREEN_EVERY = 2.5
STALLED = 200
WITHDRAW_AFTER = 15
DRAFT_SECONDS = 30
"""The chief referee looks the draft over."""
MOST_MEMORY = 400_000_000


@dataclass
class Hall:
    event: Event
    phones: list[Visitor]
    cards: list[Visitor]
    screens: list[Visitor]
    referees: list[Visitor]
    sent: dict[int, dict[str, Any]] = field(default_factory=dict)
    """Each acknowledged sheet, by its table's number."""

    async def rush(self) -> None:
        now = time.monotonic()
        end = now + SECONDS
        await asyncio.gather(
            *(stall(self.event.site.port, self.referees[0].path, end) for _sender in range(STALLED)),
            *(_follow(one, now + n * ARRIVE_WITHIN / PHONES, POLL_EVERY, end) for n, one in enumerate(self.phones)),
            *(_follow(one, now + n * CARD_EVERY / CARDS, CARD_EVERY, end) for n, one in enumerate(self.cards)),
            self._withdraw(now + WITHDRAW_AFTER),
            *(
                _follow(one, now, every, end)
                for one, every in zip(self.screens, (SCREEN_EVERY, POLL_EVERY), strict=True)
            ),
            *(self._referee(one, now + n * SAVE_EVERY / REFEREES, end) for n, one in enumerate(self.referees)),
        )

    async def _withdraw(self, due: float) -> None:
        await asyncio.sleep(due - time.monotonic())
        await asyncio.to_thread(self.event.call, "PATCH", f"teams/{LARGE // 2}/", {"status": "withdrawn"})

    async def _referee(self, phone: Visitor, start: float, end: float) -> None:
        """Through the card's private link, as the referee's page does: fetch the tables, then send each result."""
        listed = await phone.ask(start)
        tables = [] if listed.failed else json.loads(_plain(listed))["tables"]
        for due, table in zip(_times(start + SAVE_EVERY, SAVE_EVERY, end), tables, strict=False):
            seen = {key: table[key] for key in ("id", "round", "number", "revision")}
            seen["teams"] = [team["number"] for team in table["teams"]]
            sheet = self.event.sheet(seen)
            receipt = await phone.ask(due, data={"key": f"{table['id']:012}", "table": seen, "sheet": sheet})
            if not receipt.failed:
                self.sent[table["number"]] = sheet
        phone.leave()


async def _follow(visitor: Visitor, start: float, every: float, end: float) -> None:
    for due in _times(start, every, end):
        await visitor.ask(due)
    visitor.leave()


def _times(start: float, every: float, end: float) -> list[float]:
    return [start + turn * every for turn in range(int((end - start) / every) + 1)]


def _plain(answer: Answer) -> bytes:
    return gzip.decompress(answer.body) if answer.body.startswith(b"\x1f\x8b") else answer.body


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


async def _wait_for_the_round(event: Event) -> None:
    """A few phones look before the round is out. No web process of a real event first hears of it in round 9."""
    phones = [Visitor(event.site.port, f"/e/{event.slug}/teams/{LARGE - n}/") for n in range(16)]
    now = time.monotonic()
    await asyncio.gather(*(_follow(phone, now, POLL_EVERY, now) for phone in phones))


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
    asyncio.run(_wait_for_the_round(event))
    event.publish(ROUNDS)
    asyncio.run(hall.rush())
    site.connection.close()

    groups = {"phones": hall.phones, "cards": hall.cards, "screens": hall.screens, "referees": hall.referees}
    answers = {who: [answer for one in group for answer in one.answers] for who, group in groups.items()}
    everything = [answer for group in answers.values() for answer in group]
    errors = sum(answer.failed for answer in everything)
    prompt = sum(answer.seconds <= 1 and not answer.failed for answer in everything) / len(everything)
    stored = {table["number"]: table["result"] for table in event.call("GET", f"rounds/{ROUNDS}/")["tables"]}
    lost = sum((stored[number] or {}).get("sheet") != sheet for number, sheet in hall.sent.items())
    memory, name = site.peak_memory(), f"The rush, {site.database}"
    yield Figure(f"{name}: errors", f"{errors} in {len(everything):,} requests", "None", errors == 0)
    yield Figure(f"{name}: results lost", f"{lost} of {len(hall.sent)}", "None", bool(hall.sent) and lost == 0)
    yield Figure(f"{name}: answers within 1 s", f"{prompt:.2%}", "99%", prompt >= 0.99)
    yield from (_waits(who, group) for who, group in answers.items())
    yield Figure(f"{name}: peak memory of all web processes", mb(memory), "Under 400 MB", memory < MOST_MEMORY)


if __name__ == "__main__":
    _soft, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    parser = options(__doc__)
    parser.add_argument("--processes", type=int, default=1, help="Web processes. Windows allows only one.")
    parser.add_argument("--draft-seconds", type=int, default=DRAFT_SECONDS, help="How long the draft stands.")
    given = parser.parse_args()
    with serving(postgres=given.postgres, processes=given.processes) as running:
        report(figures(running, given.draft_seconds))
