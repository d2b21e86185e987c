from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from tournament.startup.console import CannotStart


class Command(BaseCommand):
    help = "Runs jobs, one at a time, for a server that has REDIS_URL. Start several to run more at once."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CannotStart(
                "没有设置 REDIS_URL，不需要 worker：头游会自己完成后台任务。",
                "REDIS_URL is not set, so no worker is needed: the server runs its jobs itself.",
            )
        from tournament.tasks import app

        # One process, so that nothing is left behind when it is killed.
        app.worker_main(["worker", "--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"])
