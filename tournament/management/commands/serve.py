from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, call_command

from tournament.startup import server


class Command(BaseCommand):
    help = "Brings the database up to date and serves Touyou."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, port: int, **options: Any) -> None:
        server.check_port(server.LOOPBACK, port)
        call_command("migrate", interactive=False, verbosity=0)
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        server.run(server.LOOPBACK, port, lambda: print(f"http://127.0.0.1:{port}/ (Ctrl+C)", flush=True))
