"""Taking erased phone numbers out of older backups.

The record of an erasure is its entry in the event's log. A backup that holds the event without that entry is older.
It loses the numbers and gains the entry, so it is purged once, and numbers entered after an erasure are left alone.
"""

import json
import logging
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Mapping
from datetime import datetime
from pathlib import Path

from tournament.backups.queries import backups
from tournament.backups.queries.archive import Row
from tournament.backups.queries.backups import Backup
from tournament.backups.queries.contents import SUMMARY, HeldEvent, Identity, held_events, live_events, moment_text
from tournament.backups.services import files
from tournament.state.actions import Action

DAMAGED_PREFIX = "damaged-"
_WITH_PHONES = ("teams", "players", "individuals", "sign_ups")
SHORTEST_PHONE = 5
"""Anything shorter would match all over a file."""

Erasures = Mapping[Identity, Mapping[str, str]]
"""For each event, when its numbers were erased and by whom."""

logger = logging.getLogger(__name__)


def erasures_of(events: Iterable[HeldEvent], found: Iterable[Backup]) -> Erasures:
    """Gather the erasures that these events or backups record. Backups remember those of an event that is gone."""
    erasures: defaultdict[Identity, dict[str, str]] = defaultdict(dict)
    for event in *events, *(event for backup in found for event in backup.events_and_rehearsals):
        erasures[event.identity] |= event.erasures
    return erasures


def _missed(event: HeldEvent, erasures: Erasures) -> dict[str, str]:
    return {at: actor for at, actor in erasures.get(event.identity, {}).items() if at not in event.erasures}


def purge_erased_phones(deleted: Iterable[HeldEvent] = ()) -> None:
    """Purge every backup in reach, other computers' on the stick included. A failure raises the console's alarm.

    `deleted` brings the new erasures of events that have no log left to record them.
    """
    with files.backups_locked():
        found = _every_copy()
        erasures, failed = erasures_of([*live_events(), *deleted], found), False
        erased: set[str] = set()
        for backup in found:
            if any(_missed(event, erasures) for event in backup.events_and_rehearsals):
                try:
                    erased.update(_purge(backup, erasures))
                except (OSError, sqlite3.Error, ValueError):
                    logger.exception("Phone numbers could not be erased from %s.", backup.path)
                    failed = True
        if erased:
            blot_out_of_damaged_files(erased)
        if failed:
            backups.erasing_alarm().touch()
        else:
            backups.erasing_alarm().unlink(missing_ok=True)


def purge_moved_phones(former_homes: Collection[Identity], phones: Container[str]) -> None:
    """Erase these numbers from backups of the events that a division's teams were entered in before they moved."""
    with files.backups_locked():
        for backup in _every_copy():
            if held := [event.id for event in backup.events if event.identity in former_homes]:
                with files.scratch_file(backups.main_folder()) as copy:
                    if _copy_without(backup, held, phones, copy):
                        files.copy_whole(copy, backup.path)


def _copy_without(backup: Backup, event_ids: Iterable[int], phones: Container[str], copy: Path) -> list[str]:
    if backup.slug:
        archive = json.loads(backup.path.read_bytes())
        erased = _erase_from_rows({name: archive.get(name, ()) for name in _WITH_PHONES}, phones)
        files.write_archive(copy, archive.pop(SUMMARY), archive)
        return erased
    shutil.copyfile(backup.path, copy)
    with files.connect(copy) as database:
        erased = [phone for event_id in event_ids for phone in _erase_from_tables(database, event_id, phones)]
        database.commit()
        database.execute("VACUUM")
    return erased


def _every_copy() -> list[Backup]:
    second = backups.second_folder()
    folders = [backups.main_folder(), *([second, *backups.computers_folders(second)] if second else [])]
    return [backup for folder in folders for backup in backups.backups_in(folder)]


def _purge(backup: Backup, erasures: Erasures) -> list[str]:
    with files.scratch_file(backups.main_folder()) as copy:
        try:
            if backup.slug:
                erased = _purge_archive(backup, erasures, copy)
            else:
                shutil.copyfile(backup.path, copy)
                erased = purge_database(copy, erasures)
        except (sqlite3.DatabaseError, ValueError) as error:
            if isinstance(error, sqlite3.OperationalError):
                raise
            backup.path.unlink()  # It is damaged, so it could never be restored either.
            return []
        files.copy_whole(copy, backup.path)
        return erased


def purge_database(path: Path, erasures: Erasures) -> list[str]:
    """Carry out the erasures that a database has missed, and return the numbers."""
    erased = []
    with files.connect(path) as database:
        due = [(event.id, missed) for event in held_events(database.execute) if (missed := _missed(event, erasures))]
        for event_id, missed in due:
            erased += (phones := _erase_from_tables(database, event_id))
            for at, actor in missed.items():
                in_utc = str(datetime.fromisoformat(at).replace(tzinfo=None))
                database.execute(
                    "INSERT INTO tournament_logentry (event_id, at, actor, action, subject, reason) "
                    "VALUES (?, ?, ?, ?, ?, '')",
                    [event_id, in_utc, actor, Action.ERASE_PHONES.value, json.dumps({"count": len(phones)})],
                )
        if due:
            database.commit()
            database.execute("VACUUM")
    return erased


def _erase_from_tables(database: sqlite3.Connection, event_id: int, only: Container[str] | None = None) -> list[str]:
    database.create_function("is_due", 1, lambda phone: only is None or phone in only)

    def blank(table: str, rows: str, column: str = "phone") -> list[str]:
        rows += f" AND is_due({column})"
        found = database.execute(f"SELECT {column} FROM {table} WHERE {column} != '' AND {rows}", [event_id]).fetchall()
        database.execute(f"UPDATE {table} SET {column} = '' WHERE {rows}", [event_id])
        return [phone for [phone] in found]

    erased = blank("tournament_player", "team_id IN (SELECT id FROM tournament_team WHERE event_id = ?)")
    # A backup made by an earlier release has no such column, and no such table.
    if database.execute("SELECT 1 FROM pragma_table_info('tournament_team') WHERE name = 'leader_phone'").fetchone():
        erased += blank("tournament_team", "event_id = ?", "leader_phone")
    if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'tournament_individual'").fetchone():
        erased += blank("tournament_individual", "event_id = ? AND team_id IS NULL")
        blank("tournament_individual", "event_id = ?")  # These count as players.
    database.execute("UPDATE tournament_signup SET receipt = '' WHERE event_id = ?", [event_id])
    waiting = "SELECT id, waiting_entry FROM tournament_signup WHERE event_id = ? AND waiting_entry IS NOT NULL"
    for key, stored in database.execute(waiting, [event_id]).fetchall():
        erased += erase_from_entry(entry := json.loads(stored), only)
        database.execute("UPDATE tournament_signup SET waiting_entry = ? WHERE id = ?", [json.dumps(entry), key])
    return erased


def _purge_archive(backup: Backup, erasures: Erasures, target: Path) -> list[str]:
    archive = json.loads(backup.path.read_bytes())
    summary, log = archive.pop(SUMMARY), archive["log"]
    erased = _erase_from_rows({name: archive.get(name, ()) for name in _WITH_PHONES})
    for at, actor in _missed(backup.events[0], erasures).items():
        summary["erasures"][at] = actor
        log.append({"id": len(log) + 1, **_log_row(at, actor, len(erased))})
    files.write_archive(target, summary, archive)
    return erased


def _log_row(at: object, actor: str, count: int) -> Row:
    entry = {"at": at, "actor": actor, "action": Action.ERASE_PHONES.value, "subject": {"count": count}}
    return {**entry, "before": None, "after": None, "reason": ""}


def leave_out_erased_phones(details: Row, sections: Mapping[str, dict[int, Row]]) -> None:
    """Take the numbers out of an archive that was downloaded before they were erased here.

    Its log gains the erasure, or numbers entered from now on would be purged from every backup of it.
    """
    created_at, log = moment_text(details["created_at"]), sections["log"]
    logged = {moment_text(row["at"]) for row in log.values() if row["action"] == Action.ERASE_PHONES.value}
    erasures = erasures_of(live_events(), backups.backups_in(backups.main_folder()))
    known = {at: by for (_slug, made), moments in erasures.items() if made == created_at for at, by in moments.items()}
    for at in sorted(known.keys() - logged):
        erased = _erase_from_rows({name: sections[name].values() for name in _WITH_PHONES})
        log[max(log, default=0) + 1] = _log_row(datetime.fromisoformat(at), known[at], len(erased))


def _erase_from_rows(rows: Mapping[str, Collection[Row]], only: Container[str] | None = None) -> list[str]:
    erase_from_entry({"players": [row for row in rows["individuals"] if row["team"]]}, only)  # They count as players.
    people = {"players": [*rows["players"], *rows["individuals"]]}
    entries = [people, *rows["teams"], *(row["waiting_entry"] for row in rows["sign_ups"])]
    return [phone for entry in entries for phone in erase_from_entry(entry, only)]


def erase_from_entry(entry: Row | None, only: Container[str] | None = None) -> list[str]:
    """Empty the phone numbers of an entry as the waiting list stores it, or of a team's row, and return them."""
    erased = []
    places = [(entry, "leader_phone"), *((player, "phone") for player in entry.get("players", ()))] if entry else []
    for row, key in places:
        if row.get(key) and (only is None or row[key] in only):
            erased.append(row[key])
            row[key] = ""
    return erased


def blot_out_of_damaged_files(phones: Iterable[str]) -> None:
    """Overwrite the numbers in files that cannot be opened. The rest stays, for whoever tries to rescue it."""
    numbers = {phone.encode() for phone in phones if len(phone) >= SHORTEST_PHONE}
    with files.backups_locked():
        unreadable = [backup.path for backup in _every_copy() if not backup.readable]
        for path in *unreadable, *backups.main_folder().glob(f"{DAMAGED_PREFIX}*/*"):
            content = original = path.read_bytes()
            for number in numbers:
                content = content.replace(number, b" " * len(number))
            if content != original:
                with files.written_whole(path) as scratch:
                    scratch.write_bytes(content)
