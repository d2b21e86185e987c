"""The error log. It is kept free of private links, as people pass it around when they ask for help."""

import atexit
import logging
import queue
import re
import sys
import threading
from contextlib import suppress
from logging.handlers import QueueHandler, RotatingFileHandler

MOST_WAITING = 1000

_PRIVATE_LINK = re.compile(r"(/k/|%2Fk%2F)[^\s'\"]+", re.IGNORECASE)


class MaskingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _PRIVATE_LINK.sub(r"\1***", super().format(record))


class SharedFileHandler(RotatingFileHandler):
    """For a file that several processes write to and any of them may rotate, so none keeps it open."""

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        stream, self.stream = self.stream, None
        if stream:
            with suppress(OSError):  # A full disk, of which `emit` has already complained.
                stream.close()

    def handleError(self, record: logging.LogRecord) -> None:
        """Report a failure to log without the record itself, which the standard handler would print unmasked."""
        print(f"{self.baseFilename} could not be written: {sys.exception()}", file=sys.stderr)

    def doRollover(self) -> None:
        # Windows cannot rename a file that a viewer or a virus scanner has open. It grows until the next try.
        with suppress(OSError):
            super().doRollover()


class BackgroundHandler(QueueHandler):
    """Has a thread of its own write to another handler. While that one is stuck, records past a limit are dropped."""

    def __init__(self, target: logging.Handler) -> None:
        self._waiting: queue.Queue[logging.LogRecord | None] = queue.Queue(MOST_WAITING)
        super().__init__(self._waiting)
        self._writer = threading.Thread(target=self._write, args=[target], name="log", daemon=True)
        self._writer.start()

    def enqueue(self, record: logging.LogRecord | None) -> None:
        with suppress(queue.Full):
            self._waiting.put_nowait(record)

    def finish(self) -> None:
        """Give what is waiting a second to be written."""
        self.enqueue(None)
        self._writer.join(1)

    def _write(self, target: logging.Handler) -> None:
        while record := self._waiting.get():
            target.handle(record)


def write_in_background() -> None:
    """Let no thread of this process wait for the log. A click in a Windows console holds up whatever writes to it."""
    logging.captureWarnings(True)
    root = logging.getLogger()
    for target in list(root.handlers):
        background = BackgroundHandler(target)
        root.addHandler(background)
        root.removeHandler(target)
        atexit.register(background.finish)
