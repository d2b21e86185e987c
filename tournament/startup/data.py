"""The data folder: everything an installation writes, and so all there is to back up."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from tournament.startup import synced
from tournament.startup.console import CannotStart


def named_data_folder() -> Path:
    folder = Path(os.environ.get("TOUYOU_DATA") or platformdirs.user_data_dir("touyou", appauthor=False))
    return folder.expanduser().absolute()


def open_data_folder() -> Path:
    """Return the named folder, or its stand-in if SQLite would not be safe in it."""
    folder = named_data_folder() if os.environ.get("DATABASE_URL") else synced.live_folder(named_data_folder())
    probe = folder / f".probe-{secrets.token_hex(8)}"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise CannotStart(
            f"无法写入数据文件夹 {folder}（{error.strerror}）。"
            "如果它在 U 盘上，请把头游的整个文件夹复制到电脑上再启动；"
            "否则请把环境变量 TOUYOU_DATA 设为一个可以写入的文件夹。",
            f"Cannot write to the data folder {folder} ({error.strerror}). If it is on a USB stick, copy Touyou's "
            "whole folder to the computer. Otherwise set TOUYOU_DATA to a folder you can write.",
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """This installation's key, made on first use and readable only by its owner."""
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
        _create_unless_present(Path(draft.name), path)
    return path.read_text().strip()


def _create_unless_present(draft: Path, path: Path) -> None:
    """Put the key in place unless there is one. Processes that start together must all sign with the same."""
    with suppress(OSError):
        path.hardlink_to(draft)
    if path.exists() and path.stat().st_size:
        draft.unlink()
    else:  # A disk without links, or a file that a power cut left empty.
        draft.replace(path)
