"""Making a backup, copying it to the second folder, and thinning old ones."""

import os
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.backups.queries import backups
from tournament.backups.queries.archive import archive_before_upgrade, streamed_archive
from tournament.backups.queries.backups import Backup, BackupOccasion
from tournament.backups.queries.contents import HeldEvent, live_events, without_rehearsals
from tournament.backups.services import files
from tournament.backups.services.purging import purge_erased_phones
from tournament.core import disk
from tournament.core.read_transaction import read_transaction
from tournament.core.refusals import Forbidden, InvalidState
from tournament.models import Event, User

NEWEST_KEPT = 10
KEPT_FOR_EACH_OCCASION = 20
HOURS_KEPT, DAYS_KEPT = 24, 30

Archiver = Callable[[int], dict[str, Any]]
"""Streams the archive of the event with this id."""


def check_may_back_up(user: User) -> None:
    if not backups.may_back_up(user):
        raise Forbidden(_("Backups are for those who organize an event."))


def check_may_restore(user: User) -> None:
    if not backups.may_restore(user):
        raise Forbidden(_("Backups hold every event, so only this installation's first organizer may do that."))


def make_backup(occasion: BackupOccasion, archiver: Archiver = streamed_archive) -> Backup:
    """Back up, and return the newest backup. This only reads the database, and so holds up no writer."""
    folder = backups.main_folder()
    try:
        with files.backups_locked():
            if backups.on_sqlite():
                _copy_database(_next_path(occasion))
            else:
                _archive_changed_events(occasion, archiver)
            backups.main_folder_alarm().unlink(missing_ok=True)
            _thin(folder)
            made = backups.backups_in(folder)
    except (OSError, sqlite3.Error) as error:
        if disk.is_full(error):
            raise
        text = _("No backup could be made (%(cause)s). If the database is damaged, stop Touyou and run “restore”.")
        raise InvalidState(text, cause=files.cause_of(error)) from error
    if not made:
        raise InvalidState(_("There is no event to back up yet."))
    return made[0]


def _next_path(occasion: BackupOccasion, slug: str = "") -> Path:
    number = 1 + max((backup.number for backup in backups.all_backups()), default=0)
    return backups.main_folder() / backups.file_name(number, timezone.now(), occasion, slug)


def _copy_database(path: Path) -> None:
    with files.written_whole(path) as scratch:
        with files.connect(backups.database_file()) as live:
            # This leaves out the unused parts, which keep old values such as erased phone numbers.
            live.execute("VACUUM INTO ?", [str(scratch)])
        with files.connect(scratch) as copy:
            # Copies of a damaged database must not push the good ones out.
            files.check_sound(copy)


def _archive_changed_events(occasion: BackupOccasion, archiver: Archiver) -> None:
    held = {backup.slug: backup.events for backup in _newest_of_each()}
    for event in without_rehearsals(live_events()):
        if held.get(event.slug) != [event]:
            with files.written_whole(_next_path(occasion, event.slug)) as scratch, read_transaction():
                files.write_archive(scratch, asdict(event), archiver(event.id))


def _newest_of_each() -> list[Backup]:
    """List the newest copy of the database, and the newest archive of each event."""
    return list({backup.slug: backup for backup in reversed(backups.backups_in(backups.main_folder()))}.values())


def back_up_everywhere(occasion: BackupOccasion) -> Backup:
    """Back up, copy to the second folder, and see that no backup in either holds an erased phone number."""
    made = make_backup(occasion)
    copy_to_second_folder()
    purge_erased_phones()
    return made


def back_up_if_any_event(occasion: BackupOccasion) -> Backup | None:
    return back_up_everywhere(occasion) if Event.objects.exists() else None


def back_up_now(user: User) -> Backup:
    check_may_back_up(user)
    return back_up_everywhere(BackupOccasion.MANUAL if backups.may_restore(user) else BackupOccasion.REQUESTED)


def back_up_on_stopping() -> Backup | None:
    """Make the last backup of a run, on the stick too. Call it once no more requests are taken.

    It raises if no backup can be made. `backups.troubles()` then tells whether the stick was reached.
    """
    return back_up_if_any_event(BackupOccasion.STOPPED)


def mark_deleted(event: HeldEvent) -> None:
    """Rename a deleted event's last archive, which tells `restore` not to bring the event back."""
    with files.backups_locked():
        for backup in _newest_of_each():
            if backup.slug and backup.events == [event]:
                backup.path.replace(_next_path(BackupOccasion.DELETED, backup.slug))
    copy_to_second_folder()


def back_up_before_upgrade() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    applied = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
    own = [name for app, name in applied if app == Event._meta.app_label]
    if own and executor.migration_plan(loader.graph.leaf_nodes()) and (backups.on_sqlite() or live_events()):
        state = loader.project_state(applied)
        make_backup(BackupOccasion.UPGRADE, lambda event_id: archive_before_upgrade(event_id, state.apps, own[-1]))


def choose_second_folder(user: User, typed: str) -> None:
    """Set the folder to which backups are copied. Nothing typed means no second folder."""
    check_may_restore(user)
    if typed.strip():
        use_second_folder(typed_folder(typed))
        back_up_if_any_event(BackupOccasion.MANUAL)
    else:
        backups.second_folder_setting().unlink(missing_ok=True)
        backups.second_folder_alarm().unlink(missing_ok=True)


def typed_folder(typed: str) -> Path:
    # Windows' "Copy as path" adds the quotes, and people write a drive as "E:".
    typed = typed.strip().strip('"')
    folder = Path(typed + os.sep if typed.endswith(":") else typed)
    if not folder.is_absolute():
        raise BadInput(_("Give the folder's whole path, such as E:\\ or /Volumes/USB."), field="folder")
    return folder


def use_second_folder(folder: Path) -> None:
    # On Windows 0o700 admits this computer's account alone, and a stick must open on the laptop that replaces it.
    mode = 0o777 if os.name == "nt" else 0o700
    try:
        backups.installation_subfolder(folder).mkdir(mode=mode, exist_ok=True)
    except (OSError, ValueError) as error:
        text = _("Cannot write to %(folder)s. Check the path, and that the USB stick is plugged in.")
        raise BadInput(text, folder=excerpt(folder, 100), field="folder") from error
    with files.written_whole(backups.second_folder_setting()) as scratch:
        scratch.write_text(str(folder), encoding="utf-8")


def copy_to_second_folder() -> bool:
    """Copy the newest backups that it lacks, and return whether there were any.

    A failure raises no error, but the alarm that the console shows.
    """
    if not (chosen := backups.second_folder()):
        return False
    # Never made here: with the stick out, its mount point may be a plain folder on the laptop's own disk.
    folder = backups.installation_subfolder(chosen)
    try:
        there = {path.name for path in folder.iterdir()}
        # One with no event would only hide the backups that matter from whoever needs this stick.
        lacking = [backup for backup in _newest_of_each() if backup.name not in there and backup.events]
        for backup in lacking:
            with files.backups_locked():
                files.remove_unfinished(folder)
                files.copy_whole(backup.path, folder / backup.name)
                _thin(folder)
        backups.second_folder_alarm().unlink(missing_ok=True)
    except OSError:
        with suppress(OSError):
            backups.second_folder_alarm().touch()
        return False
    return bool(lacking)


def backups_to_delete(newest_first: Sequence[Backup]) -> Iterator[Backup]:
    """Yield the backups to delete.

    Hours and days are counted, not measured from now, so neither a wrong clock nor a year unused costs any history.
    """
    occasions: Counter[BackupOccasion] = Counter()
    hours: set[str] = set()
    days: set[str] = set()
    for place, backup in enumerate(newest_first):
        occasions[backup.occasion] += 1
        room = 0 if backup.occasion is BackupOccasion.TIMED else KEPT_FOR_EACH_OCCASION
        kept = place < NEWEST_KEPT or occasions[backup.occasion] <= room
        for seen, period, most in (hours, f"{backup.at:%Y%j%H}", HOURS_KEPT), (days, f"{backup.at:%Y%j}", DAYS_KEPT):
            if period not in seen and len(seen) < most:
                seen.add(period)
                kept = True
        if not kept:
            yield backup


def _thin(folder: Path) -> None:
    series = defaultdict(list)
    for backup in backups.backups_in(folder):
        series[backup.slug].append(backup)
    for newest_first in series.values():
        for backup in backups_to_delete(newest_first):
            with suppress(OSError):
                backup.path.unlink()
