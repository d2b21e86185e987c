from django.db import models
from django.utils import timezone

from tournament.models.events import Event
from tournament.models.teams import Individual, Team
from tournament.models.tokens import new_token


class Admission(models.Model):
    """Whether and until when teams may sign up and check in by themselves. Without a row, they may do neither."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="admission")
    sign_up_open = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True)
    # Shown on the form and on each team's private page: whom to ask, what to bring.
    note = models.TextField(blank=True)
    self_check_in = models.BooleanField(default=False)


class SignUp(models.Model):
    """What came in through the public form. It outlives its team, so that its link can say what became of it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="sign_ups")
    # Not the team's own token: that one is printed on a card that lies on tables.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # A digest of the sender's random key and of what they sent, which tells a form sent twice from a repeat.
    receipt = models.CharField(max_length=64, blank=True, db_index=True)
    team = models.OneToOneField(Team, models.SET_NULL, null=True, related_name="sign_up")
    # In place of a team, where partners are drawn by lot.
    individual = models.OneToOneField(Individual, models.SET_NULL, null=True, related_name="sign_up")
    # The entry with its phone numbers, kept here only for as long as it is on the waiting list.
    waiting_entry = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    cancelled_at = models.DateTimeField(null=True)


class Attendance(models.Model):
    team = models.OneToOneField(Team, models.CASCADE, related_name="attendance")
    checked_in_at = models.DateTimeField(null=True)
    # When the team was withdrawn for not having checked in.
    left_out_at = models.DateTimeField(null=True)
