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


class Occasion(StrEnum):
    TIMED = "timed"
    ROUND = "round"
    MANUAL = "manual"
    UPGRADE = "upgrade"
    REPLACED = "replaced"

    @property
    def label(self) -> Message:
        return Message(_LABELS[self])


_LABELS = {
    Occasion.TIMED: _("Automatic backup"),
    Occasion.ROUND: _("A round was published"),
    Occasion.MANUAL: _("Made by an organizer"),
    Occasion.UPGRADE: _("Before an upgrade"),
    Occasion.REPLACED: _("What a restore replaced"),
}
_NAME = re.compile(rf"touyou-(\d{{8}}-\d{{6}}-\d{{6}})Z-({'|'.join(Occasion)})\.sqlite3")


@dataclass(frozen=True)
class Backup:
    path: Path
    at: datetime
    occasion: Occasion
    size: int

    @property
    def name(self) -> str:
        return self.path.name


def file_name(at: datetime, occasion: Occasion) -> str:
    return f"touyou-{at.astimezone(UTC):{_TIME}}Z-{occasion}.sqlite3"


def are_made() -> bool:
    """PostgreSQL has tools of its own."""
    return connection.vendor == "sqlite"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def main_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def second_folder_setting() -> Path:
    """A file and not a row, as it belongs to this computer and must outlast a restore."""
    return Path(settings.DATA_DIR) / "second-backup-folder"


def second_folder_alarm() -> Path:
    """Exists while copying fails. Pages look at this, as a look at a lost network drive can hang."""
    return Path(settings.DATA_DIR) / "second-backup-folder-failed"


def second_folder() -> Path | None:
    with suppress(FileNotFoundError):
        return Path(second_folder_setting().read_text(encoding="utf-8"))
    return None


def own_part_of(folder: Path) -> Path:
    """Two laptops may share a stick, and neither may thin the other's backups."""
    return folder / (SECOND_FOLDER_PREFIX + salted_hmac(_SALT, "folder").hexdigest()[:6])


def backups_in(folder: Path) -> list[Backup]:
    """Newest first. A folder that cannot be read has none."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError, ValueError):
                if named := _NAME.fullmatch(path.name):
                    at = datetime.strptime(named[1], _TIME).replace(tzinfo=UTC)
                    found.append(Backup(path, at, Occasion(named[2]), path.stat().st_size))
    return sorted(found, key=lambda backup: backup.at, reverse=True)


def backups_under(*folders: Path) -> list[Backup]:
    """Newest first, with those that any computer has copied there. Of copies, the one in the earlier folder."""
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
    """A backup holds every event, so being an organizer of one is not enough."""
    return user.is_superuser or user == first_organizer()


def room_for_a_backup() -> bool:
    """Backups never take the last of the space, which results need more."""
    return shutil.disk_usage(settings.DATA_DIR).free > database_file().stat().st_size + LOW_MEGABYTES * 2**20


def troubles() -> list[Message]:
    found = []
    if are_made() and not room_for_a_backup():
        found.append(Message(_("The disk is nearly full, so automatic backups have stopped. Free some space now.")))
    if are_made() and main_folder_alarm().exists():
        found.append(Message(_("The last automatic backup failed. Press “Back up now” to see why.")))
    if are_made() and second_folder_alarm().exists() and (folder := second_folder()):
        text = _("Backups are not reaching %(folder)s. Plug the USB stick in, and see that it has room.")
        found.append(Message(text, folder=str(folder)))
    return found


def main_folder_alarm() -> Path:
    """Exists while automatic backups fail. They are made by another process than the one that shows pages."""
    return Path(settings.DATA_DIR) / "backup-failed"
