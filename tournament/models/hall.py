from django.db import models
from django.utils import timezone

from tournament.models.events import Event
from tournament.models.play import Round

MAX_ANNOUNCEMENT_LENGTH = 120
MAX_ADDRESS_LENGTH = 300


class RoundClock(models.Model):
    """Running while it has an end, paused while it has seconds left, and with neither waiting to be started."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="clock")
    ends_at = models.DateTimeField(null=True)
    seconds_left = models.PositiveIntegerField(null=True)
    # Counts the changes, so that a button pressed twice acts once.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(ends_at=None) | models.Q(seconds_left=None), name="clock_runs_or_is_paused"
            )
        ]


class Announcement(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="announcements")
    text = models.CharField(max_length=MAX_ANNOUNCEMENT_LENGTH)
    posted_at = models.DateTimeField(default=timezone.now)


class PrintedAddress(models.Model):
    """A scheme, host and port that went onto paper inside QR codes, and the print-out that held them."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="printed_addresses")
    address = models.CharField(max_length=MAX_ADDRESS_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "address"], name="one_row_per_printed_address")]


class PhoneVisit(models.Model):
    """When a phone last opened the trial page at one of this server's addresses."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="phone_visits")
    address = models.CharField(max_length=MAX_ADDRESS_LENGTH)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "address"], name="one_visit_per_address")]
