"""Processor time and memory for ten times the teams, in every format and pairing style and in a meet."""

import argparse
import gc
import os
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeAlias

import django
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.test import Client

from benchmarks.report import Figure, ms, report
from benchmarks.serving import own_environment
from benchmarks.shapes import SHAPES, Organizer, Shape

MOST_TIMES = 12
TURNS = 3
STATION = Shape("Meet of three events", {"rounds": 1}, rounds_played=1)

Meter: TypeAlias = Callable[[Callable[[], object]], float]
Turn: TypeAlias = Callable[[Meter], dict[str, float]]
"""Does each piece of work once, and gives the meter's reading by the work's name."""


def processor_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def peak_bytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def event_turn(organizer: Organizer, shape: Shape, slug: str, teams: int) -> Turn:
    organizer.set_up(shape, slug, teams)
    event = f"events/{slug}/"
    following = shape.rounds_played + 1

    def turn(meter: Meter) -> dict[str, float]:
        _outdate(slug)
        readings = {
            "standings": meter(partial(organizer.send, "GET", f"{event}standings/")),
            "pairing": meter(partial(organizer.send, "POST", f"{event}rounds/", shape.pairing_request)),
        }
        organizer.send("DELETE", f"{event}rounds/{following}/")
        return readings

    return turn


def meet_turn(organizer: Organizer, shape: Shape, slug: str, teams: int) -> Turn:
    stations = [f"{slug}-{number}" for number in range(3)]
    for station in stations:
        organizer.set_up(shape, station, teams)
        organizer.send("POST", f"events/{station}/finish/", {})
    organizer.send("POST", "meets/", {"slug": slug, "name": slug, "events": stations, "best": 2})

    def turn(meter: Meter) -> dict[str, float]:
        readings = {}
        for name, path in ("unit total", "unit-standings/"), ("season table", "standings/"):
            _outdate(stations[0])
            readings[name] = meter(partial(organizer.send, "GET", f"meets/{slug}/{path}"))
        return readings

    return turn


def _outdate(slug: str) -> None:
    """Renew the stamps of an event and its rounds, so that it has to be read and ranked again."""
    stamp = os.urandom(8).hex()
    apps.get_model("tournament.Event").objects.filter(slug=slug).update(play_stamp=stamp, set_up_stamp=stamp)
    apps.get_model("tournament.Round").objects.filter(event__slug=slug).update(stamp=stamp)


def figures(organizer: Organizer, shapes: Sequence[Shape], teams: int) -> Iterator[Figure]:
    for index, shape in enumerate(shapes):
        prepare = meet_turn if shape is STATION else event_turn
        small, large = (prepare(organizer, shape, f"open-{index}-{size}", size) for size in (teams // 10, teams))
        times = [(_swept(small, processor_seconds), _swept(large, processor_seconds)) for _turn in range(TURNS)]
        least, most = _swept(small, peak_bytes), _swept(large, peak_bytes)
        for work in least:
            less, more = (min(turn[work] for turn in turns) for turns in zip(*times, strict=True))
            yield Figure(
                f"{shape.name}: {work}, {teams // 10:,} → {teams:,} teams",
                f"{ms(less)} → {ms(more)}: {more / less:.1f}×; memory {most[work] / least[work]:.1f}×",
                f"At most {MOST_TIMES}×",
                more <= MOST_TIMES * less and most[work] <= MOST_TIMES * least[work],
            )


def _swept(turn: Turn, meter: Meter) -> dict[str, float]:
    """Keep the garbage collector to this turn's objects, as this process holds more events than a server would."""
    gc.freeze()
    return turn(meter)


@contextmanager
def in_process() -> Iterator[Organizer]:
    with tempfile.TemporaryDirectory(prefix="touyou-benchmark-") as folder:
        environment = own_environment(folder)
        os.environ.clear()
        os.environ.update(environment)
        django.setup()
        call_command("migrate", verbosity=0)
        Path(settings.STATIC_ROOT).mkdir()  # WhiteNoise would warn of its absence.
        gc.set_threshold(20_000, 5, 3)
        client = Client()
        client.force_login(apps.get_model("tournament.User").objects.create_user("organizer"))
        yield Organizer(client)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, default=2000, help="The larger field: a multiple of 200.")
    parser.add_argument("--only", default="", help="Measure only the events whose name holds this text.")
    given = parser.parse_args()
    with in_process() as signed_in:
        report(figures(signed_in, [one for one in (*SHAPES, STATION) if given.only in one.name], given.teams))
