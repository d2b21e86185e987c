"""Automatic backups. They watch the database from the server's parent process, so no request ever waits for one."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import connection

from tournament.backups.queries import backups
from tournament.backups.queries.backups import BackupOccasion
from tournament.backups.services.access import TAKING_AWAY
from tournament.backups.services.making import back_up_if_any_event, copy_to_second_folder
from tournament.backups.services.purging import purge_erased_phones
from tournament.models import Event, LogEntry, Round, User

SECONDS_BETWEEN_LOOKS = 2
SECONDS_BETWEEN_BACKUPS = 180
SECONDS_AFTER_FAILURE = 60

logger = logging.getLogger(__name__)

Milestones = dict[BackupOccasion, set[object]]


def _milestones() -> Milestones:
    """Return what has happened that is backed up at once. Moments only tell one from another, and are never ordered."""
    # A rehearsal's would push out the backups of real rounds.
    events, rounds = Event.objects.filter(rehearsal_of=None), Round.objects.filter(event__rehearsal_of=None)
    found: Milestones = {
        BackupOccasion.FINISHED: set(events.exclude(finished_at=None).values_list("pk", "finished_at")),
        BackupOccasion.ROUND: set(rounds.exclude(published_at=None).values_list("pk", "published_at")),
    }
    if backups.on_sqlite():  # An archive holds no access.
        taken_away = LogEntry.objects.filter(action__in=[action.value for action in TAKING_AWAY])
        passwords = User.objects.exclude(password_changes=0).values_list("username", "password_changes")
        found[BackupOccasion.ACCESS] = {*taken_away.values_list("at"), *passwords}
    return found


def _data_version() -> int | None:
    """Return a number that changes whenever another connection commits. PostgreSQL has none."""
    if not backups.on_sqlite():
        return None
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA data_version")
        return int(cursor.fetchone()[0])


@dataclass
class BackupSchedule:
    """How things stood at the last backup."""

    at: float
    milestones: Milestones = field(default_factory=_milestones)
    version: int | None = None
    """Unknown at the start, as the last run may have ended with changes that no backup holds."""
    purged_at: float | None = None

    def look(self, now: float) -> None:
        version = _data_version()
        if version is None or version != self.version:
            milestones = _milestones()
            due = [occasion for occasion, reached in milestones.items() if reached - self.milestones[occasion]]
            if now - self.at >= SECONDS_BETWEEN_BACKUPS:
                due.append(BackupOccasion.TIMED)
            if due and backups.room_for_a_backup():
                back_up_if_any_event(due[0])
                self.at, self.milestones, self.version = now, milestones, version
        # A stick that is back may hold numbers that were erased while it was out.
        was_out = backups.second_folder_alarm().exists()
        is_back = copy_to_second_folder() or (was_out and not backups.second_folder_alarm().exists())
        failed = backups.erasing_alarm().exists()
        if is_back or self.purged_at is None or (failed and now - self.purged_at >= SECONDS_AFTER_FAILURE):
            purge_erased_phones()
            self.purged_at = now


def start_backing_up() -> None:
    threading.Thread(target=_keep_looking, args=[BackupSchedule(time.monotonic())], name="backups", daemon=True).start()


def _keep_looking(schedule: BackupSchedule) -> None:
    failures = 0
    while True:
        # A database that only restarted is soon back. A lasting fault must not fill the log.
        time.sleep(min(SECONDS_BETWEEN_LOOKS * (1 + failures), SECONDS_AFTER_FAILURE))
        try:
            schedule.look(time.monotonic())
            failures = 0
        except Exception:
            logger.exception("An automatic backup failed.")
            with suppress(OSError):
                backups.main_folder_alarm().touch()
            connection.close()  # It may be what failed. A new one counts its versions afresh.
            schedule.version = None
            failures += 1
