"""Brings the database up to date or says why it cannot be opened, and puts it away on stopping."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection

from scoring.messages import Refusal
from tournament.backups.queries import backups, choosing
from tournament.backups.queries.backups import BackupOccasion
from tournament.backups.services import files, making
from tournament.core.words import in_both_languages
from tournament.models import Event, User
from tournament.startup import synced
from tournament.startup.console import CannotStart


@contextmanager
def data_folder_claimed() -> Iterator[None]:
    """Keep any other server off the data folder for the block."""
    lock = files.server_lock()
    try:
        lock.acquire(timeout=0)
    except TimeoutError:
        raise CannotStart(
            f"头游已在另一个窗口运行，用的是同一个数据文件夹 {settings.DATA_DIR}。请使用那个窗口，或先把它停止。",
            f"Touyou is already running in another window, on the same data folder {settings.DATA_DIR}. "
            "Use that one, or stop it first.",
        ) from None
    try:
        yield
    finally:
        lock.release()


def migrate() -> None:
    if backups.on_sqlite():
        _refuse_empty_file()
    if is_empty():
        _refuse_to_start_anew_beside_backups()
    bring_up_to_date()


def is_empty() -> bool:
    """Say whether the database has neither an account nor an event."""
    try:
        tables = connection.introspection.table_names()
        return not any(model._meta.db_table in tables and model.objects.exists() for model in (User, Event))
    except DatabaseError as error:
        raise _advice(str(error).strip().partition("\n")[0]) from error


def bring_up_to_date() -> None:
    try:
        making.back_up_before_upgrade()
    except Refusal as refusal:
        raise _advice(str(refusal.__cause__)) from refusal
    with _one_server_at_a_time():
        call_command("migrate", interactive=False, verbosity=0)


def _refuse_empty_file() -> None:
    """Refuse before SQLite opens the file, which would make a new database of it."""
    path = backups.database_file()
    if path.exists() and not path.stat().st_size:
        raise CannotStart(
            f"数据库 {path} 是空文件，数据已丢失。请运行 restore latest 命令，或 restore 加 U 盘的路径，恢复备份。"
            "如果还没有办过比赛，删除这个文件即可。",
            f"The database {path} is an empty file: its data is lost. Run the command 'restore latest', or 'restore' "
            "with a USB stick's path. If it never held an event, delete that file.",
            restore_helps=True,
        )


def _refuse_to_start_anew_beside_backups() -> None:
    own = backups.own_backups()
    copies = (backup for backup in own if backup.events and not backup.slug)
    if any(copies if backups.on_sqlite() else choosing.archives_to_restore(own)):
        raise CannotStart(
            "数据库不见了或已被清空，但它的备份还在。请运行 restore latest 命令恢复。"
            f"如果确实要从头开始，请把数据文件夹 {settings.DATA_DIR} 移走。",
            "The database is gone or emptied, but its backups are here. Run the command 'restore latest'. "
            f"To start from nothing instead, move the data folder {settings.DATA_DIR} away.",
            restore_helps=True,
        )


def finish_moving() -> None:
    """Leave only backups in a synchronised folder that the data has left. Their owner counted on it for a copy.

    It becomes the second folder unless there is one. What cannot be done now is tried again at the next start.
    """
    if not (left := settings.SYNCED_DIR):
        return
    with suppress(OSError, Refusal):
        if not (left / f"{synced.MOVED_PREFIX}{synced.DATABASE}").exists():
            return
        if not backups.second_folder():
            making.use_second_folder(left)
        made, kept = making.back_up_everywhere(BackupOccasion.UPGRADE), backups.installation_subfolder(left)
        kept.mkdir(exist_ok=True)
        files.copy_whole(made.path, kept / made.name)
        # There they are thinned, and erased phone numbers leave them, as with any backup.
        for backup in backups.backups_in(left / backups.main_folder().name):
            backup.path.replace(kept / backup.name)
        for leftover in (left / "secret-key", *left.glob(f"{synced.MOVED_PREFIX}{synced.DATABASE}*")):
            leftover.unlink(missing_ok=True)


def put_away() -> tuple[Path | None, list[tuple[str, ...]]]:
    """Make the last backup of this run. Return it, and in both languages what kept it from everywhere it should be."""
    _checkpoint()
    made = None
    troubles: list[tuple[str, ...]] = []
    try:
        made = making.back_up_on_stopping()
    except (Refusal, OSError, sqlite3.Error, DatabaseError) as error:
        troubles.append(("停止时未能备份。", "No backup could be made on stopping.", str(error.__cause__ or error)))
    return made.path if made else None, [*troubles, *map(in_both_languages, backups.troubles())]


def _checkpoint() -> None:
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
        restore_helps=True,
    )
