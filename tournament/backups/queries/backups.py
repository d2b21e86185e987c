"""Which backups there are, where they are kept, and who may restore one. The files' names are the only record."""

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
from tournament.models import User

_SALT = "tournament.queries.backups"  # It names the folder on users' sticks, so it never changes.
LOW_MEGABYTES = 100
SECOND_FOLDER_PREFIX = "touyou-backups-"

_TIME = "%Y%m%d-%H%M%S-%f"


class BackupOccasion(StrEnum):
    TIMED = "timed"
    ROUND = "round"
    MANUAL = "manual"
    UPGRADE = "upgrade"
    REPLACED = "replaced"

    @property
    def label(self) -> Message:
        return Message(_LABELS[self])


_LABELS = {
    BackupOccasion.TIMED: _("Automatic backup"),
    BackupOccasion.ROUND: _("A round was published"),
    BackupOccasion.MANUAL: _("Made by an organizer"),
    BackupOccasion.UPGRADE: _("Before an upgrade"),
    BackupOccasion.REPLACED: _("What a restore replaced"),
}
_NAME = re.compile(rf"touyou-(\d{{8}}-\d{{6}}-\d{{6}})Z-({'|'.join(BackupOccasion)})\.sqlite3")


@dataclass(frozen=True)
class Backup:
    path: Path
    at: datetime
    occasion: BackupOccasion
    size: int

    @property
    def name(self) -> str:
        return self.path.name


def file_name(at: datetime, occasion: BackupOccasion) -> str:
    return f"touyou-{at.astimezone(UTC):{_TIME}}Z-{occasion}.sqlite3"


def backups_are_supported() -> bool:
    """Whether Touyou backs this database up. It does so for SQLite; PostgreSQL has tools of its own."""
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


def installation_subfolder(folder: Path) -> Path:
    """Return this installation's subfolder.

    Two laptops may share a stick, and neither may thin the other's backups.
    """
    return folder / (SECOND_FOLDER_PREFIX + salted_hmac(_SALT, "folder").hexdigest()[:6])


def backups_in(folder: Path) -> list[Backup]:
    """List a folder's backups, newest first. A folder that cannot be read has none."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError, ValueError):
                if named := _NAME.fullmatch(path.name):
                    at = datetime.strptime(named[1], _TIME).replace(tzinfo=UTC)
                    found.append(Backup(path, at, BackupOccasion(named[2]), path.stat().st_size))
    return sorted(found, key=lambda backup: backup.at, reverse=True)


def backups_under(*folders: Path) -> list[Backup]:
    """List the folders' backups, and any computer's in their subfolders, newest first.

    Of copies, the first folder's.
    """
    found: dict[str, Backup] = {}
    for folder in folders:
        with suppress(OSError):
            for part in folder, *folder.glob(f"{SECOND_FOLDER_PREFIX}*"):
                found = {backup.name: backup for backup in backups_in(part)} | found
    return sorted(found.values(), key=lambda backup: backup.at, reverse=True)


def all_backups() -> list[Backup]:
    return backups_under(*filter(None, [main_folder(), second_folder()]))


def first_organizer() -> User | None:
    return User.objects.filter(is_active=True).order_by("pk").first()


def may_restore(user: User) -> bool:
    """Whether this is a superuser or the first organizer.

    A backup holds every event, so organizing one is not enough.
    """
    return user.is_superuser or user == first_organizer()


def room_for_a_backup() -> bool:
    """Whether a backup would leave space to spare, which results need more."""
    return shutil.disk_usage(settings.DATA_DIR).free > database_file().stat().st_size + LOW_MEGABYTES * 2**20


def troubles() -> list[Message]:
    found = []
    if backups_are_supported() and not room_for_a_backup():
        found.append(Message(_("The disk is nearly full, so automatic backups have stopped. Free some space now.")))
    if backups_are_supported() and main_folder_alarm().exists():
        found.append(Message(_("The last automatic backup failed. Press “Back up now” to see why.")))
    if backups_are_supported() and second_folder_alarm().exists() and (folder := second_folder()):
        text = _("Backups are not reaching %(folder)s. Plug the USB stick in, and see that it has room.")
        found.append(Message(text, folder=str(folder)))
    return found


def main_folder_alarm() -> Path:
    """Return the file that exists while automatic backups fail. It tells the processes that show pages."""
    return Path(settings.DATA_DIR) / "backup-failed"
