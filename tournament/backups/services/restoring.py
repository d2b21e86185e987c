"""Putting a backup in the database's place. It is made ready on the side, and goes in as one transaction."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from scoring.messages import BadInput, Refusal
from scoring.messages import gettext_noop as _
from tournament.accounts.services.accounts import give_to_first_organizer
from tournament.backups.queries import backups, choosing
from tournament.backups.queries.backups import Backup, BackupOccasion
from tournament.backups.queries.contents import HeldEvent, live_events, read_only, without_rehearsals
from tournament.backups.queries.erasures import erasures_of
from tournament.backups.services import access, files, purging
from tournament.backups.services.archive_import import AT_THE_COMPUTER, import_archive
from tournament.backups.services.making import back_up_if_any_event, check_may_restore, make_backup, use_second_folder
from tournament.core import disk
from tournament.core.refusals import InvalidState, NotFound
from tournament.models import Event, Stamp, User
from tournament.state.access import first_organizer
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@dataclass(frozen=True)
class Restored:
    source: Path
    events: list[HeldEvent]
    replaced: Path | None
    """Where what it replaced is kept."""


def find_backup(name: str) -> Backup:
    for backup in backups.all_backups():
        if backup.name == name:
            return backup
    raise NotFound(_("There is no such backup. It may have been thinned out; choose another."))


def check_sqlite() -> None:
    if not backups.on_sqlite():
        raise InvalidState(
            _("This installation is on PostgreSQL. Restore one event on the Backups page, or all with pg_restore.")
        )


def restore_backup(user: User, name: str) -> Path | None:
    """Restore a backup while Touyou runs. Return the backup of what was replaced; an archive replaces nothing."""
    check_may_restore(user)
    backup = find_backup(name)
    if backup.slug:
        _import_beside(user, backup)
        return None
    return restore_file(backup.path, Actor.organizer(user)).replaced


@transaction.atomic
def _import_beside(user: User | None, backup: Backup) -> None:
    """Import an event's archive. If the event is still here, it stays, and its organizers get the copy."""
    present = Event.objects.filter(slug=backup.slug).first()
    with backup.path.open("rb") as file:
        event = import_archive(user, _address_beside(backup) if present else backup.slug, file)
    if present and present.created_at == Event.objects.get(pk=event.pk).created_at:
        event.organizers.set(present.organizers.all())


def _address_beside(backup: Backup) -> str:
    return f"{backup.slug[:40]}-{backup.number}"


@transaction.atomic
def restore_archives(archives: Iterable[Backup]) -> list[Backup]:
    """Import each archive for the first organizer, unless its event is here and as far on. Return those imported."""
    user = first_organizer()
    changes, imported = {event.identity: event.changes for event in live_events()}, []
    for backup in archives:
        [held] = backup.events
        if all(
            changes.get((slug, held.created_at), -1) < held.changes for slug in (held.slug, _address_beside(backup))
        ):
            _import_beside(user, backup)
            imported.append(backup)
    give_to_first_organizer(Event.objects.filter(organizers=None, log__action=Action.IMPORT_ARCHIVE.value), user)
    return imported


def restore_from_folder(folder: Path, name: str = "") -> Restored:
    """Restore from a stick or a rescued data folder: the backup of this name, or else the latest.

    A stick becomes the second folder if there is none. A `Refusal` says why nothing was changed.
    """
    check_sqlite()
    path = choosing.named_in(folder, name) if name else choosing.latest_in(folder, _live_events_if_sound())
    return restore_file(path, stick=folder if backups.computers_folders(folder) else None)


def restore_file(path: Path, actor: Actor = AT_THE_COMPUTER, stick: Path | None = None) -> Restored:
    """Restore a file, even over a damaged or absent database."""
    check_sqlite()
    connection.close()
    with files.backups_locked(), _opened(path) as ready:
        with _as_this_threads_database(ready):
            events = live_events()
        for later in choosing.later_than(path, events):
            with suppress(BadInput):  # A damaged one is no reason to refuse the one that was asked for.
                _keep_what_was_taken_away(later.path, ready)
        purging.purge_database(ready, erasures_of([], backups.all_backups()))
        with _as_this_threads_database(ready):
            access.end_sessions()  # Only the live database knows who has signed out.
            _note_in_every_event(actor, path.name)
        replaced = _replace_database(ready) if database_is_sound() else _replace_damaged_database(ready)
    with suppress(Refusal, OSError):
        if stick and not backups.second_folder():
            use_second_folder(stick.absolute())
    # So that the latest backup is of things as they now stand. If this fails, the schedule tries again and tells.
    with suppress(Refusal, OSError, sqlite3.Error):
        back_up_if_any_event(BackupOccasion.TIMED)
    return Restored(path, without_rehearsals(events), replaced)


@contextmanager
def _opened(path: Path) -> Iterator[Path]:
    """Yield a copy of a backup, checked and brought up to date."""
    with files.scratch_file(backups.main_folder()) as copy:
        try:
            shutil.copyfile(path, copy)
            # A database rescued from a laptop that died has its newest results in the write-ahead log beside it.
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}-wal", f"{copy}-wal")
            with files.connect(copy) as database:
                files.check_sound(database)
                database.execute("SELECT 1 FROM tournament_event")
            with _as_this_threads_database(copy):
                _migrate()
        except (OSError, sqlite3.Error, DatabaseError) as error:
            if disk.is_full(error):
                raise
            text = _("%(name)s is damaged or is not a backup (%(cause)s). Nothing was changed; choose another.")
            raise BadInput(text, name=path.name, cause=files.cause_of(error)) from error
        yield copy


def _keep_what_was_taken_away(later: Path, ready: Path) -> None:
    """Give the database that is ready the access, and the erasures, of a later one."""
    with _opened(later) as copy, _as_this_threads_database(copy):
        granted, events = access.read_access(), live_events()
    with _as_this_threads_database(ready):
        access.apply_access(granted)
    purging.purge_database(ready, erasures_of(events, []))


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
        # can be acknowledged that is in neither database, no card revoked that comes back, and if this fails the
        # restore is rolled back. SQLite starts the copy again when it finds that its source has changed.
        if status == sqlite3.SQLITE_OK and not kept:
            kept.append(make_backup(BackupOccasion.REPLACED))
            _keep_what_was_taken_away(kept[0].path, ready)

    with files.connect(ready) as source, files.connect(backups.database_file()) as live:
        live.execute("PRAGMA journal_mode=WAL")
        source.backup(live, pages=1, progress=keep_what_is_replaced)
    return kept[0].path


def _replace_damaged_database(ready: Path) -> Path | None:
    try:
        with files.server_lock().acquire(timeout=0):
            kept = _set_aside()
            with files.connect(ready) as source, files.connect(backups.database_file()) as live:
                source.backup(live)
            return kept
    except TimeoutError:
        raise InvalidState(_("The database is damaged and Touyou is still running. Stop it, then restore.")) from None


def _live_events_if_sound() -> list[HeldEvent]:
    return live_events() if database_is_sound() else []


def database_is_sound() -> bool:
    """Say whether the database is there, whole, and Touyou's."""
    path = backups.database_file()
    if not path.exists() or not path.stat().st_size:
        return False
    try:
        # A connection that may write would, on closing, delete a write-ahead log that somebody could still rescue.
        with closing(read_only(path)) as live:
            files.check_sound(live)
            return bool(live.execute("SELECT 1 FROM sqlite_master WHERE name = 'tournament_event'").fetchone())
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGE:
            raise
        return False


def _set_aside() -> Path | None:
    """Move the database away with its write-ahead log, which would otherwise be replayed on the restored one."""
    database = backups.database_file()
    parts = [part for ending in ("-wal", "-shm", "") if (part := Path(f"{database}{ending}")).exists()]
    if not parts:
        return None
    folder = backups.main_folder() / f"{purging.DAMAGED_PREFIX}{timezone.now():%Y%m%d-%H%M%S-%f}Z"
    folder.mkdir()
    for part in parts:
        part.replace(folder / part.name)
    return folder
