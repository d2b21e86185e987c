"""Tells a full disk from other failures. Only the standard library, as the start-up asks too."""

import errno
import sqlite3

# The second is what SQLite says when it has no room for the index of its write-ahead log.
_SQLITE_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRESQL_FULL = "53100"


def is_full(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, says that there is no room to write."""
    while error:
        if (
            getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
            or getattr(error, "sqlite_errorcode", None) in _SQLITE_FULL
            or getattr(error, "sqlstate", None) == _POSTGRESQL_FULL
        ):
            return True
        error = error.__cause__ or error.__context__
    return False
