from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from tournament.accounts.queries import invitation_path
from tournament.accounts.services.accounts import reset_invitation
from tournament.accounts.services.logins import find_user
from tournament.models import User
from tournament.startup import database, server
from tournament.startup.console import tell
from tournament.startup.welcome import Link


class Command(BaseCommand):
    help = "Prints a one-time link that sets a new password. Without a name, lists the accounts."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="The user name.")
        parser.add_argument("--port", type=int, default=server.DEFAULT_PORT, help="The port that Touyou serves on.")

    def handle(self, *, name: str | None, port: int, **options: Any) -> None:
        database.migrate()
        if name and (user := find_user(name)):
            Link(
                f"在头游运行时打开这个链接，为 {user.username} 设置新密码（一天内有效，只能用一次）：",
                f"While Touyou runs, open this one-time link within a day to set a new password for {user.username}:",
                invitation_path(reset_invitation(user)),
            ).show(port)
            return
        if name:
            tell(f"没有名为“{name}”的账号。", f'There is no account named "{name}".')
        _list_accounts()
        if name:
            raise SystemExit(1)


def _list_accounts() -> None:
    if names := User.objects.order_by("username").values_list("username", flat=True):
        tell(
            "现有以下账号。请把你的用户名加在这条命令后面，再运行一次：",
            "These are the accounts. Run this command again with your user name after it:",
            *names,
        )
    else:
        tell(
            "这个数据文件夹里还没有账号。启动头游时会显示创建账号的链接。",
            "This data folder has no account yet. Starting Touyou prints a link that creates one.",
        )
