from django.db import models

from scoring.limits import MAX_NAME_LENGTH
from tournament.models.events import Event
from tournament.models.tokens import new_token


class Referee(models.Model):
    """A card whose QR code is the whole login of a referee or recorder."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="referees")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # Both null for a card that is good for every table.
    first_table = models.PositiveIntegerField(null=True)
    last_table = models.PositiveIntegerField(null=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # A revoked card is kept, so that its link can say what became of it.
    revoked_at = models.DateTimeField(null=True)

    def covers(self, table: int) -> bool:
        return self.first_table is None or self.last_table is None or self.first_table <= table <= self.last_table
