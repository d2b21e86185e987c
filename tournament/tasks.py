"""Celery, for a set-up with REDIS_URL. A message carries only the id of a job."""

import logging

from celery import Celery
from django.conf import settings
from kombu.exceptions import KombuError
from redis import RedisError

from tournament.exports import services as jobs

BROKER_TIMEOUT_SECONDS = 2

logger = logging.getLogger(__name__)

app = Celery("touyou", broker=settings.REDIS_URL)
app.conf.update(
    task_default_queue="touyou",
    task_acks_late=True,
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
)

run_job = app.task(jobs.run, name="run_job")


def offer(job_id: int) -> bool:
    """Whether the broker took the message."""
    impatient = {
        "socket_connect_timeout": BROKER_TIMEOUT_SECONDS,
        "socket_timeout": BROKER_TIMEOUT_SECONDS,
        "max_retries": 0,
    }
    try:
        with app.connection_for_write(transport_options=impatient) as broker:
            run_job.apply_async([job_id], connection=broker, retry=False)
    except (KombuError, RedisError, OSError) as error:
        logger.warning("Redis does not answer (%s), so job %s runs in the web process.", error, job_id)
        return False
    return True
