"""Writing files so that each is whole or absent, and the locks that processes share."""

import json
import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock

from scoring.messages import excerpt
from scoring.messages import gettext_noop as _
from tournament.backups.queries import backups
from tournament.backups.queries.contents import SUMMARY
from tournament.core.refusals import InvalidState

MAX_WAIT_SECONDS = 120
_UNFINISHED = "unfinished-"


def server_lock() -> BaseFileLock:
    """Return the lock that a running server holds. The system frees it when that process ends, however it ends."""
    return FileLock(Path(settings.DATA_DIR) / "server.lock")


@contextmanager
def backups_locked() -> Iterator[None]:
    """Keep other threads and processes from changing the backups. A thread that holds the lock may take it again."""
    lock = FileLock(Path(settings.DATA_DIR) / "backups.lock", is_singleton=True)
    try:
        lock.acquire(timeout=MAX_WAIT_SECONDS)
    except TimeoutError:
        raise InvalidState(_("Another backup or restore is still under way. Try again in a minute.")) from None
    try:
        if lock.lock_counter == 1:
            backups.main_folder().mkdir(exist_ok=True)
            remove_unfinished(backups.main_folder())
        yield
    finally:
        lock.release()


def remove_unfinished(folder: Path) -> None:
    """Remove what a crash left. Only for whoever holds the lock."""
    for leftover in folder.glob(f"{_UNFINISHED}*"):
        with suppress(OSError):
            leftover.unlink()


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    path = folder / f"{_UNFINISHED}{secrets.token_hex(8)}"
    try:
        yield path
    finally:
        for leftover in folder.glob(f"{path.name}*"):
            leftover.unlink(missing_ok=True)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yield a file to write, which gets its name only once it is whole and on the disk."""
    with scratch_file(path.parent) as scratch:
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        scratch.replace(path)


def copy_whole(source: Path, target: Path) -> None:
    with written_whole(target) as scratch:
        shutil.copyfile(source, scratch)


def write_archive(path: Path, summary: Mapping[str, object], archive: Mapping[str, object]) -> None:
    """Write an archive under a first line that says what it holds, so that a list need read no further."""
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(json.dumps({SUMMARY: summary})[:-1])
        for name, part in archive.items():
            file.write(f",\n{json.dumps(name)}: ")
            if isinstance(part, Iterator):
                file.write("[")
                file.writelines("," * bool(at) + json.dumps(row, ensure_ascii=False) for at, row in enumerate(part))
                file.write("]")
            else:
                file.write(json.dumps(part, ensure_ascii=False))
        file.write("}")


def connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=30))


def check_sound(database: sqlite3.Connection) -> None:
    [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


def cause_of(error: Exception) -> str:
    """Word an error without the path that it names, which not every organizer may read."""
    return excerpt(getattr(error, "strerror", None) or error, 100)
