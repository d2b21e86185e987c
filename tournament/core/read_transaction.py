"""Several queries that must see the database at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# Django's own transaction would take SQLite's write lock, and on PostgreSQL would see each commit as it lands.
_BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


@contextmanager
def read_transaction() -> Iterator[None]:
    """Make the block's queries see one moment, holding up no writer. Within a write, the event's lock does that."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("COMMIT")  # Nothing was written. At a rollback, psycopg would drop its prepared statements.
