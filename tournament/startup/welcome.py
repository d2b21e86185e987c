"""What a start prints: where Touyou is, and the way in."""

import os
import sys
import webbrowser
from dataclasses import dataclass

from django.conf import settings

from tournament.backups.queries.backups import on_sqlite
from tournament.core.network import hall_addresses, serves_the_hall
from tournament.startup import synced
from tournament.startup.console import tell
from tournament.startup.qr import print_qr
from tournament.startup.server import own_address


@dataclass(frozen=True)
class Link:
    chinese: str
    english: str
    path: str

    def show(self, port: int) -> None:
        tell(self.chinese, self.english, own_address(port, self.path))


def welcome(port: int, links: list[Link], *, lan: bool) -> None:
    """Print where Touyou is. The last of the links is the one to open."""
    tell("数据保存在：", "The data is kept in:", str(settings.DATA_DIR))
    _explain_data_folder()
    if lan or serves_the_hall():
        _show_hall(port)
    elif not settings.PUBLIC_URL:
        tell(
            "手机暂时还不能访问。需要时，在“赛场”的“连接手机”页面开启“向赛场开放”。",
            "Phones cannot reach Touyou yet. When they should, turn on “Open to the hall” under Hall, Connect phones.",
        )
    for link in links:
        link.show(port)
    tell("比赛期间请不要关闭这个窗口。", "Keep this window open.", "停止 / To stop: Ctrl+C")
    if _someone_is_at_a_desktop():
        webbrowser.open(own_address(port, links[-1].path))


def _explain_data_folder() -> None:
    if settings.SYNCED_DIR:
        tell(
            "下面的文件夹在同步盘或网络共享里，会损坏正在使用的数据库，所以数据不放在那里。它适合做“备份”页的第二备份位置：",
            "Syncing or a network would damage a database in use, so the data is not in the folder below. "
            "It makes a good second folder, under Backups:",
            str(settings.SYNCED_DIR),
        )
    elif on_sqlite() and synced.is_unsafe(settings.DATA_DIR):
        tell(
            "这个文件夹在同步盘或网络共享里，可能损坏数据库，而头游在本机找不到更合适的位置。"
            "请用 TOUYOU_DATA 指定本机磁盘上的文件夹。",
            "Syncing or a network can damage the database there, and Touyou found no better place. "
            "Set TOUYOU_DATA to a folder on this computer's own disk.",
        )


def _show_hall(port: int) -> None:
    addresses = [f"http://{address}:{port}/" for address in hall_addresses()]
    if not addresses:
        tell(
            "这台电脑还没有连上网络，手机暂时无法访问。请连上赛场的 Wi-Fi 或热点。",
            "This computer is on no network, so phones cannot reach it. Join the hall's Wi-Fi.",
        )
        return
    print_qr(addresses[0])
    tell("手机连上同一个网络后，扫码或打开：", "On the same network, phones scan the code or open:", addresses[0])
    if addresses[1:]:
        tell("如果打不开，请试试：", "If that fails, try:", *addresses[1:])


def _someone_is_at_a_desktop() -> bool:
    """Whether to open a browser. With no desktop, `webbrowser` would start a text one over the printed links."""
    desktop = sys.platform in ("win32", "darwin") or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return desktop and sys.stdout.isatty() and bool(sys.stdin) and sys.stdin.isatty()
