from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone, translation

from scoring.messages import Message, Refusal
from tournament.queries import backups
from tournament.queries.backups import Occasion
from tournament.services.backups.making import check_sqlite
from tournament.services.backups.restoring import find_backup, restore_file
from tournament.services.changes import Actor
from tournament.startup.console import CannotStart, tell
from tournament.words import say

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
    path = Path(given).expanduser()
    if given != LATEST and not path.is_dir():
        if path.exists():
            return path
        if path.name == given:
            return find_backup(given).path
    for backup in backups.all_backups() if given == LATEST else backups.backups_under(path):
        # Or else the same command, run twice, would undo itself.
        if backup.occasion is not Occasion.REPLACED:
            return backup.path
    if given == LATEST:
        raise CannotStart(
            "这台电脑上没有备份。请在命令后面加上 U 盘的路径。",
            "This computer has no backup. Run this again followed by a USB stick's path.",
        )
    if (rescued := path / backups.database_file().name).is_file():
        return rescued
    raise CannotStart(
        f"{path} 里没有备份。请检查路径，并确认 U 盘已经插好。",
        f"There is no backup at {path}. Check the path, and that the USB stick is plugged in.",
    )


def _list_backups() -> None:
    lines = [f"{timezone.localtime(backup.at):%Y-%m-%d %H:%M:%S}  {backup.name}" for backup in backups.all_backups()]
    tell(
        f"这台电脑上有 {len(lines)} 份备份。请在命令后面加上 {LATEST}（最新的一份）、备份的文件名或 U 盘的路径。",
        f"Backups here: {len(lines)}. Run this again followed by {LATEST}, a backup's name, or a USB stick's path.",
        *lines,
    )


def _in(language: str, message: Message) -> str:
    with translation.override(language):
        return say(message)
