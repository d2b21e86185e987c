"""Putting a backup in the database's place. It is made ready on the side, and goes in as one transaction."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.backups.queries import backups
from tournament.backups.queries.backups import Backup, BackupOccasion
from tournament.backups.services.making import (
    check_may_restore,
    check_sound,
    check_sqlite,
    connect,
    make_backup,
    scratch_file,
)
from tournament.core import disk
from tournament.core.refusals import NotFound
from tournament.models import Event, Stamp, User
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def find_backup(name: str) -> Backup:
    for backup in backups.all_backups():
        if backup.name == name:
            return backup
    raise NotFound(_("There is no such backup. It may have been thinned out; choose another."))


def restore_backup(user: User, name: str) -> Path:
    """Restore a backup while Touyou runs. Return the backup of what was replaced."""
    check_may_restore(user)
    with _made_ready(find_backup(name).path, Actor.organizer(user)) as ready:
        return _replace_database(ready)


def restore_file(path: Path, actor: Actor) -> Path | None:
    """Restore a file, even over a damaged or absent database. Return where anything replaced is kept."""
    check_sqlite()
    connection.close()
    with _made_ready(path, actor) as ready:
        if backups.database_file().exists() and not _is_damaged():
            return _replace_database(ready)
        kept = _set_aside()
        with connect(ready) as source, connect(backups.database_file()) as live:
            source.backup(live)
        return kept


@contextmanager
def _made_ready(path: Path, actor: Actor) -> Iterator[Path]:
    backups.main_folder().mkdir(exist_ok=True)
    with scratch_file(backups.main_folder()) as ready:
        try:
            shutil.copyfile(path, ready)
            # A database rescued from a laptop that died has its newest results in the write-ahead log beside it.
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}-wal", f"{ready}-wal")
            with connect(ready) as copy:
                check_sound(copy)
                copy.execute("SELECT 1 FROM tournament_event")
            with _as_this_threads_database(ready):
                _migrate()
                _note_in_every_event(actor, path.name)
        except (OSError, sqlite3.Error, DatabaseError) as error:
            if disk.is_full(error):
                raise
            text = _("%(name)s is damaged or is not a backup (%(cause)s). Nothing was changed; choose another.")
            raise BadInput(text, name=path.name, cause=excerpt(error, 100)) from error
        yield ready


@contextmanager
def _as_this_threads_database(path: Path) -> Iterator[None]:
    """Makes a file the database of this thread alone, so that migrations and services work on it."""
    usual, stand_in = connections[DEFAULT_DB_ALIAS], connections[DEFAULT_DB_ALIAS].copy()
    stand_in.settings_dict["NAME"] = path
    connections[DEFAULT_DB_ALIAS] = stand_in
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        stand_in.close()


def _migrate() -> None:
    executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
    known = executor.loader.disk_migrations
    squashed = {old for migration in known.values() for old in migration.replaces}
    if executor.loader.applied_migrations.keys() - known.keys() - squashed:
        raise BadInput(_("This backup was made by a newer Touyou. Upgrade Touyou, then restore it."))
    executor.migrate(executor.loader.graph.leaf_nodes())


def _note_in_every_event(actor: Actor, name: str) -> None:
    for event in Event.objects.all():
        with event_transaction(event, actor) as change:
            change.log(Action.RESTORE_BACKUP, name=name)
            change.stamps.update(Stamp)


def _replace_database(ready: Path) -> Path:
    kept: list[Backup] = []

    def keep_what_is_replaced(status: int, _remaining: int, _total: int) -> None:
        # Once the first page is copied the write lock is ours, and readers still see the old state. So no result
        # can be acknowledged that is in neither database, and if this backup fails the restore is rolled back.
        if status == sqlite3.SQLITE_OK and not kept:
            kept.append(make_backup(BackupOccasion.REPLACED))

    with connect(ready) as source, connect(backups.database_file()) as live:
        live.execute("PRAGMA journal_mode=WAL")
        source.backup(live, pages=1, progress=keep_what_is_replaced)
    return kept[0].path


def _is_damaged() -> bool:
    try:
        # A connection that may write would, on closing, delete a write-ahead log that somebody could still rescue.
        with closing(sqlite3.connect(f"{backups.database_file().as_uri()}?mode=ro", uri=True)) as live:
            check_sound(live)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGE:
            raise
        return True
    return False


def _set_aside() -> Path | None:
    """Move the database away with its write-ahead log, which would otherwise be replayed on the restored one."""
    database = backups.database_file()
    parts = [part for ending in ("-wal", "-shm", "") if (part := Path(f"{database}{ending}")).exists()]
    if not parts:
        return None
    folder = backups.main_folder() / f"damaged-{timezone.now():%Y%m%d-%H%M%S-%f}Z"
    folder.mkdir()
    for part in parts:
        part.replace(folder / part.name)
    return folder
