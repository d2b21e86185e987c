from django.db import models

from tournament.models.events import Event


class Wording(models.Model):
    """What the organizer has written for an event's rules page and its certificates."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="wording")
    rules_text = models.TextField(blank=True)
    # Its title, text and footer; null for the standard wording, which follows the language of whoever prints.
    certificate = models.JSONField(null=True)
