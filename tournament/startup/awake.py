"""Keeps the laptop from sleeping while a round is being played, when nobody touches it and every phone needs it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection

from tournament.hall.queries.activity import a_round_is_being_played

LOOKS_EVERY_SECONDS = 20
SECONDS_TO_LET_GO = 3


@contextmanager
def during_rounds() -> Iterator[None]:
    stop = threading.Event()
    watcher = threading.Thread(target=follow_rounds, args=[stop], name="awake", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join(SECONDS_TO_LET_GO)


def follow_rounds(stop: threading.Event) -> None:
    while not stop.wait(LOOKS_EVERY_SECONDS):
        if _is_playing():
            from wakepy import keep  # Only now, to spare the start its time.

            # The screen stays on too: it may be the projector, and many laptops doze as soon as it goes dark.
            # A computer with no desktop has nothing to ask, and does not sleep.
            with keep.presenting(on_fail="pass"):
                while not stop.wait(LOOKS_EVERY_SECONDS) and _is_playing():
                    pass


def _is_playing() -> bool:
    try:
        return a_round_is_being_played()
    except Error:  # The database is away or being restored, which other threads report.
        return False
    finally:
        connection.close()
