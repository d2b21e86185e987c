"""Reads xlsx, xls and ods in a process of its own, as a tiny file can ask for gigabytes or crash its reader."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.grid import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    Grid,
    Merge,
    check_extent,
    make_grid,
)

MAX_SECONDS = 30

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_READER = Path(__file__).with_name("workbook_process.py")
_UNREADABLE = _(
    "This workbook cannot be read: it is damaged, or reaches far beyond %(rows)s rows and %(columns)s columns. "
    "Copy the list into a new workbook, or paste it here."
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


def grids_from_workbook(content: bytes) -> tuple[Grid, ...]:
    """The visible worksheets that hold anything."""
    if content.startswith(_ZIP):
        _check_archive(content)
    # -P keeps this folder's modules from shadowing the standard library's.
    command = [sys.executable, "-P", str(_READER), str(MAX_ROWS), str(MAX_COLUMNS), str(MAX_UNPACKED_BYTES)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=MAX_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise _unreadable() from None
    answer = json.loads(done.stdout)
    if "locked" in answer:
        raise BadInput(_("This workbook has a password. Save a copy without one, and choose that."))
    if "too_much_text" in answer:
        raise _too_large_unpacked()
    if "extent" in answer:
        check_extent(*answer["extent"])
    grids = (
        make_grid(sheet["name"], sheet["rows"], (Merge(*merge) for merge in sheet["merges"]))
        for sheet in answer["sheets"]
    )
    return tuple(grid for grid in grids if grid.rows)


def _check_archive(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _unreadable() from None
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise _too_large_unpacked()
    if any(part.filename == "word/document.xml" for part in parts):
        raise BadInput(_("This is a Word document. Copy its table and paste it here instead."))


def _unreadable() -> BadInput:
    return BadInput(_UNREADABLE, rows=MAX_ROWS, columns=MAX_COLUMNS)


def _too_large_unpacked() -> BadInput:
    return BadInput(
        _("This workbook unpacks to more than %(limit)s MB. Copy the list into a new workbook."),
        limit=MAX_UNPACKED_BYTES // MEGABYTE,
    )
