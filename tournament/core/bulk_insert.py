"""Inserts thousands of plain rows. `bulk_create` spends five times as long on making model instances and their SQL."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from django.db import connection, models

# The fewest that SQLite may be built to take in one statement.
_MOST_VALUES = 999


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[int | str | None]]) -> None:
    """Insert rows of values for the named fields, each as its column stores it. Other fields get their default."""
    fields = {field.name: field for field in model._meta.concrete_fields if not field.primary_key}
    others = [name for name in fields if name not in names]
    defaults = [fields[name].get_db_prep_save(fields[name].get_default(), connection) for name in others]
    columns = [connection.ops.quote_name(str(fields[name].column)) for name in (*names, *others)]
    insert = f"INSERT INTO {connection.ops.quote_name(model._meta.db_table)} ({', '.join(columns)}) VALUES "
    blanks = f"({', '.join(['%s'] * len(columns))})"
    complete = ((*row, *defaults) for row in rows)
    with connection.cursor() as cursor:
        while batch := list(islice(complete, _MOST_VALUES // len(columns))):
            cursor.execute(insert + ", ".join([blanks] * len(batch)), list(chain.from_iterable(batch)))
