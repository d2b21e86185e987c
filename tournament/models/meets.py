from django.db import models
from django.utils import timezone

from scoring.limits import MAX_NAME_LENGTH


class Meet(models.Model):
    """Gathers the divisions of one day, or the stations of a season. It has no organizers but those of its events."""

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # What first place earns, second place and so on, as plain points.
    place_points = models.JSONField()
    # How many of a person's events count. Null for all.
    best = models.PositiveSmallIntegerField(null=True)
    # Tells whether two archives hold the same meet, as a slug may be another's on another computer.
    created_at = models.DateTimeField(default=timezone.now)
    # Counts the changes to its settings and identities, so that the newest of several archives is known.
    revision = models.PositiveIntegerField(default=0)


class Identity(models.Model):
    """An organizer's word on who is who in a meet. Rows with the same `person` are one person."""

    meet = models.ForeignKey(Meet, models.CASCADE, related_name="identities")
    # Both as `name_key` gives them.
    name = models.TextField()
    unit = models.TextField(blank=True)
    # Null where it holds for this name and unit in every event.
    team = models.ForeignKey("Team", models.CASCADE, null=True, related_name="+")
    person = models.CharField(max_length=16)
