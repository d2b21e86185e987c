"""What the window does with the data itself. Whoever sits at the computer may do these, as they may run commands."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from tournament.accounts.queries import invitation_path
from tournament.accounts.services.accounts import reset_invitation
from tournament.backups.queries import backups, choosing
from tournament.backups.queries.backups import Backup, BackupOccasion
from tournament.backups.services import files, making, restoring
from tournament.models import User
from tournament.startup.control import Failed, Stopped

SECONDS_FOR_LAST_SERVER = 10


@dataclass(frozen=True)
class Offer:
    """A backup that can be restored, and the folder or stick in which it was found."""

    folder: Path
    backup: Backup

    @property
    def time(self) -> str:
        return f"{timezone.localtime(self.backup.at):%Y-%m-%d %H:%M}"

    @property
    def label(self) -> Message:
        place = Message(_("This computer")) if self.folder == settings.DATA_DIR else str(self.folder)
        events = [event.label for event in self.backup.events]
        return Message(_("%(time)s · %(place)s · %(events)s"), time=self.time, place=place, events=events)


@dataclass(frozen=True)
class Damage:
    why: Message
    offers: tuple[Offer, ...]


def wait_for_last_server() -> None:
    """Let a server whose window was killed finish its backup. One that runs on is reported by the start."""
    with suppress(TimeoutError), files.server_lock().acquire(timeout=SECONDS_FOR_LAST_SERVER):
        pass


def damage_behind(end: Failed | Stopped) -> Damage | None:
    """Return what is wrong with the database, if a restore would cure this failure, or this stop without a backup."""
    if not backups.on_sqlite():
        return None
    path, sound, restore_helps = backups.database_file(), True, isinstance(end, Failed) and end.restore_helps
    with suppress(sqlite3.Error, OSError):
        sound = restoring.database_is_sound()
    if not path.exists() or not path.stat().st_size:
        why = _("The database is missing or empty.") if restore_helps else ""
    elif restore_helps and sound:
        why = _("The database cannot be opened. Close any program that is using it, and start again.")
    else:
        # Damage can also show as an error that nobody foresaw. A full disk is mended first, as a restore needs room.
        why = _("The database is damaged.") if not sound and backups.room_for_a_backup() else ""
    return Damage(Message(why), _offers_at_hand()) if why else None


def _offers_at_hand() -> tuple[Offer, ...]:
    """List this computer's backups and then those on sticks, each once."""
    found: dict[str, Offer] = {}
    for folder in filter(None, [settings.DATA_DIR, backups.second_folder(), *choosing.plugged_in_sticks()]):
        with suppress(BadInput):
            for offer in offers_in(folder):
                found.setdefault(offer.backup.name, offer)
    return tuple(found.values())


def offers_in(folder: Path) -> tuple[Offer, ...]:
    return tuple(Offer(folder, backup) for backup in choosing.offered_in(folder))


def restore(offer: Offer) -> None:
    restoring.restore_from_folder(offer.folder, offer.backup.name)


def account_names() -> list[str]:
    return list(User.objects.filter(is_active=True).order_by("pk").values_list("username", flat=True))


def new_password_path(name: str) -> str:
    return invitation_path(reset_invitation(User.objects.get(username=name)))


def add_samples() -> str:
    """Add the sample contests, and return the path that takes them over."""
    from tournament.startup.demo import open_demo  # Only now, as it needs most of the services.

    return invitation_path(open_demo()[1])


def back_up_for_upgrade() -> None:
    """Back up a database that an older version left. Its tables may not fit today's models, so none is read."""
    if backups.on_sqlite() and backups.database_file().exists():
        making.make_backup(BackupOccasion.UPGRADE)
        making.copy_to_second_folder()
