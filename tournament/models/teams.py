from django.db import models
from django.utils.translation import gettext_lazy as _

from scoring.limits import MAX_NAME_LENGTH
from tournament.models.events import Event
from tournament.models.tokens import new_token


class Status(models.TextChoices):
    ACTIVE = "active", _("Playing")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    DISQUALIFIED = "disqualified", _("Disqualified")


class Unit(models.Model):
    """The college, department or club that teams play for."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="units")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # Its place in the list that the sign-up form offers; null for a unit that is not on that list.
    position = models.PositiveIntegerField(null=True)
    # Null where the rule `teams_per_unit` applies.
    quota = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "name"], name="one_unit_per_name")]


class Team(models.Model):
    """Whoever takes one side of a table, be it one player or four."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="teams")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    unit = models.ForeignKey(Unit, models.RESTRICT, null=True, related_name="teams")
    # The 领队, who is among the players only if named there too.
    leader = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, default="")
    leader_phone = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, default="")
    lot = models.PositiveIntegerField(null=True)
    # For a team that cannot move.
    fixed_table = models.PositiveIntegerField(null=True)
    status = models.CharField(max_length=20, choices=Status, default=Status.ACTIVE)
    # The secret of the team's private link.
    token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_team_per_number"),
            models.UniqueConstraint(fields=["event", "lot"], name="one_team_per_lot"),
            models.UniqueConstraint(fields=["event", "fixed_table"], name="one_team_per_fixed_table"),
        ]


class Players(models.QuerySet["Player"]):
    def current(self) -> "Players":
        return self.filter(left_at=None)


class Player(models.Model):
    """One whose place a substitute has taken is kept, for the rounds that they played."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="players")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    phone = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    left_at = models.DateTimeField(null=True)

    objects = Players.as_manager()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(
                fields=["team", "position"], condition=models.Q(left_at=None), name="one_player_per_position"
            )
        ]


class Individual(models.Model):
    """Somebody who entered alone, to be given partners by lot. If their team is removed, they wait again."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="individuals")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    unit = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    phone = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="individuals")
    # The seed of the draw that made that team, and their number in it.
    seed = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    number = models.PositiveIntegerField(default=0)
