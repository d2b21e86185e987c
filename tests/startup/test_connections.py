import ctypes
import sqlite3
import sys

import pytest
from django.db import connections

from tournament.startup.connections import close_abandoned


def on_a_thread_that_python_did_not_start(work):
    """As granian's are."""
    libc, thread = ctypes.CDLL(None), ctypes.c_void_p()
    callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(lambda _argument: work())
    assert libc.pthread_create(ctypes.byref(thread), None, callback, None) == 0
    assert libc.pthread_join(thread, None) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX threads")
def test_the_next_thread_to_connect_closes_the_connection_of_one_that_ended(db):
    def connect():
        database = connections["default"]
        database.ensure_connection()
        for _reconnection in range(2):
            close_abandoned(database)
        opened.append(database.connection)

    opened = []
    connect()
    on_a_thread_that_python_did_not_start(connect)
    on_a_thread_that_python_did_not_start(connect)
    living, ended, _latest = opened
    assert living.execute("SELECT 1").fetchone() == (1,)
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        ended.execute("SELECT 1")
