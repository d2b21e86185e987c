from django.db import models
from django.utils import timezone

from tournament.models.events import Event


class LogEntry(models.Model):
    """Who changed what, from what, and why: codes and values, put into words when they are read."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=200)
    action = models.CharField(max_length=40)
    # What was changed, such as {"round": 2, "table": 7}.
    subject = models.JSONField(default=dict)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    reason = models.TextField(blank=True)
