"""Accounts, their passwords, and the one-time links that lead to them."""

from collections.abc import Iterable
from datetime import timedelta

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from rest_framework.authtoken.models import Token

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.accounts.services import logins, organizers
from tournament.core.refusals import NotFound
from tournament.core.text import clean_line
from tournament.models import Event, Invitation, User

RESET_LIFETIME = timedelta(days=1)

_DEAD_LINK = _("This link has been used, has been revoked or has expired.")


def first_organizer_invitation() -> Invitation | None:
    """Return the invitation that creates the first account: the same at every start, until there is an account."""
    if User.objects.exists():
        return None
    invitation = Invitation.objects.filter(user=None, invitee="").first() or Invitation()
    invitation.expires_at = timezone.now() + organizers.INVITATION_LIFETIME
    invitation.save()
    return invitation


def give_to_first_organizer(events: Iterable[Event], user: User | None) -> None:
    """Give the events to this user or, while there is no account, to whoever creates the first."""
    if user:
        user.events.add(*events)
    elif invitation := first_organizer_invitation():
        invitation.events.add(*events)


@transaction.atomic
def reset_invitation(user: User) -> Invitation:
    """Make a link that sets a forgotten password, in place of any earlier one."""
    user.invitations.all().delete()
    return user.invitations.create(expires_at=timezone.now() + RESET_LIFETIME)


def open_invitation(token: str) -> Invitation:
    invitation = Invitation.objects.filter(token=token, expires_at__gt=timezone.now()).first()
    # With neither user nor event it is the first organizer's link, or one whose event has been deleted.
    if invitation and (invitation.user_id or invitation.events.exists() or not User.objects.exists()):
        return invitation
    raise NotFound(_DEAD_LINK)


def create_account(invitation: Invitation, username: str, password: str) -> User:
    user = User(username=_new_username(username))
    _set_password(user, password)
    try:
        with transaction.atomic():
            user.save()
            accept_invitation(invitation, user)
    except IntegrityError:
        raise _taken(user.username) from None
    return user


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    if invitation.user_id:
        raise BadInput(_("This link sets a new password. It is not an invitation."))
    for event in invitation.events.all():
        organizers.add_organizer(event, user)
    _delete_invitation_once(invitation)


def reset_password(invitation: Invitation, user: User, password: str) -> None:
    _set_password(user, password)
    with transaction.atomic():
        _delete_invitation_once(invitation)
        _store_password(user)


def change_password(user: User, old_password: str, password: str) -> None:
    try:
        logins.check_login(user.username, old_password)
    except BadInput:
        raise BadInput(_("That is not your current password."), field="old_password") from None
    _set_password(user, password)
    _store_password(user)


def _new_username(typed: str) -> str:
    name = clean_line(logins.tidy_username(typed), _("User name"), "username", required=True)
    try:
        User.username_validator(name)
    except ValidationError:
        text = _("A user name may have Chinese characters, letters, digits and @ . + - _, but no spaces.")
        raise BadInput(text, field="username") from None
    if logins.find_user(name):
        raise _taken(name)
    return name


def _taken(name: str) -> BadInput:
    text = _("There is already an account named “%(name)s”. Choose another name, or sign in if it is yours.")
    return BadInput(text, name=excerpt(name), field="username")


def _set_password(user: User, password: str) -> None:
    """Hash the password without saving it. Hashing is slow by design, so it comes before any transaction."""
    try:
        validate_password(password, user)
    except ValidationError as error:
        short = any(problem.code == "password_too_short" for problem in error.error_list)
        text = _("A password needs at least 8 characters.") if short else _("That password is too easy to guess.")
        raise BadInput(text, field="password") from None
    user.set_password(password)


@transaction.atomic
def _store_password(user: User) -> None:
    """Save the password and close every other way in. Sessions are signed with it, so they end by themselves."""
    user.password_changes += 1
    user.save(update_fields=["password", "password_changes"])
    user.invitations.all().delete()
    Token.objects.filter(user=user).delete()
    logins.forget_tries(user.username)


def _delete_invitation_once(invitation: Invitation) -> None:
    """Delete a one-time link. Of two people who use it at the same moment, only one succeeds."""
    deleted, _by_model = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise NotFound(_DEAD_LINK)
