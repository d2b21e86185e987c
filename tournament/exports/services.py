"""Long work, done outside the request. Any process may run any job, more than once if need be.

Times are the database's, as the machines that share it need not agree.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import Error, InterfaceError, OperationalError, connection, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.utils import translation
from django.utils.module_loading import import_string

from tournament.core import words
from tournament.models import Event, Job, JobState
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor, event_transaction

Progress = Callable[[float], None]

EXPORT, EXPORT_MEET = "export", "export_meet"
WORK = {
    EXPORT: "tournament.exports.workbooks.event_workbook",
    EXPORT_MEET: "tournament.meets.queries.workbooks.meet_workbook",
}
"""Each takes the event's snapshot and a `Progress`, and gives a `Workbook`. By name, as any subject may have work."""

HEARTBEAT_SECONDS = 1.0
LEASE = timedelta(seconds=10)
"""A runner that has been silent for this long is taken to be dead."""
OFFER = timedelta(seconds=5)
"""How long the workers have to take a job before a web process runs it."""
MOST_ATTEMPTS = 3
"""A job that kills whoever runs it must not do so for ever."""
KEPT_FOR = timedelta(days=1)
KEPT_PER_EVENT = 3

dispatched = threading.Event()
"""Wakes this process's job thread. That thread talks to the broker, so that a request never waits for one."""

logger = logging.getLogger(__name__)
_ENDED = (JobState.DONE, JobState.FAILED)


def export_event(event: Event, actor: Actor) -> Job:
    """Asks for the whole event's workbook, in the reader's language."""
    return dispatch(event, actor, EXPORT)


def dispatch(event: Event, actor: Actor, name: str) -> Job:
    with event_transaction(event, actor):
        # One that has yet to start will read the event as it is then, so it serves this request as well.
        wanted = {"event": event, "name": name, "language": translation.get_language(), "state": JobState.QUEUED}
        job = Job.objects.filter(**wanted).first() or Job.objects.create(**wanted)
        ended = Job.objects.filter(event=event, state__in=_ENDED).order_by("-pk").values_list("pk", flat=True)
        Job.objects.filter(pk__in=list(ended[KEPT_PER_EVENT:])).delete()
        transaction.on_commit(dispatched.set)
    return job


def start_waiting_jobs(offer: Callable[[int], bool] = lambda job_id: False) -> None:
    """Start each job that nobody holds: through `offer` to the workers, or else here and now."""
    unheld = Job.objects.exclude(state__in=_ENDED).filter(Q(held_until=None) | Q(held_until__lt=Now()))
    for job in list(unheld.order_by("pk")):
        still_unheld = unheld.filter(pk=job.pk, attempts=job.attempts)
        if job.attempts >= MOST_ATTEMPTS:
            if still_unheld.update(state=JobState.FAILED):
                logger.error("Job %s was cut short %s times, and is given up.", job.pk, job.attempts)
        elif still_unheld.update(state=JobState.QUEUED, held_until=Now() + OFFER):
            ignored = job.state == JobState.QUEUED and job.held_until is not None
            if ignored or not offer(job.pk):
                run(job.pk)


def remove_old() -> None:
    old = Job.objects.filter(state__in=_ENDED, created_at__lt=Now() - KEPT_FOR)
    if old.exists():  # On SQLite even a deletion of nothing takes the write lock.
        old.delete()


def run(job_id: int) -> None:
    """Run a job if it is queued, and otherwise do nothing.

    A message may come late, twice or after the job is gone.
    """
    queued = Job.objects.filter(pk=job_id, state=JobState.QUEUED)
    job = queued.select_related("event").first()
    if job is None:
        return
    attempt = job.attempts + 1
    claim = {"state": JobState.RUNNING, "attempts": attempt, "progress": 0, "held_until": Now() + LEASE}
    if not queued.filter(attempts=job.attempts).update(**claim):
        return
    # Once a backup has been restored, the same id may be given to another job.
    ours = Job.objects.filter(pk=job_id, created_at=job.created_at, state=JobState.RUNNING, attempts=attempt)
    try:
        with _heartbeat(ours) as progress:
            snapshot = snapshot_of(job.event.slug)
            with words.wording(job.language, singles=lambda: snapshot.team_size == 1):
                made = import_string(WORK[job.name])(snapshot, progress)
    except (OperationalError, InterfaceError):
        raise  # The database is away, which is not the job's fault. It is run again when its lease ends.
    except Exception:
        if ours.update(state=JobState.FAILED):
            logger.exception("Job %s failed.", job_id)
    else:
        ours.update(state=JobState.DONE, progress=1, filename=made.filename, content=made.content)


@contextmanager
def _heartbeat(ours: QuerySet[Job]) -> Iterator[Progress]:
    """Renews the lease and saves the progress from a thread of its own, however long one step of the work takes."""
    share = 0.0
    over = threading.Event()

    def note(done: float) -> None:
        nonlocal share
        share = done

    def beat() -> None:
        while not over.wait(HEARTBEAT_SECONDS):
            with suppress(Error):
                ours.update(progress=share, held_until=Now() + LEASE)
            connection.close_if_unusable_or_obsolete()
        connection.close()

    heart = threading.Thread(target=beat, name="heartbeat", daemon=True)
    heart.start()
    try:
        yield note
    finally:
        over.set()
        heart.join()
