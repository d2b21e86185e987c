from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand
from django.urls import reverse

from tournament.accounts.queries import invitation_path
from tournament.startup import database, running, server
from tournament.startup.console import tell
from tournament.startup.listening import EVERYWHERE, LOOPBACK
from tournament.startup.welcome import Link, welcome


class Command(BaseCommand):
    help = "Brings the database up to date and serves Touyou."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=server.DEFAULT_PORT, help="Default: %(default)s.")
        parser.add_argument("--lan", action="store_true", help="Start open to the hall's phones.")
        parser.add_argument("--demo", action="store_true", help="Add a sample contest of each game, part-way through.")
        parser.add_argument(
            "--processes", type=int, help="Default on Linux: one for each core, up to 2 on SQLite or 4 on PostgreSQL."
        )

    def handle(self, *, port: int, lan: bool, demo: bool, processes: int | None, **options: Any) -> None:
        server.check_port(EVERYWHERE if lan else LOOPBACK, port)
        processes = server.process_count(processes)
        with database.data_folder_claimed():
            tell("正在启动头游，第一次要多等一会儿……", "Starting Touyou. The first time takes a little longer...")
            running.prepare()
            links = _demo_links() if demo else [_way_in()]
            running.serve(port, processes, lambda: welcome(port, links, lan=lan), lan=lan)
            backup, troubles = database.put_away()
        with suppress(OSError):  # The terminal may be closed by now.
            if backup:
                tell("已备份：", "Backed up:", str(backup))
            for trouble in troubles:
                tell(*trouble)


def _way_in() -> Link:
    path = running.way_in()
    if path != "/":
        return Link(
            "头游已启动。请在浏览器中打开这个链接，创建第一个组织者账号（只能用一次）：",
            "Touyou is running. Open this one-time link in a browser to create the first organizer:",
            path,
        )
    return Link("头游已启动。请在浏览器中打开：", "Touyou is running. Open this in a browser:", "/")


def _demo_links() -> list[Link]:
    from tournament.startup.demo import open_demo  # Only now, as this process needs few of the services otherwise.

    event, invitation = open_demo()
    return [
        Link(
            "头游已启动。示例比赛的公开页面，也就是选手看到的样子：",
            "Touyou is running. The sample contest, as players see it:",
            reverse("public:round", args=[event.slug]),
        ),
        Link(
            "打开这个链接，以组织者身份接手全部示例比赛（只能用一次）：",
            "Open this one-time link to take over all the sample contests as their organizer:",
            invitation_path(invitation),
        ),
    ]
