"""Keeps the live data out of a folder that is synchronised or on the network.

SQLite relies on locks and on its files changing together, and neither holds there. Such a folder gets a stand-in on
the computer's own disk, and is good for backups, which are written once. This runs before Django has settings.
"""

import filecmp
import hashlib
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import platformdirs
import psutil
from filelock import FileLock

from tournament.startup.console import CannotStart

DATABASE = "touyou.sqlite3"
MOVED_PREFIX = "moved-"
"""Marks the old database, so that no version opens it, until a backup has shown that the move is sound."""
NOTE = "数据在哪里 Where the data is.txt"
_DATABASE_FILES = (f"{DATABASE}-wal", DATABASE)
_SETTINGS_FILES = ("secret-key", "second-backup-folder", "hall-address", "port")

_SYNCED_NAME = re.compile(
    r"OneDrive( ?- ?.+)?|Dropbox( \(.+\))?|Google ?Drive|My Drive|我的云端硬盘|iCloud ?Drive|Mobile Documents"
    r"|Nutstore( Files)?|(我的)?坚果云|BaiduSyncdisk|百度网盘同步空间|WPS ?(Drive|Cloud Files|云盘)|SynologyDrive"
    r"|CloudStorage|Nextcloud|ownCloud|Seafile",
    re.IGNORECASE,
)
_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")
_NETWORK_FILE_SYSTEM = re.compile(r"nfs\d?|cifs|smb(3|fs)|afpfs|webdav|davfs|fuse\.(sshfs|rclone|gvfsd-fuse)")
_PASSING_FILE_SYSTEMS = ("overlay", "tmpfs")


def is_unsafe(folder: Path) -> bool:
    return _has_synced_path(Path(os.path.realpath(folder))) or _is_on_the_network(folder)


def _has_synced_path(folder: Path) -> bool:
    roots = filter(None, map(os.environ.get, _ONEDRIVE_VARIABLES))
    return any(map(_SYNCED_NAME.fullmatch, folder.parts)) or any(map(folder.is_relative_to, roots))


def _is_on_the_network(folder: Path) -> bool:
    if os.name == "nt":  # The real path of a mapped drive is its share's.
        return not Path(os.path.realpath(folder)).drive.endswith(":")
    return bool(_NETWORK_FILE_SYSTEM.fullmatch(_file_system(folder)))


def _file_system(folder: Path) -> str:
    real = Path(os.path.realpath(folder))
    with suppress(OSError):
        mounted: dict[Path, str] = {Path(one.mountpoint): one.fstype for one in psutil.disk_partitions(all=True)}
        return next((mounted[place] for place in (real, *real.parents) if place in mounted), "")
    return ""


def live_folder(named: Path) -> Path:
    """Return where the data of the named folder is kept, having moved it there if need be."""
    digest = hashlib.sha256(os.fsencode(os.path.normcase(named))).hexdigest()[:8]
    stand_in = platformdirs.user_data_path(f"touyou-{digest}", appauthor=False)
    if not os.path.exists(stand_in):  # noqa: PTH110 (Path.exists raises in a home that cannot be read.)
        if not is_unsafe(named) or not _can_stand_in(stand_in, named):
            _bring_back(named)
            return named
        with FileLock(stand_in.with_suffix(".lock")):
            if not stand_in.exists():
                _move(named, stand_in)
    elif _has_synced_path(named):  # A share is not looked at, as it may well be out of reach in the hall.
        _refuse_other_data(named, stand_in)
    return stand_in


def _can_stand_in(stand_in: Path, named: Path) -> bool:
    # In a container, a network volume is all that outlasts it.
    if is_unsafe(stand_in) or (_is_on_the_network(named) and _file_system(stand_in) in _PASSING_FILE_SYSTEMS):
        return False
    with suppress(OSError):
        stand_in.parent.mkdir(parents=True, exist_ok=True)
    return os.access(stand_in.parent, os.W_OK)


def _noted_in(named: Path) -> Path | None:
    """Return the stand-in that a folder's note names. The note stays with a folder that is renamed or copied."""
    with suppress(OSError, ValueError, IndexError):
        if not (named / DATABASE).exists():
            return Path((named / NOTE).read_text(encoding="utf-8-sig").splitlines()[-1])
    return None


def _source_of(named: Path) -> Path:
    noted = _noted_in(named)
    return noted if noted and (noted / DATABASE).exists() else named


def _move(named: Path, stand_in: Path) -> None:
    """Copy everything, and only then let the copy count. A move that is cut short starts again."""
    draft = stand_in.with_suffix(".moving")
    with _failure_explained(named):
        named.mkdir(parents=True, exist_ok=True)  # A share that is out of reach must not pass for an empty one.
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        _copy(_source_of(named), draft)
        draft.rename(stand_in)
        _leave(named, stand_in)


@contextmanager
def _failure_explained(named: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotStart(
            f"数据文件夹 {named} 在同步盘或网络共享里，头游要把数据移到本机，但没有成功（{error}）。"
            "数据没有丢失。请连上网络，等同步完成后再启动。",
            f"The data folder {named} is synchronised or on the network, and its data could not be moved to this "
            f"computer ({error}). Nothing is lost. Connect, let it finish syncing, and start again.",
        ) from error


def _copy(source: Path, target: Path) -> None:
    """Copy the data. Each file gets its name once it is whole, and the database last."""
    _refuse_if_in_use(source / DATABASE)
    (target / "backups").mkdir(exist_ok=True)
    scratch = target / "copying"
    for file in (*source.glob("backups/touyou-*"), *(source / name for name in _SETTINGS_FILES + _DATABASE_FILES)):
        if file.exists():
            scratch.touch(mode=0o600)
            with Path(shutil.copyfile(file, scratch)).open("r+b") as copy:
                os.fsync(copy.fileno())
            scratch.replace(target / file.relative_to(source))


def _leave(named: Path, stand_in: Path) -> None:
    (named / NOTE).write_text(
        "同步文件夹和网络共享会损坏正在使用的数据库，所以头游把数据放在本机的这个文件夹里：\n"
        f"Syncing and network shares damage a database in use, so Touyou keeps the data on the computer, in:\n"
        f"{stand_in}\n",
        encoding="utf-8-sig",
    )
    for name in _DATABASE_FILES:
        with suppress(FileNotFoundError):
            (named / name).replace(named / f"{MOVED_PREFIX}{name}")


def _refuse_other_data(named: Path, stand_in: Path) -> None:
    """Never pass over data that has been put in the named folder since, nor leave a move unfinished."""
    with _failure_explained(named):
        source = _source_of(named)
        if source == stand_in or not (source / DATABASE).exists():
            return
        if (stand_in / DATABASE).exists() and filecmp.cmp(source / DATABASE, stand_in / DATABASE, shallow=False):
            _leave(named, stand_in)
            return
        raise CannotStart(
            f"头游找到两份不同的数据：一直在用的在 {stand_in}，另一份是后来放进 {named} 的。"
            "请给不用的那个文件夹改个名字，再重新启动头游。两份都没有改动。",
            f"There are two sets of data: the one in use is in {stand_in}, and another has since been put in {named}. "
            "Rename the folder that you do not want, and start again. Neither has been changed.",
        )


def _bring_back(named: Path) -> None:
    """Give its data to a folder that has been copied out of a synchronised one, and so has only the note."""
    if not (noted := _noted_in(named)):
        return
    try:
        (noted / DATABASE).stat()
        with FileLock(noted.with_suffix(".lock")):
            if _noted_in(named):
                _copy(noted, named)
                (named / NOTE).unlink()
    except OSError as error:
        raise CannotStart(
            f"{named} 是从同步盘或网络共享里复制出来的，数据还在原来那台电脑的 {noted}，现在取不到（{error}）。"
            f"请先在那台电脑上从新位置启动一次头游。如果要从头开始或恢复备份，请删除其中的“{NOTE}”。",
            f"{named} was copied out of a synchronised or network folder. Its data is still in {noted} on the computer "
            f"that ran it, and could not be fetched ({error}). Start Touyou once from the new place on that computer. "
            f"To start from nothing or restore a backup instead, delete “{NOTE}” in it.",
        ) from error


def _refuse_if_in_use(database: Path) -> None:
    """Ask SQLite itself, as an older Touyou holds no other lock. A damaged file is moved as it is, to be restored."""
    if not database.exists() or not database.stat().st_size:
        return
    try:
        with closing(sqlite3.connect(database, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA schema_version")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CannotStart(
                f"另一个头游正在使用 {database}。请先停止它，再重新启动。",
                f"Another Touyou is using {database}. Stop it, and start again.",
            ) from error
