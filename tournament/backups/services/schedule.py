"""Automatic backups. They watch the database from the server's parent process, so no request ever waits for one."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from django.db import connection
from django.db.models import Max

from tournament.backups.queries import backups
from tournament.backups.queries.backups import BackupOccasion
from tournament.backups.services.making import copy_to_second_folder, make_backup
from tournament.models import Round

SECONDS_BETWEEN_LOOKS = 2
SECONDS_BETWEEN_BACKUPS = 180
SECONDS_AFTER_FAILURE = 60

logger = logging.getLogger(__name__)


def _last_published() -> datetime | None:
    latest: datetime | None = Round.objects.aggregate(latest=Max("published_at"))["latest"]
    return latest


def _data_version() -> int:
    """Return a number that changes whenever another connection commits."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA data_version")
        return int(cursor.fetchone()[0])


@dataclass
class BackupSchedule:
    """How things stood at the last backup."""

    at: float
    published: datetime | None = field(default_factory=_last_published)
    version: int | None = None
    """Unknown at the start, as the last run may have ended with changes that no backup holds."""

    def look(self, now: float) -> None:
        version, published = _data_version(), _last_published()
        new_round = published is not None and (self.published is None or published > self.published)
        due = version != self.version and now - self.at >= SECONDS_BETWEEN_BACKUPS
        if (new_round or due) and backups.room_for_a_backup():
            make_backup(BackupOccasion.ROUND if new_round else BackupOccasion.TIMED)
            self.at, self.published, self.version = now, published, version
        for newest in backups.backups_in(backups.main_folder())[:1]:
            copy_to_second_folder(newest)


def start_backing_up() -> None:
    if backups.backups_are_supported():
        threading.Thread(
            target=_keep_looking, args=[BackupSchedule(time.monotonic())], name="backups", daemon=True
        ).start()


def _keep_looking(schedule: BackupSchedule) -> None:
    while True:
        time.sleep(SECONDS_BETWEEN_LOOKS)
        try:
            schedule.look(time.monotonic())
        except Exception:
            logger.exception("An automatic backup failed.")
            with suppress(OSError):
                backups.main_folder_alarm().touch()
            time.sleep(SECONDS_AFTER_FAILURE)
