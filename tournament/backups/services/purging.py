"""Taking erased phone numbers out of older backups."""

import json
import logging
import shutil
import sqlite3
from collections.abc import Collection, Container, Iterable, Mapping
from datetime import datetime
from pathlib import Path

from tournament.backups.queries import backups
from tournament.backups.queries.archive import Row
from tournament.backups.queries.backups import Backup
from tournament.backups.queries.contents import SUMMARY, HeldEvent, held_events, live_events, moment_text
from tournament.backups.queries.erasures import Erasure, Erasures, erasures_of, phones_in, phones_of_divisions
from tournament.backups.services import files
from tournament.state.actions import Action

DAMAGED_PREFIX = "damaged-"
_WITH_PHONES = ("teams", "players", "individuals", "sign_ups")
SHORTEST_PHONE = 5
"""Anything shorter would match all over a file."""

logger = logging.getLogger(__name__)


def purge_erased_phones(deleted: Iterable[HeldEvent] = ()) -> None:
    """Purge every backup in reach, other computers' on the stick included. A failure raises the console's alarm.

    `deleted` brings the new erasures of events that have no log left to record them.
    """
    with files.backups_locked():
        found, live = _every_copy(), live_events()
        erasures, failed = erasures_of([*live, *deleted], found, phones_of_divisions(live)), False
        erased: set[str] = set()
        for backup in found:
            if any(map(erasures.due_to, backup.events_and_rehearsals)):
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
        due = [(event.id, purge) for event in held_events(database.execute) if (purge := erasures.due_to(event))]
        for event_id, purge in due:
            erased += (phones := _erase_from_tables(database, event_id, purge.spared))
            for action, at, actor in purge.missed:
                in_utc = str(datetime.fromisoformat(at).replace(tzinfo=None))
                database.execute(
                    "INSERT INTO tournament_logentry (event_id, at, actor, action, subject, reason) "
                    "VALUES (?, ?, ?, ?, ?, '')",
                    [event_id, in_utc, actor, action.value, json.dumps({"count": len(phones)})],
                )
        if due:
            database.commit()
            database.execute("VACUUM")
    return erased


def _erase_from_tables(database: sqlite3.Connection, event_id: int, spared: Container[str]) -> list[str]:
    database.create_function("is_due", 1, lambda phone: phone not in spared)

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
        erased += erase_from_entry(entry := json.loads(stored), spared)
        database.execute("UPDATE tournament_signup SET waiting_entry = ? WHERE id = ?", [json.dumps(entry), key])
    return erased


def _purge_archive(backup: Backup, erasures: Erasures, target: Path) -> list[str]:
    archive = json.loads(backup.path.read_bytes())
    summary, log = archive.pop(SUMMARY), archive["log"]
    missed, spared = erasures.due_to(backup.events[0]) or ([], ())
    erased = _erase_from_rows({name: archive.get(name, ()) for name in _WITH_PHONES}, spared)
    for one in missed:
        record = "erasures" if one.action is Action.ERASE_PHONES else "erasures_elsewhere"
        summary.setdefault(record, {})[one.at] = one.actor
        log.append({"id": len(log) + 1, **_log_row(one, len(erased))})
    files.write_archive(target, summary, archive)
    return erased


def _log_row(erasure: Erasure, count: int) -> Row:
    entry = {"at": erasure.at, "actor": erasure.actor, "action": erasure.action.value, "subject": {"count": count}}
    return {**entry, "before": None, "after": None, "reason": ""}


def leave_out_erased_phones(details: Row, sections: Mapping[str, dict[int, Row]]) -> None:
    """Take the numbers out of an archive that was downloaded before they were erased here.

    Its log gains the erasure, or numbers entered from now on would be purged from every backup of it.
    """
    log, live = sections["log"], live_events()
    erasures = erasures_of(live, backups.backups_in(backups.main_folder()), phones_of_divisions(live))

    def logged(action: Action) -> dict[str, str]:
        return {moment_text(row["at"]): "" for row in log.values() if row["action"] == action.value}

    # It may have been here under several addresses.
    for slug, made in (one for one in erasures.of_events if one[1] == moment_text(details["created_at"])):
        archived = HeldEvent(
            id=0,
            slug=slug,
            created_at=made,
            name=details["name"],
            finished=bool(details["finished_at"]),
            round=len(sections["rounds"]),
            changes=len(log),
            erasures=logged(Action.ERASE_PHONES),
            moves=logged(Action.MOVE_TO_DIVISION),
            erasures_elsewhere=logged(Action.ERASE_MOVED_PHONES),
        )
        if purge := erasures.due_to(archived):
            erased = _erase_from_rows({name: sections[name].values() for name in _WITH_PHONES}, purge.spared)
            for one in purge.missed:
                log[max(log, default=0) + 1] = _log_row(one, len(erased)) | {"at": datetime.fromisoformat(one.at)}


def _erase_from_rows(rows: Mapping[str, Collection[Row]], spared: Container[str]) -> list[str]:
    erase_from_entry({"players": [row for row in rows["individuals"] if row["team"]]}, spared)  # They count as players.
    people = {"players": [*rows["players"], *rows["individuals"]]}
    entries = [people, *rows["teams"], *(row["waiting_entry"] for row in rows["sign_ups"])]
    return [phone for entry in entries for phone in erase_from_entry(entry, spared)]


def erase_from_entry(entry: Row | None, spared: Container[str] = ()) -> list[str]:
    """Empty the phone numbers of an entry as the waiting list stores it, or of a team's row, and return them."""
    erased = []
    for row, key in phones_in(entry):
        if row[key] not in spared:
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
