"""The thread in each web process that sees every job through: new ones at once, abandoned ones when it next looks."""

import logging
import threading

from django.conf import settings
from django.db import Error, close_old_connections

from tournament.exports import services as jobs

LOOKS_EVERY_SECONDS = 2

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_keep_looking, name="jobs", daemon=True).start()


def _keep_looking() -> None:
    database_away = False
    while True:
        jobs.dispatched.wait(LOOKS_EVERY_SECONDS)
        jobs.dispatched.clear()
        try:
            close_old_connections()
            jobs.start_waiting_jobs(_offer)
            jobs.remove_old()
        except Error as error:
            if not database_away:
                logger.warning("Jobs are waiting for the database: %s", error)
            database_away = True
        except Exception:
            logger.exception("Jobs could not be attended to.")
        else:
            database_away = False


def _offer(job_id: int) -> bool:
    if not settings.REDIS_URL:
        return False
    from tournament import tasks  # A laptop is spared Celery's start-up time and memory.

    return tasks.offer(job_id)
