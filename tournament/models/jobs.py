from django.db import models

from tournament.models.events import Event


class JobState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Job(models.Model):
    """Long work that ends in a file. This row is the record: a message to a worker is only a hint to look at it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="jobs")
    name = models.CharField(max_length=40)
    language = models.CharField(max_length=10)
    state = models.CharField(max_length=10, choices=JobState, default=JobState.QUEUED)
    progress = models.FloatField(default=0)
    # Also tells one run from the next, so that a runner that was given up for dead can write nothing more.
    attempts = models.PositiveSmallIntegerField(default=0)
    # Until then the job is left to the workers it was offered to, or to whoever is running it.
    held_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    filename = models.TextField(blank=True)
    # In the database, which is the one thing that web processes and workers on different machines share.
    content = models.BinaryField(default=b"")

    @property
    def done(self) -> bool:
        return self.state == JobState.DONE
