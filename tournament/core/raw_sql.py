"""The one-row reads that every public page begins with. The ORM would take longer over them than all the rest."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from django.db import DEFAULT_DB_ALIAS, connections

if TYPE_CHECKING:
    import psycopg


def first_row(sql: str, values: Sequence[str | int]) -> tuple[Any, ...] | None:
    database = connections[DEFAULT_DB_ALIAS]
    # PostgreSQL takes longer to plan such a read than to run it, and Django's cursors never prepare a statement.
    if database.vendor == "postgresql" and database.connection and not database.in_atomic_block:
        import psycopg  # Only now, as it takes 9 MB.

        # If the connection has dropped, Django's cursor below opens another.
        with suppress(psycopg.Error):
            return _prepared_read(psycopg.Cursor(database.connection), sql, values)
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row


def _prepared_read(cursor: "psycopg.Cursor[Any]", sql: str, values: Sequence[str | int]) -> tuple[Any, ...] | None:
    raw = cursor.connection
    # For this read alone: while it is set, psycopg keeps the last hundred statements, with any workbook in them.
    usual, raw.prepare_threshold = raw.prepare_threshold, 0
    try:
        with cursor:
            row: tuple[Any, ...] | None = cursor.execute(sql, values).fetchone()
        return row
    finally:
        raw.prepare_threshold = usual
