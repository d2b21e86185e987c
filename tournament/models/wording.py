from django.db import models

from tournament.models.events import Event


class Wording(models.Model):
    """What the organizer has written for an event's rules page, its programme and its certificates."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="wording")
    rules_text = models.TextField(blank=True)
    # Its title, text and footer; null for the standard wording, which follows the language of whoever prints.
    certificate = models.JSONField(null=True)
    # The same for units. While it is null, they have the standard text under the other's title and footer.
    unit_certificate = models.JSONField(null=True)
    # Both have a line for each row of the programme's table. Empty leaves it to the plan and the referees' cards.
    timetable = models.TextField(blank=True, default="")
    officials = models.TextField(blank=True, default="")
