from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from scoring.limits import MAX_NAME_LENGTH
from tournament.models.tokens import new_token


class User(AbstractUser):
    """An organizer. Referees and teams have private links instead of accounts."""

    # Tells which of two copies of an account has the later password, whatever the clock said.
    password_changes = models.PositiveIntegerField(default=0, db_default=0)


class Invitation(models.Model):
    """A one-time link: to set `user`'s password, to help organize `events`, or else to be the first organizer."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    events = models.ManyToManyField("tournament.Event", related_name="invitations")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="invitations")
    # Whom it was made for, to tell open invitations apart. Anyone who holds the link can use it.
    invitee = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    expires_at = models.DateTimeField()


class LoginAttempt(models.Model):
    """A recent try that has not ended in a login. Kept in the database so that every worker counts the same ones."""

    # A digest of the name typed, which is now and then a password.
    account = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now)
