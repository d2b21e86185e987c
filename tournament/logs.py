"""Keeps private links out of the error log, which people pass around when they ask for help."""

import logging
import re

_PRIVATE_LINK = re.compile(r"(/k/|%2Fk%2F)[^\s'\"]+", re.IGNORECASE)


class MaskingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _PRIVATE_LINK.sub(r"\1***", super().format(record))
