"""Which backup is meant by "the latest" or by a stick, and which came after it."""

import os
import string
from collections.abc import Iterable, Sequence
from pathlib import Path

from django.conf import settings

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.backups.queries import backups
from tournament.backups.queries.backups import Backup, BackupOccasion
from tournament.backups.queries.contents import HeldEvent


class SeveralComputers(BadInput):
    """A stick holds different events from different computers, and only a person can say which are wanted."""


def latest_here() -> Path:
    own = _copies(backups.own_backups())
    if newest := _newest(own):
        return newest.path
    if (second := backups.second_folder()) and any(map(_newest, _by_computer(second))):
        return latest_in(second)
    if readable := [backup for backup in own if backup.readable]:
        return readable[0].path
    raise BadInput(_("This computer has no backup. Run this again followed by a USB stick's path."))


def latest_in(folder: Path, present: Sequence[HeldEvent] = ()) -> Path:
    """Return the latest on a stick or in a rescued data folder. `present` is what this computer still holds."""
    rescued = folder / backups.database_file().name
    if rescued.is_file():
        if copied := _newest(backups.backups_under(folder)):
            # Either may be the newer, and copying has changed the files' dates.
            text = _("There is both a database and a backup here. Name the one you mean: %(database)s or %(backup)s")
            raise BadInput(text, database=str(rescued), backup=str(copied.path), field="folder")
        return rescued
    candidates = _furthest_on(folder)
    # What a new laptop has put on the stick itself is not what it is asking for.
    own = backups.installation_subfolder(folder)
    wanted = [one for one in candidates if one.path.parent != own or not _covers(present, one.events)] or candidates
    if len(wanted) > 1:
        text = _("Several computers have backed up different events here. Name the backup that you mean.")
        raise SeveralComputers(text, field="folder")
    return wanted[0].path


def newest_archives(*folders: Path) -> list[Backup]:
    """List the archives to restore from these folders, whichever computer wrote them. Refuse if there is none."""
    found = backups.backups_under(*folders, *(folder / backups.main_folder().name for folder in folders))
    if archives := archives_to_restore(found):
        return archives
    raise _none_at(folders[-1])


def archives_to_restore(found: Iterable[Backup]) -> list[Backup]:
    """List the archive that is furthest on for each event, but for events that were then deleted."""
    archives = sorted(
        (one for one in found if one.slug and one.events), key=lambda one: (one.events[0].changes, one.order)
    )
    furthest = {one.events[0].identity: one for one in archives}
    return [one for one in furthest.values() if one.occasion is not BackupOccasion.DELETED]


def _none_at(folder: Path) -> BadInput:
    text = _("There is no backup of an event at %(folder)s. Check the path, and that the USB stick is plugged in.")
    return BadInput(text, folder=excerpt(folder, 200), field="folder")


def offered_in(folder: Path) -> list[Backup]:
    """List a folder's backups that hold an event, with the likeliest first."""
    first = _furthest_on(folder)
    return [*first, *(one for found in _by_computer(folder) for one in found if one.events and one not in first)]


def named_in(folder: Path, name: str) -> Path:
    for backup in offered_in(folder):
        if backup.name == name:
            return backup.path
    raise BadInput(_("There is no such backup. It may have been thinned out; choose another."))


def _by_computer(folder: Path) -> list[list[Backup]]:
    parts = [folder, folder / backups.main_folder().name, *backups.computers_folders(folder)]
    return [_copies(backups.backups_in(part)) for part in parts]


def _furthest_on(folder: Path) -> list[Backup]:
    """List each computer's newest, but for those that another has carried on from. Their clocks need not agree."""
    found: list[Backup] = []
    for newest in sorted(filter(None, map(_newest, _by_computer(folder))), key=lambda one: one.order, reverse=True):
        if not any(_covers(other.events, newest.events) for other in found):
            found = [*(other for other in found if not _covers(newest.events, other.events)), newest]
    if not found:
        raise _none_at(folder)
    return found


def _covers(events: Iterable[HeldEvent], others: Iterable[HeldEvent]) -> bool:
    changes = {event.identity: event.changes for event in events}
    return all(changes.get(other.identity, -1) >= other.changes for other in others)


def _copies(found: Iterable[Backup]) -> list[Backup]:
    return [backup for backup in found if not backup.slug]


def _newest(found: Iterable[Backup]) -> Backup | None:
    """Never one with no event, nor what a restore replaced: the same command, run twice, would undo itself."""
    return next((one for one in _copies(found) if one.occasion is not BackupOccasion.REPLACED and one.events), None)


def later_than(path: Path, events: Iterable[HeldEvent]) -> list[Backup]:
    """List, oldest first, the backups that know best what has been taken away since this one.

    They are the newest here, the newest beside it, and for each of its events the newest that still holds it.
    """
    chosen = backups.backup_at(path)

    def later(found: Iterable[Backup]) -> list[Backup]:
        return [one for one in _copies(found) if (not chosen or one.order > chosen.order) and one.readable]

    own, beside = later(backups.own_backups()), later(backups.backups_in(path.parent) if chosen else [])
    found = {backup.name: backup for backup in (*beside[:1], *own[:1])}
    for series in beside, own:
        unseen = {event.identity for event in events}
        for backup in series:
            if held := unseen.intersection(event.identity for event in backup.events):
                found[backup.name] = backup
                unseen -= held
    return sorted(found.values(), key=lambda backup: backup.order)


def plugged_in_sticks() -> list[Path]:
    """List the drives at whose top some computer has left backups, and such a folder named for the data."""
    if os.name == "nt":
        drives = [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]]
    else:
        drives = [drive for place in ("Volumes/*", "media/*/*", "run/media/*/*") for drive in Path("/").glob(place)]
    return [drive for drive in filter(None, [*drives, settings.SYNCED_DIR]) if backups.computers_folders(drive)]
