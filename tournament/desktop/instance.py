"""One window for each data folder. Another process asks something of it by leaving a file there."""

import time
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from filelock import FileLock

from tournament.startup.console import CannotStart

MAX_WAIT_SECONDS = 60
SECONDS_BETWEEN_TRIES = 0.1


class Request(StrEnum):
    SHOW = "window-show"
    CLOSE = "window-close"


class Instance:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder
        self._lock = FileLock(data_folder / "window.lock")

    def claim_or_show_first(self) -> bool:
        """Return True if this is to be the window, or False once the one that is open has come to the front.

        A window that is closing takes no request, and this one then follows it.
        """
        if self._claim(0):
            return True
        request, deadline = self._folder / Request.SHOW, time.monotonic() + MAX_WAIT_SECONDS
        request.touch()
        while time.monotonic() < deadline:
            if self._claim(SECONDS_BETWEEN_TRIES):
                return True
            if not request.exists():
                return False
        raise _no_answer()

    def close_first(self) -> None:
        """Have the open window, if there is one, stop with a backup. Return once it has gone."""
        (self._folder / Request.CLOSE).touch()
        if not self._claim(MAX_WAIT_SECONDS):
            (self._folder / Request.CLOSE).unlink(missing_ok=True)
            raise _no_answer()
        self.release()

    def take(self, request: Request) -> bool:
        """Return whether this has been asked for since the last look."""
        with suppress(OSError):
            (self._folder / request).unlink()
            return True
        return False

    def release(self) -> None:
        self._lock.release()

    def _claim(self, seconds: float) -> bool:
        try:
            self._lock.acquire(timeout=seconds)
        except TimeoutError:
            return False
        self.take(Request.CLOSE)  # It was meant for an earlier window.
        return True


def _no_answer() -> CannotStart:
    return CannotStart(
        "头游已经打开，但没有响应。请稍后再试；仍然不行就重启电脑，已保存的数据不受影响。",
        "Touyou is open already, but does not answer. Try again, or restart the computer; everything saved is safe.",
    )
