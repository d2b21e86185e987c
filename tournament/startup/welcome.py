"""What a start prints: where Touyou is, and the way in."""

import os
import sys
import webbrowser
from dataclasses import dataclass

from django.conf import settings

from tournament.core.network import hall_addresses
from tournament.startup.console import tell
from tournament.startup.qr import print_qr
from tournament.startup.server import LOOPBACK


@dataclass(frozen=True)
class Link:
    chinese: str
    english: str
    path: str

    def show(self, port: int) -> None:
        tell(self.chinese, self.english, self.address(port))

    def address(self, port: int) -> str:
        return (settings.PUBLIC_URL or f"http://{LOOPBACK}:{port}") + self.path


def welcome(port: int, links: list[Link], *, lan: bool) -> None:
    """Print where Touyou is. The last of the links is the one to open."""
    tell("数据保存在：", "The data is kept in:", str(settings.DATA_DIR))
    if lan:
        _show_hall(port)
    for link in links:
        link.show(port)
    hint = (
        ("", "") if lan or settings.PUBLIC_URL else ("要让手机访问，启动时加上 --lan。", " Add --lan to serve phones.")
    )
    tell(f"比赛期间请不要关闭这个窗口。{hint[0]}", f"Keep this window open.{hint[1]}", "停止 / To stop: Ctrl+C")
    if _someone_is_at_a_desktop():
        webbrowser.open(links[-1].address(port))


def _show_hall(port: int) -> None:
    addresses = [f"http://{address}:{port}/" for address in hall_addresses()]
    if not addresses:
        tell(
            "这台电脑还没有连上网络，手机暂时无法访问。请连上赛场的 Wi-Fi 或热点，再重新启动。",
            "This computer is on no network, so phones cannot reach it. Join the hall's Wi-Fi and start again.",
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
