"""Carries who may get in from a later database into a restored one, as restoring play must not restore access.

The "later" one may in truth be behind, like a spare laptop that was rehearsed on last week. So nothing goes by dates:
a password goes by how often it has changed, and an event's organizers and cards by what only the later log records.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Model
from rest_framework.authtoken.models import Token

from tournament.models import Event, Invitation, LogEntry, Referee, SelfReporting, User
from tournament.models.tokens import new_token
from tournament.state.actions import Action

TAKING_AWAY = (
    Action.REMOVE_ORGANIZER,
    Action.REVOKE_INVITATION,
    Action.REVOKE_REFEREE,
    Action.REPLACE_TEAM_CARD,
    Action.STOP_SELF_REPORTING,
)
_GIVING = (Action.INVITE_ORGANIZER, Action.ADD_ORGANIZER, Action.ADD_REFEREE, Action.START_SELF_REPORTING)
_CODES = [action.value for action in (*TAKING_AWAY, *_GIVING)]

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class EventAccess:
    event: Event
    log: list[LogEntry]
    referees: list[Referee]
    invitations: list[Invitation]
    team_tokens: dict[int, str]
    """By the team's id, as its number may change."""


@dataclass(frozen=True)
class Access:
    users: list[User]
    api_tokens: list[Token]
    sessions: list[Session]
    invitation_tokens: set[str]
    events: list[EventAccess]


def read_access() -> Access:
    events = [
        EventAccess(
            event,
            _log(event),
            list(event.referees.all()),
            list(event.invitations.all()),
            dict(event.teams.values_list("pk", "token")),
        )
        for event in Event.objects.all()
    ]
    users, invitations = list(User.objects.order_by("pk")), set(Invitation.objects.values_list("token", flat=True))
    return Access(users, list(Token.objects.all()), list(Session.objects.all()), invitations, events)


def _log(event: Event) -> list[LogEntry]:
    return list(event.log.filter(action__in=_CODES).order_by("pk"))


def end_sessions() -> None:
    Session.objects.all().delete()


@transaction.atomic
def apply_access(later: Access) -> None:
    if any(User.objects.filter(username=user.username, date_joined=user.date_joined).exists() for user in later.users):
        Invitation.objects.filter(events=None).exclude(token__in=later.invitation_tokens).delete()
    accounts = {user.username: account for user in later.users if (account := _keep_account(user, later))}
    # Each is signed for one account's password, so it opens nothing else.
    end_sessions()
    Session.objects.bulk_create(later.sessions)
    for held in later.events:
        if event := Event.objects.filter(slug=held.event.slug, created_at=held.event.created_at).first():
            _drop_spent_invitations(event, held)
            _keep_referees(event, held)
            _replay_log(event, held, accounts)


def _keep_account(user: User, later: Access) -> User | None:
    """Bring an account up to date or add it, and return it. None if its name is another account's here."""
    account = User.objects.filter(username=user.username).first()
    if account and account.date_joined != user.date_joined:
        return None
    if account and account.password_changes > user.password_changes:
        return account
    account = _copied(user, pk=account.pk) if account else _copied(user)
    Token.objects.filter(user=account).delete()
    for token in later.api_tokens:
        if token.user_id == user.pk:
            Token.objects.create(key=token.key, user=account)
    return account


def _drop_spent_invitations(event: Event, later: EventAccess) -> None:
    """Delete those that the later database has heard of and no longer has."""
    heard_of = {entry.at for entry in later.log}
    made = event.log.filter(action=Action.INVITE_ORGANIZER.value)
    unheard_of = [entry.subject["name"] for entry in made if entry.at not in heard_of]
    open_there = [link.token for link in later.invitations]
    event.invitations.exclude(token__in=open_there).exclude(invitee__in=unheard_of).delete()


def _keep_referees(event: Event, later: EventAccess) -> None:
    for card in sorted(later.referees, key=lambda card: card.pk):
        if own := Referee.objects.filter(token=card.token).first():
            own.revoked_at = own.revoked_at or card.revoked_at
            own.save(update_fields=["revoked_at"])
        else:
            _copied(card, event_id=event.pk)


def _replay_log(event: Event, later: EventAccess, accounts: Mapping[str, User]) -> None:
    known = {(entry.at, entry.action) for entry in _log(event)}
    news = [entry for entry in later.log if (entry.at, entry.action) not in known]
    for entry in news:
        _copied(entry, pk=None, event_id=event.pk)
        match action := Action(entry.action):
            case Action.INVITE_ORGANIZER:
                for link in (one for one in later.invitations if one.invitee == entry.subject["name"]):
                    event.invitations.add(Invitation.objects.filter(token=link.token).first() or _copied(link))
            case Action.ADD_ORGANIZER if entry.subject["name"] in accounts:
                event.organizers.add(accounts[entry.subject["name"]])
            case Action.REMOVE_ORGANIZER:
                event.organizers.remove(*User.objects.filter(username=entry.subject["name"]))
            case Action.START_SELF_REPORTING | Action.STOP_SELF_REPORTING:
                enabled = action is Action.START_SELF_REPORTING
                SelfReporting.objects.update_or_create(event=event, defaults={"enabled": enabled})
    if replaced := {entry.subject["team"] for entry in news if entry.action == Action.REPLACE_TEAM_CARD.value}:
        for team in event.teams.all():
            # A team that has been removed since has no later card to keep.
            token = later.team_tokens.get(team.pk) or (new_token() if team.number in replaced else team.token)
            if token != team.token:
                event.teams.filter(pk=team.pk).update(token=token)


def _copied(row: Row, **changes: object) -> Row:
    """Save a row of the later database in this one. Unless told which id, it keeps its own if that is free."""
    model = type(row)
    values = {field.attname: getattr(row, field.attname) for field in row._meta.fields if not field.primary_key}
    own_id = None if model._default_manager.filter(pk=row.pk).exists() else row.pk
    copy = model(**{"pk": own_id, **values, **changes})
    copy.save()
    return copy
