"""Brings the database up to date, or says why it cannot be opened."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.management import call_command
from django.db import DatabaseError, connection

from scoring.messages import Refusal
from tournament.backups.services.making import back_up_before_upgrade
from tournament.startup.console import CannotStart


def migrate() -> None:
    try:
        connection.introspection.table_names()
    except DatabaseError as error:
        raise _advice(str(error).strip().partition("\n")[0]) from error
    try:
        back_up_before_upgrade()
    except Refusal as refusal:
        raise _advice(str(refusal.__cause__)) from refusal
    with _one_server_at_a_time():
        call_command("migrate", interactive=False, verbosity=0)


def checkpoint_database() -> None:
    """Write SQLite's journal into its main file, so that a copy of that file alone holds everything."""
    if connection.vendor == "sqlite":
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    """Hold a lock for the block, as machines that share a database may well be started together."""
    if connection.vendor == "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('touyou migrate'))")
    try:
        yield
    finally:
        connection.close()  # which lets go of the lock


def _advice(cause: str) -> CannotStart:
    if connection.vendor != "sqlite":
        return CannotStart(
            "无法连接数据库。请确认 PostgreSQL 正在运行，并检查 DATABASE_URL。",
            f"Cannot reach the database ({cause}). See that PostgreSQL is running, and check DATABASE_URL.",
        )
    path = connection.settings_dict["NAME"]
    return CannotStart(
        f"无法打开数据库 {path}。请关闭正在使用它的其他程序；如果文件已损坏，请运行 restore latest 命令恢复备份。",
        f"Cannot open the database {path} ({cause}). Close any program that is using it; "
        "if it is damaged, run the command 'restore latest'.",
    )
