import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from tournament.startup.web_process import close_with_thread


def test_a_thread_that_ends_closes_its_database_connection(db):
    def connect():
        database = connections["default"]
        database.ensure_connection()
        for _reconnection in range(2):
            close_with_thread(database)
        return database.connection

    with ThreadPoolExecutor(1) as pool:
        opened = pool.submit(connect).result()
        opened.execute("SELECT 1")
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        opened.execute("SELECT 1")
