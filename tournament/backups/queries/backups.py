"""Which backups there are, where they are kept, and who may restore one. The files are the only record.

On SQLite a backup is a copy of the database. On PostgreSQL it is one event's archive.
"""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.backups.queries.contents import ARCHIVE_SUFFIX, HeldEvent, events_in, live_events, without_rehearsals
from tournament.models import Event, User
from tournament.state.access import administers

_SALT = "tournament.queries.backups"  # It names the folder on users' sticks, so it never changes.
LOW_MEGABYTES = 100
SECOND_FOLDER_PREFIX = "touyou-backups-"

_TIME = "%Y%m%d-%H%M%S-%f"


class BackupOccasion(StrEnum):
    TIMED = "timed"
    ROUND = "round"
    FINISHED = "finished"
    ACCESS = "access"
    STOPPED = "stopped"
    MANUAL = "manual"
    REQUESTED = "requested"
    """By an organizer who may not restore. Thinned apart, so that these never push out the manual ones."""
    DELETED = "deleted"
    UPGRADE = "upgrade"
    REPLACED = "replaced"

    @property
    def label(self) -> Message:
        return Message(_LABELS[self])


_LABELS = {
    BackupOccasion.TIMED: _("Automatic backup"),
    BackupOccasion.ROUND: _("A round was published"),
    BackupOccasion.FINISHED: _("An event was finished"),
    BackupOccasion.ACCESS: _("Access was changed"),
    BackupOccasion.STOPPED: _("Touyou was stopped"),
    BackupOccasion.MANUAL: _("Made by an organizer"),
    BackupOccasion.REQUESTED: _("Made by another organizer"),
    BackupOccasion.DELETED: _("Before an event was deleted"),
    BackupOccasion.UPGRADE: _("Before an upgrade"),
    BackupOccasion.REPLACED: _("What a restore replaced"),
}
_NAME = re.compile(
    rf"touyou-(?:(?P<number>\d{{6,}})-)?(?P<at>\d{{8}}-\d{{6}}-\d{{6}})Z-(?P<occasion>{'|'.join(BackupOccasion)})"
    r"(?:\.sqlite3|-(?P<slug>[\w-]+)\.json)"
)


@dataclass(frozen=True)
class Backup:
    path: Path
    at: datetime
    occasion: BackupOccasion
    size: int
    number: int = 0
    """Counts up whatever the clock does. Version 0.1.0 gave none."""
    slug: str = ""
    """The event whose archive it is. Empty for a copy of the whole database."""

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def order(self) -> tuple[int, datetime]:
        return self.number, self.at

    @property
    def readable(self) -> bool:
        return events_in(self.path) is not None

    @property
    def events_and_rehearsals(self) -> list[HeldEvent]:
        return events_in(self.path) or []

    @property
    def events(self) -> list[HeldEvent]:
        return without_rehearsals(self.events_and_rehearsals)


def file_name(number: int, at: datetime, occasion: BackupOccasion, slug: str = "") -> str:
    ending = f"-{slug}{ARCHIVE_SUFFIX}" if slug else ".sqlite3"
    return f"touyou-{number:06}-{at.astimezone(UTC):{_TIME}}Z-{occasion}{ending}"


def backup_at(path: Path) -> Backup | None:
    with suppress(OSError, ValueError):
        if named := _NAME.fullmatch(path.name):
            at, occasion = datetime.strptime(named["at"], _TIME).replace(tzinfo=UTC), BackupOccasion(named["occasion"])
            return Backup(path, at, occasion, path.stat().st_size, int(named["number"] or 0), named["slug"] or "")
    return None


def on_sqlite() -> bool:
    return connection.vendor == "sqlite"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def main_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def second_folder_setting() -> Path:
    """Return the file that names the second folder.

    It is no row, as it is this computer's and must outlast a restore.
    """
    return Path(settings.DATA_DIR) / "second-backup-folder"


def second_folder_alarm() -> Path:
    """Return the file that exists while copying fails. Pages check it, as a look at a lost network drive can hang."""
    return Path(settings.DATA_DIR) / "second-backup-folder-failed"


def second_folder() -> Path | None:
    with suppress(FileNotFoundError):
        return Path(second_folder_setting().read_text(encoding="utf-8"))
    return None


def offered_second_folder(user: User) -> Path | None:
    """Return the synchronised folder that was named for the data, while there is no second folder."""
    return settings.SYNCED_DIR if settings.SYNCED_DIR and lacks_second_folder(user) else None


def installation_subfolder(folder: Path) -> Path:
    """Return this installation's subfolder.

    Two laptops may share a stick, and neither may thin the other's backups.
    """
    return folder / (SECOND_FOLDER_PREFIX + salted_hmac(_SALT, "folder").hexdigest()[:6])


def computers_folders(folder: Path) -> list[Path]:
    """List the subfolders that computers have made on a stick."""
    with suppress(OSError, ValueError):
        return sorted(folder.glob(f"{SECOND_FOLDER_PREFIX}*"))
    return []


def backups_in(*folders: Path) -> list[Backup]:
    """List the folders' backups, newest first; of copies, the first folder's. One that cannot be read has none."""
    found: dict[str, Backup] = {}
    for folder in folders:
        with suppress(OSError, ValueError):
            found = {backup.name: backup for backup in map(backup_at, folder.iterdir()) if backup} | found
    return sorted(found.values(), key=lambda backup: backup.order, reverse=True)


def backups_under(*folders: Path) -> list[Backup]:
    """List the folders' backups, and any computer's in their subfolders, newest first."""
    return backups_in(*(part for folder in folders for part in (folder, *computers_folders(folder))))


def all_backups() -> list[Backup]:
    return backups_under(*filter(None, [main_folder(), second_folder()]))


def own_backups() -> list[Backup]:
    """List those that this installation made, and not another computer's on the same stick."""
    second = second_folder()
    return backups_in(main_folder(), *([installation_subfolder(second)] if second else []))


def listed_for(user: User) -> list[tuple[Backup, list[HeldEvent]]]:
    """List the backups, each with its events. Whoever may not restore is told of their own events only."""
    if may_restore(user):
        return [(backup, backup.events) for backup in all_backups()]
    own = set(user.events.values_list("slug", flat=True))
    listed = [(backup, [event for event in backup.events if event.slug in own]) for backup in all_backups()]
    return [(backup, events) for backup, events in listed if events]


def deleted_events() -> list[HeldEvent]:
    """List the events that only this installation's backups still hold, each as the newest of them has it."""
    held = {event.identity: event for backup in reversed(own_backups()) for event in backup.events}
    present = {event.identity for event in live_events()}
    return [event for identity, event in held.items() if identity not in present]


def may_back_up(user: User) -> bool:
    return may_restore(user) or user.events.exists()


def may_restore(user: User) -> bool:
    """A backup holds every event, so organizing one is not enough."""
    return administers(user)


def may_start_from_stick(user: User) -> bool:
    """Whether another computer's backup can be restored without a warning, as there is no event for it to replace."""
    return on_sqlite() and not Event.objects.exists() and may_restore(user)


def lacks_second_folder(user: User) -> bool:
    """Whether there is none, and this user could choose one."""
    return not second_folder() and may_restore(user)


def room_for_a_backup() -> bool:
    """Whether a backup would leave space to spare, which results need more."""
    needed = database_file().stat().st_size if on_sqlite() else 0
    return shutil.disk_usage(settings.DATA_DIR).free > needed + LOW_MEGABYTES * 2**20


def troubles() -> list[Message]:
    """Say what is wrong. Every organizer reads this, so it names no path."""
    found = []
    if not room_for_a_backup():
        found.append(Message(_("The disk is nearly full, so automatic backups have stopped. Free some space now.")))
    if main_folder_alarm().exists():
        found.append(Message(_("The last automatic backup failed. Press “Back up now” to see why.")))
    if second_folder_alarm().exists() and second_folder():
        text = _("Backups are not reaching the second folder. Plug the USB stick in, and see that it has room.")
        found.append(Message(text))
    if erasing_alarm().exists():
        text = _("Erased phone numbers are still in a backup that cannot be written to. Touyou keeps trying.")
        found.append(Message(text))
    return found


def main_folder_alarm() -> Path:
    """Return the file that exists while automatic backups fail. It tells the processes that show pages."""
    return Path(settings.DATA_DIR) / "backup-failed"


def erasing_alarm() -> Path:
    return Path(settings.DATA_DIR) / "erasing-failed"
