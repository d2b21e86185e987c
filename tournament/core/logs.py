"""The error log. It is kept free of private links, as people pass it around when they ask for help."""

import logging
import re
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler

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
