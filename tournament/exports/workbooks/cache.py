"""Keeps downloads from taking every thread of the server: one build at a time, and the latest workbooks at hand."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic
from typing import NamedTuple

from tournament.exports.workbooks.books import Workbook

MAX_WAIT_SECONDS = 2.0
"""Once a build has run for this many seconds it is a long one, and nobody waits for it any more."""
MAX_WORKBOOKS_KEPT = 16


class WorkbookBusy(Exception):
    """Another workbook is being built, and is taking long."""


class _Copy(NamedTuple):
    state: object
    workbook: Workbook


class WorkbookCache:
    def __init__(self) -> None:
        self._copies: dict[Hashable, _Copy] = {}
        self._building = Lock()
        self._started: float | None = None

    def fetch(self, key: Hashable, state: object, build: Callable[[], Workbook], *, patient: bool = False) -> Workbook:
        """Return the workbook for this `state` of an event or, rather than wait long, the one for an earlier state."""
        copy = self._copies.get(key)
        if copy and copy.state is state:
            return copy.workbook
        try:
            with self.turn(patient=patient):
                copy = self._copies.get(key)
                if not copy or copy.state is not state:
                    copy = _Copy(state, build())
                    others = [(other, kept) for other, kept in self._copies.items() if other != key]
                    self._copies = dict([*others, (key, copy)][-MAX_WORKBOOKS_KEPT:])
        except WorkbookBusy:
            if copy is None:
                raise
        return copy.workbook

    @contextmanager
    def turn(self, *, patient: bool) -> Iterator[None]:
        started = self._started
        left = max(0, MAX_WAIT_SECONDS - (monotonic() - started if started else 0))
        if not self._building.acquire(timeout=-1 if patient else left):
            raise WorkbookBusy
        self._started = monotonic()
        try:
            yield
        finally:
            self._started = None
            self._building.release()
