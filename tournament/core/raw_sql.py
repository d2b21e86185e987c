"""The one-row reads that every public page begins with. The ORM would take longer over them than all the rest."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections


def first_row(sql: str, values: Sequence[str | int]) -> tuple[Any, ...] | None:
    database = connections[DEFAULT_DB_ALIAS]
    # PostgreSQL takes longer to plan such a read than to run it, and Django's cursors never prepare a statement.
    if isinstance(database.connection, psycopg.Connection) and not database.in_atomic_block:
        # If the connection has dropped, Django's cursor below opens another.
        with suppress(psycopg.Error):
            return _prepared_read(database.connection, sql, values)
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row


def _prepared_read(raw: psycopg.Connection[Any], sql: str, values: Sequence[str | int]) -> tuple[Any, ...] | None:
    # For this read alone: while it is set, psycopg keeps the last hundred statements, with any workbook in them.
    usual, raw.prepare_threshold = raw.prepare_threshold, 0
    try:
        with psycopg.Cursor(raw) as cursor:
            row: tuple[Any, ...] | None = cursor.execute(sql, values).fetchone()
        return row
    finally:
        raw.prepare_threshold = usual
