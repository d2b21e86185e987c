"""How a job stands, and the file that it made."""

from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState, NotFound
from tournament.models import Event, Job


def find_job(event: Event, job_id: int, *, with_file: bool = False) -> Job:
    jobs = Job.objects.filter(event=event, pk=job_id)
    job = (jobs if with_file else jobs.defer("content")).first()
    if job is None:
        raise NotFound(_("There is no such export. Old ones are removed, so export again."))
    if with_file and not job.done:
        raise InvalidState(_("This export has no file: it has not finished, or has failed."))
    return job
