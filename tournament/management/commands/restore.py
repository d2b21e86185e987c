from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone, translation

from scoring.messages import Message, Refusal
from tournament.backups.queries import backups
from tournament.backups.queries.backups import Backup, BackupOccasion
from tournament.backups.services.making import check_sqlite
from tournament.backups.services.restoring import find_backup, restore_file
from tournament.core.words import translate
from tournament.startup.console import CannotStart, tell
from tournament.state.changes import Actor

# With a space, so that no real account can have this name.
ACTOR = Actor("命令行 Terminal")
LATEST = "latest"


class Command(BaseCommand):
    help = "Puts a backup in the database's place, and keeps what it replaces. Without one, lists the backups."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("backup", nargs="?", help=f"A backup, a USB stick, a rescued data folder, or '{LATEST}'.")

    def handle(self, *, backup: str | None, **options: Any) -> None:
        try:
            check_sqlite()
            if not backup:
                return _list_backups()
            path = _meant_by(backup)
            kept = restore_file(path, ACTOR)
        except Refusal as refusal:
            raise CannotStart(_in("zh-hans", refusal.message), _in("en", refusal.message)) from refusal
        tell("已恢复这份备份。现在请重新启动头游。", "This backup is restored. Now start Touyou again.", str(path))
        if kept:
            tell("被替换的数据保存在：", "What it replaced is kept in:", str(kept))
        return None


def _meant_by(given: str) -> Path:
    if given == LATEST:
        if newest := _newest(backups.all_backups()):
            return newest
        raise CannotStart(
            "这台电脑上没有备份。请在命令后面加上 U 盘的路径。",
            "This computer has no backup. Run this again followed by a USB stick's path.",
        )
    path = Path(given).expanduser()
    if path.is_file():
        return path
    if path.name == given and not path.is_dir():
        return find_backup(given).path
    return _found_in(path)


def _found_in(folder: Path) -> Path:
    """The folder is a stick, or a data folder rescued from another computer."""
    rescued, copied = folder / backups.database_file().name, _newest(backups.backups_under(folder))
    if rescued.is_file() and copied:
        # Either may be the newer, and copying has changed the files' dates.
        raise CannotStart(
            f"这里既有数据库，也有备份。请在命令后面写明恢复哪一个：{rescued} 或 {copied}",
            f"There is both a database and a backup here. Run this again with the one you mean: {rescued} or {copied}",
        )
    if rescued.is_file():
        return rescued
    if found := copied or _newest(backups.backups_in(folder / backups.main_folder().name)):
        return found
    raise CannotStart(
        f"{folder} 里没有备份。请检查路径，并确认 U 盘已经插好。",
        f"There is no backup at {folder}. Check the path, and that the USB stick is plugged in.",
    )


def _newest(found: Iterable[Backup]) -> Path | None:
    """Never what a restore replaced, or else the same command, run twice, would undo itself."""
    return next((backup.path for backup in found if backup.occasion is not BackupOccasion.REPLACED), None)


def _list_backups() -> None:
    lines = [f"{timezone.localtime(backup.at):%Y-%m-%d %H:%M:%S}  {backup.name}" for backup in backups.all_backups()]
    tell(
        f"这台电脑上有 {len(lines)} 份备份。请在命令后面加上 {LATEST}（最新的一份）、备份的文件名或 U 盘的路径。",
        f"Backups here: {len(lines)}. Run this again followed by {LATEST}, a backup's name, or a USB stick's path.",
        *lines,
    )


def _in(language: str, message: Message) -> str:
    with translation.override(language):
        return translate(message)
