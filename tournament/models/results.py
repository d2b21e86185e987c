from django.db import models
from django.utils import timezone

from scoring.limits import MAX_NAME_LENGTH
from tournament.models.events import Event
from tournament.models.play import Table
from tournament.models.teams import Team
from tournament.models.tokens import new_token


class Result(models.Model):
    """One version of a table's result. Versions are appended and never changed."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="results")
    revision = models.PositiveIntegerField()
    # Null voids the version before.
    sheet = models.JSONField(null=True)
    actor = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "revision"], name="one_result_per_revision")]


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


class SelfReporting(models.Model):
    """Whether an event's teams report their own tables. An event that has never let them has no row."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="self_reporting")
    enabled = models.BooleanField()


class ReportStatus(models.TextChoices):
    """What has become of a report."""

    SAVED = "saved"
    DISMISSED = "dismissed"
    # A later report by the same author took its place.
    REPLACED = "replaced"
    # A team's "that is not our result", once it has marked the other side's report as disputed.
    OBJECTED = "objected"

    WAITING = "waiting"
    DISPUTED = "disputed"
    CONFLICT = "conflict"
    EARLIER_ROUND = "earlier_round"
    TABLE_GONE = "table_gone"
    EVENT_FINISHED = "event_finished"
    SWITCHED_OFF = "switched_off"
    CARD_REVOKED = "card_revoked"


SETTLED = frozenset({ReportStatus.SAVED, ReportStatus.DISMISSED, ReportStatus.REPLACED, ReportStatus.OBJECTED})
BETWEEN_TEAMS = frozenset({ReportStatus.WAITING, ReportStatus.DISPUTED})


class Reports(models.QuerySet["Report"]):
    def unsettled(self) -> "Reports":
        """Those that the records desk shows, oldest first."""
        return self.filter(fate__in=[fate for fate in ReportStatus if fate not in SETTLED]).order_by("id")


class Report(models.Model):
    """An entry sent from a phone. Each is kept, so that one sent again is known and not judged a second time."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="reports")
    # Made up by the phone.
    key = models.CharField(max_length=64)
    author = models.CharField(max_length=200)
    # Null for a referee's.
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="reports")
    at = models.DateTimeField(default=timezone.now)

    # The numbers outlive a table that is reseated or taken back.
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="reports")
    round_number = models.PositiveSmallIntegerField()
    table_number = models.PositiveIntegerField()
    teams = models.JSONField()

    # Null for an objection.
    sheet = models.JSONField(null=True)
    reason = models.TextField(blank=True)
    fate = models.CharField(max_length=20, choices=ReportStatus)
    # The table's revision once this report stood, which the phone's next entry builds on.
    revision = models.PositiveIntegerField(null=True)

    objects = Reports.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "key"], name="one_report_per_key")]
        indexes = [models.Index(fields=["event", "fate"], name="reports_by_fate")]
