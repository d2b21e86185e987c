"""Checking a password. A whole hall may share one network address, so wrong tries are counted by account."""

import math
import unicodedata
from datetime import timedelta

from django.contrib.auth import authenticate
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.core.refusals import Throttled
from tournament.models import LoginAttempt, User

_SALT = "tournament.services.logins"  # Stored counts of failed logins are found by it.
_WRONG = _("The user name or the password is wrong.")
LONGEST_USERNAME = 150
MOST_TRIES = 10
WINDOW = timedelta(minutes=10)
CLOCK_SLACK = timedelta(seconds=30)  # Machines that share a database differ a little.


def tidy_username(typed: str) -> str:
    """Normalize a typed name, as Chinese input methods type full-width letters that look like the plain ones."""
    return unicodedata.normalize("NFKC", typed).strip()


def find_user(typed: str) -> User | None:
    """Return the user of this name, ignoring case if none matches exactly: phones capitalise the first letter."""
    name = tidy_username(typed)
    return User.objects.filter(username=name).first() or User.objects.filter(username__iexact=name).first()


def check_login(username: str, password: str) -> User:
    if len(username) > LONGEST_USERNAME:  # No account has it, and it is kept from the write lock.
        raise BadInput(_WRONG)
    # Counted before the slow check, so that tries made at the same moment all count.
    _count_try(username)
    known = find_user(username)
    user = authenticate(username=known.username if known else username, password=password)
    if not isinstance(user, User):
        raise BadInput(_WRONG)
    forget_tries(username)
    return user


def forget_tries(username: str) -> None:
    LoginAttempt.objects.filter(account=_digest(username)).delete()


@transaction.atomic
def _count_try(username: str) -> None:
    now, account = timezone.now(), _digest(username)
    # Tries that seem yet to come are from before the clock was set back, and would pause until it caught up.
    LoginAttempt.objects.exclude(at__gt=now - WINDOW, at__lte=now + CLOCK_SLACK).delete()
    times = LoginAttempt.objects.filter(account=account).values_list("at", flat=True)
    if len(times) >= MOST_TRIES:
        minutes = math.ceil((min(times) + WINDOW - now) / timedelta(minutes=1))
        raise Throttled(_("Too many wrong passwords for this account. Try again in %(minutes)s min."), minutes=minutes)
    LoginAttempt.objects.create(account=account, at=now)


def _digest(username: str) -> str:
    return salted_hmac(_SALT, tidy_username(username).upper().casefold(), algorithm="sha256").hexdigest()
