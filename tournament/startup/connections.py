"""Closes the database connections of threads that have ended.

Granian ends a thread that has been idle, and Django would leave its connection open until a rare full collection.
The thread cannot close it on its way out: on a thread that Python did not start, SQLite's clean-up then crashes
the process (https://github.com/python/cpython/issues/119585). So the next thread to connect does it.
"""

import threading
import weakref

from django.db.backends.base.base import BaseDatabaseWrapper


class _Life:
    """Held by one thread alone, so it is gone when that thread is."""


_this_thread = threading.local()
_owners: dict[BaseDatabaseWrapper, weakref.ref[_Life]] = {}
_lock = threading.Lock()


def close_abandoned(connection: BaseDatabaseWrapper, **signal: object) -> None:
    """Note which thread owns a new connection, and close those of ended threads. Receives `connection_created`."""
    if not hasattr(_this_thread, "life"):
        _this_thread.life = _Life()
    with _lock:
        _owners[connection] = weakref.ref(_this_thread.life)
        for abandoned in [database for database, life in _owners.items() if life() is None]:
            del _owners[abandoned]
            if abandoned.connection:
                abandoned.connection.close()
