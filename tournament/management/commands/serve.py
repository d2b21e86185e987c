import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import connection
from django.urls import reverse

from tournament.accounts.queries import invitation_path
from tournament.accounts.services.accounts import first_organizer_invitation
from tournament.backups.services.schedule import start_backing_up
from tournament.core.network import HALL_PORT_VARIABLE
from tournament.startup import database, server, static
from tournament.startup.welcome import Link, welcome


class Command(BaseCommand):
    help = "Brings the database up to date and serves Touyou."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=server.DEFAULT_PORT, help="Default: %(default)s.")
        parser.add_argument("--lan", action="store_true", help="Serve the hall's phones too.")
        parser.add_argument("--demo", action="store_true", help="Add a sample contest of each game, part-way through.")
        parser.add_argument(
            "--processes", type=int, help="Default on Linux: one for each core, up to 2 on SQLite or 4 on PostgreSQL."
        )

    def handle(self, *, port: int, lan: bool, demo: bool, processes: int | None, **options: Any) -> None:
        host = server.EVERYWHERE if lan else server.LOOPBACK
        server.check_port(host, port)
        processes = server.process_count(processes)
        with database.data_folder_claimed():
            database.migrate()
            static.collect()
            links = _demo_links() if demo else [_way_in()]
            start_backing_up()
            connection.close()
            os.environ[HALL_PORT_VARIABLE] = str(port) if lan else ""
            server.run(host, port, processes, when_ready=lambda: welcome(port, links, lan=lan))
            database.put_away()


def _way_in() -> Link:
    if invitation := first_organizer_invitation():
        return Link(
            "头游已启动。请在浏览器中打开这个链接，创建第一个组织者账号（只能用一次）：",
            "Touyou is running. Open this one-time link in a browser to create the first organizer:",
            invitation_path(invitation),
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
