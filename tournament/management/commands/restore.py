from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from scoring.messages import Refusal
from tournament.backups.queries import backups, choosing
from tournament.backups.queries.backups import Backup
from tournament.backups.queries.contents import HeldEvent
from tournament.backups.services import restoring
from tournament.core.words import in_both_languages
from tournament.startup import database
from tournament.startup.console import CannotStart, tell
from tournament.state.access import first_organizer

LATEST = "latest"


class Command(BaseCommand):
    help = "Puts a backup in the database's place, and keeps what it replaces. Without one, lists the backups."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("backup", nargs="?", help=f"A backup, a USB stick, a rescued data folder, or '{LATEST}'.")

    def handle(self, *, backup: str | None, **options: Any) -> None:
        if not backup:
            return _list_backups()
        try:
            if not backups.on_sqlite():
                return _import_archives(backup)
            restored = _restore(backup)
        except Refusal as refusal:
            if isinstance(refusal, choosing.SeveralComputers):
                folder = backups.second_folder() if backup == LATEST else Path(backup).expanduser()
                tell("这里的备份：", "The backups here:", *_described(choosing.offered_in(folder) if folder else []))
            raise CannotStart(*in_both_languages(refusal.message)) from refusal
        details = [str(restored.source), *_events(restored.events)]
        tell("已恢复这份备份。现在请重新启动头游。", "This backup is restored. Now start Touyou again.", *details)
        if restored.replaced:
            tell("被替换的数据保存在：", "What it replaced is kept in:", str(restored.replaced))
        return None


def _import_archives(given: str) -> None:
    own = filter(None, [backups.second_folder(), backups.main_folder()])
    folders = list(own) if given == LATEST else [Path(given).expanduser()]
    if folders[0].is_file():
        restoring.check_sqlite()  # Its refusal says where a single backup is restored.
    archives = choosing.newest_archives(*folders)
    if database.is_empty():
        database.bring_up_to_date()
    if imported := restoring.restore_archives(archives):
        tell(
            "已导入这些比赛。专属链接是新的，请重新打印二维码卡片。",
            "These events are imported. Their private links are new: print the QR cards again.",
            *_described(imported),
        )
    else:
        tell("这些比赛都已在这里，且不比存档旧，无需导入。", "Every event is here and as far on. Nothing was imported.")
    if not first_organizer():
        tell(
            "现在请启动头游。它给出的链接用来创建第一个账号，这些比赛归该账号管理。",
            "Now start Touyou. The link that it prints creates the first account, which gets these events.",
        )


def _restore(given: str) -> restoring.Restored:
    path = Path(given).expanduser()
    if given == LATEST:
        return restoring.restore_file(choosing.latest_here())
    if path.is_file():
        return restoring.restore_file(path)
    if path.name == given and not path.is_dir():
        return restoring.restore_file(restoring.find_backup(given).path)
    return restoring.restore_from_folder(path)


def _list_backups() -> None:
    found = backups.all_backups()
    tell(
        f"这台电脑上有 {len(found)} 份备份。请在命令后面加上 {LATEST}（最新的一份）、备份的文件名或 U 盘的路径。",
        f"Backups here: {len(found)}. Run this again followed by {LATEST}, a backup's name, or a USB stick's path.",
        *_described(found),
    )


def _described(found: Iterable[Backup]) -> Iterator[str]:
    for backup in found:
        yield f"{timezone.localtime(backup.at):%Y-%m-%d %H:%M:%S}  {backup.path}"
        yield from _events(backup.events) or ["    没有比赛 / No event" if backup.readable else "    已损坏 / Damaged"]


def _events(events: Iterable[HeldEvent]) -> list[str]:
    return ["    " + " / ".join(in_both_languages(event.label)) for event in events]
