"""Making a backup, copying it to the second folder, and thinning old ones."""

import os
import secrets
import shutil
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.backups.queries import backups
from tournament.backups.queries.backups import Backup, BackupOccasion
from tournament.core import disk
from tournament.core.refusals import Forbidden, InvalidState
from tournament.models import User

NEWEST_KEPT = 10
KEPT_FOR_EACH_OCCASION = 20
HOURLY_FOR, DAILY_FOR = timedelta(days=1), timedelta(days=30)
ABANDONED_AFTER = timedelta(hours=1)


def check_sqlite() -> None:
    if not backups.backups_are_supported():
        raise InvalidState(
            _("This installation is on PostgreSQL. Back it up with pg_dump, and restore with pg_restore.")
        )


def check_may_restore(user: User) -> None:
    check_sqlite()
    if not backups.may_restore(user):
        raise Forbidden(_("Backups hold every event, so only this installation's first organizer may do that."))


def connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=30))


def check_sound(database: sqlite3.Connection) -> None:
    [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Yield a temporary path in the folder, so that a file gets a backup's name only once it is whole."""
    path = folder / f"unfinished-{secrets.token_hex(8)}"
    try:
        yield path
    finally:
        for leftover in folder.glob(f"{path.name}*"):
            leftover.unlink(missing_ok=True)


def make_backup(occasion: BackupOccasion) -> Backup:
    """Back the database up and return the backup. This only reads the database, and so holds up no writer."""
    check_sqlite()
    folder, at = backups.main_folder(), timezone.now()
    path = folder / backups.file_name(at, occasion)
    try:
        folder.mkdir(exist_ok=True)
        with scratch_file(folder) as scratch:
            with connect(backups.database_file()) as live, connect(scratch) as copy:
                live.backup(copy)
                # One file, which opens even on a stick that cannot be written.
                copy.execute("PRAGMA journal_mode=DELETE")
                # Copies of a damaged database must not push the good ones out.
                check_sound(copy)
            scratch.replace(path)
    except (OSError, sqlite3.Error) as error:
        if disk.is_full(error):
            raise
        text = _("No backup could be made (%(cause)s). If the database is damaged, stop Touyou and run “restore”.")
        raise InvalidState(text, cause=excerpt(error, 100)) from error
    made = Backup(path, at, occasion, path.stat().st_size)
    backups.main_folder_alarm().unlink(missing_ok=True)
    _thin(folder, made)
    return made


def back_up_now() -> Backup:
    made = make_backup(BackupOccasion.MANUAL)
    copy_to_second_folder(made)
    return made


def back_up_before_upgrade() -> None:
    if backups.backups_are_supported():
        executor = MigrationExecutor(connection)
        if executor.loader.applied_migrations and executor.migration_plan(executor.loader.graph.leaf_nodes()):
            make_backup(BackupOccasion.UPGRADE)


def choose_second_folder(user: User, typed: str) -> None:
    """Set the folder to which backups are copied. Nothing typed means no second folder."""
    check_may_restore(user)
    # Windows' "Copy as path" adds the quotes, and people write a drive as "E:".
    typed = typed.strip().strip('"')
    if typed:
        folder = Path(typed + os.sep if typed.endswith(":") else typed)
        _open_second_folder(folder)
        with scratch_file(backups.second_folder_setting().parent) as scratch:
            scratch.write_text(str(folder), encoding="utf-8")
            scratch.replace(backups.second_folder_setting())
        copy_to_second_folder(make_backup(BackupOccasion.MANUAL))
    else:
        backups.second_folder_setting().unlink(missing_ok=True)
        backups.second_folder_alarm().unlink(missing_ok=True)


def _open_second_folder(folder: Path) -> None:
    if not folder.is_absolute():
        raise BadInput(_("Give the folder's whole path, such as E:\\ or /Volumes/USB."), field="folder")
    # On Windows 0o700 admits this computer's account alone, and a stick must open on the laptop that replaces it.
    mode = 0o777 if os.name == "nt" else 0o700
    try:
        backups.installation_subfolder(folder).mkdir(mode=mode, exist_ok=True)
    except (OSError, ValueError) as error:
        text = _("Cannot write to %(folder)s. Check the path, and that the USB stick is plugged in.")
        raise BadInput(text, folder=excerpt(folder, 100), field="folder") from error


def copy_to_second_folder(backup: Backup) -> None:
    """Copy a backup unless it is there already. A failure raises no error, but the alarm that the console shows."""
    if not (chosen := backups.second_folder()):
        return
    # Never made here: with the stick out, its mount point may be a plain folder on the laptop's own disk.
    folder = backups.installation_subfolder(chosen)
    try:
        if not (folder / backup.name).exists():
            with scratch_file(folder) as scratch:
                with scratch.open("wb") as copy, backup.path.open("rb") as original:
                    shutil.copyfileobj(original, copy)
                    copy.flush()
                    os.fsync(copy.fileno())
                scratch.replace(folder / backup.name)
            _thin(folder, backup)
        backups.second_folder_alarm().unlink(missing_ok=True)
    except OSError:
        with suppress(OSError):
            backups.second_folder_alarm().touch()


def backups_to_delete(newest_first: Sequence[Backup]) -> Iterator[Backup]:
    """Yield the backups to delete. Ages count from the newest, so a laptop unused for a year keeps its history."""
    seen: Counter[object] = Counter()
    for place, backup in enumerate(newest_first):
        age = newest_first[0].at - backup.at
        slot: object
        if backup.occasion is not BackupOccasion.TIMED:
            slot, room = backup.occasion, KEPT_FOR_EACH_OCCASION
        elif age < HOURLY_FOR:
            slot, room = (backup.at.date(), backup.at.hour), 1
        else:
            slot, room = backup.at.date(), int(age < DAILY_FOR)
        seen[slot] += 1
        if place >= NEWEST_KEPT and seen[slot] > room:
            yield backup


def _thin(folder: Path, just_made: Backup) -> None:
    # Those that seem newer come from a clock that has since been set back.
    older = [backup for backup in backups.backups_in(folder) if backup.at <= just_made.at]
    for backup in backups_to_delete(older):
        with suppress(OSError):
            backup.path.unlink()
    for leftover in folder.glob("unfinished-*"):
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > ABANDONED_AFTER.total_seconds():
                leftover.unlink()
