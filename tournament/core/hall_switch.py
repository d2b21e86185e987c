"""The switch “Open to the hall”, as every process of this computer sees it.

It is kept in files and not in the database: it belongs to this computer, and must not follow a backup to another.
"""

import os
from pathlib import Path

import psutil
from django.conf import settings

_LISTENING = "hall-listening-"


def is_on() -> bool:
    return _switch_file().exists()


def turn(*, on: bool) -> None:
    if on:
        _switch_file().touch()
    else:
        _switch_file().unlink(missing_ok=True)


def note_listening(*, listening: bool) -> None:
    """Record whether this web process listens on the network, for whoever is waiting for the switch to act."""
    note = _switch_file().with_name(f"{_LISTENING}{os.getpid()}")
    if listening:
        note.touch()
    else:
        note.unlink(missing_ok=True)


def is_listening() -> bool:
    return any(psutil.pid_exists(int(note.name.removeprefix(_LISTENING))) for note in _notes())


def forget_listeners() -> None:
    """Remove the notes of an earlier run, whose process numbers other programs may have by now."""
    for note in _notes():
        note.unlink()


def _notes() -> list[Path]:
    return list(Path(settings.DATA_DIR).glob(f"{_LISTENING}*[0-9]"))


def _switch_file() -> Path:
    return Path(settings.DATA_DIR) / "hall-open"
