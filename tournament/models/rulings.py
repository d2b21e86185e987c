from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.models.events import Event


class RulingKind(models.TextChoices):
    WARNING = "warning", _("Warning")
    PENALTY = "penalty", _("Penalty")
    HEAD_START = "head_start", _("Head start")
    ORDER = "order", _("Order of tied teams")
    NO_PRIZE = "no_prize", _("Passed over for a prize")
    NO_PLACE = "no_place", _("Passed over for a qualifying place")


class Ruling(models.Model):
    """A decision of the chief referee. One that is revoked is kept, and no longer counts."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=20, choices=RulingKind)
    # Team numbers: one, or for an order several, best first.
    teams = models.JSONField()
    # A penalty's amounts, with points in quarters, or a head start's mark.
    values = models.JSONField(default=dict)
    # When it was made: the stage, and the last round published.
    stage = models.PositiveSmallIntegerField()
    round = models.PositiveSmallIntegerField()
    reason = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)
