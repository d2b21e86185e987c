from django.db import models
from django.utils import timezone

from scoring.messages import pgettext
from tournament.core.words import gettext_lazy as _
from tournament.models.events import Event
from tournament.models.play import Round, Stage
from tournament.models.teams import Team


class RulingKind(models.TextChoices):
    WARNING = "warning", _("Warning")
    PENALTY = "penalty", _("Penalty")
    HEAD_START = "head_start", _("Head start")
    ORDER = "order", _("Order of tied teams", pgettext("singles", "Order of tied players"))
    NO_PRIZE = "no_prize", _("Passed over for a prize")
    NO_PLACE = "no_place", _("Passed over for a qualifying place")


class Ruling(models.Model):
    """A decision of the chief referee. One that is revoked is kept, and no longer counts."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=20, choices=RulingKind)
    # For an order, the team that it puts first.
    team = models.ForeignKey(Team, models.CASCADE, related_name="rulings")
    # A penalty's amounts, or a head start's mark.
    values = models.JSONField(default=dict)
    # When it was made: the stage, and the last round published.
    stage = models.ForeignKey(Stage, models.RESTRICT, related_name="rulings")
    round = models.ForeignKey(Round, models.RESTRICT, null=True, related_name="rulings")
    reason = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)


class OrderedTeam(models.Model):
    """A team that an order puts after its first."""

    ruling = models.ForeignKey(Ruling, models.CASCADE, related_name="ordered_teams")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ruling", "team"], name="one_place_per_team_per_order")]
