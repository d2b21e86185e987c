"""Who organizes an event: inviting, joining and removing."""

from datetime import timedelta

from django.utils import timezone

from scoring.messages import gettext_noop as _
from tournament.accounts.queries import cards_made_by, open_invitations
from tournament.core.refusals import InvalidState, NotFound
from tournament.core.text import clean_line
from tournament.models import Event, Invitation, Referee, Stamp, User
from tournament.results.services.referees import replace_cards, replace_team_cards
from tournament.state.access import manages
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction

INVITATION_LIFETIME = timedelta(days=7)


def invite(event: Event, actor: Actor, invitee: str, reason: str = "") -> Invitation:
    """Return a link that makes someone an organizer. Asking again gives the same link, so none is left spare."""
    invitee = clean_line(invitee, _("Name of the person to invite"), "invitee", required=True)
    with event_transaction(event, actor, reason) as change:
        if earlier := open_invitations(event).filter(invitee=invitee).first():
            return earlier
        change.log(Action.INVITE_ORGANIZER, name=invitee, renews=Stamp.PRIVATE)
        return event.invitations.create(invitee=invitee, expires_at=timezone.now() + INVITATION_LIFETIME)


def revoke_invitation(event: Event, actor: Actor, invitation_id: int, reason: str = "") -> None:
    with event_transaction(event, actor, reason) as change:
        invitation = open_invitations(event).filter(pk=invitation_id).first()
        if invitation is None:
            raise NotFound(_("That invitation has already been used, been revoked or expired."))
        _revoke(change, invitation)


def add_organizer(event: Event, user: User) -> None:
    """Make an organizer of a user who has shown an invitation."""
    with event_transaction(event, Actor.organizer(user)) as change:
        if manages(user, event):
            raise InvalidState(_("You already organize this event, so the link is still unused."))
        event.organizers.add(user)
        change.log(Action.ADD_ORGANIZER, name=user.username, renews=Stamp.PRIVATE)


def find_organizer(event: Event, user_id: int) -> User:
    user = event.organizers.filter(pk=user_id).first()
    if user is None:
        raise NotFound(_("That person is not an organizer of this event."))
    return user


def remove_organizer(
    event: Event, actor: Actor, user_id: int, reason: str = "", *, all_cards: bool = True, team_cards: bool = False
) -> list[Referee]:
    """Remove an organizer and replace the referees' cards, all of which they could see. Return the new ones.

    Without `all_cards`, only those that they made are replaced. With `team_cards`, every team's card is too.
    """
    with event_transaction(event, actor, reason) as change:
        user = find_organizer(event, user_id)
        if event.organizers.count() == 1:
            raise InvalidState(_("An event cannot be left without an organizer. Invite another first."))
        event.organizers.remove(user)
        change.log(Action.REMOVE_ORGANIZER, name=user.username, renews=Stamp.PRIVATE)
        # They could read every open link, and so could let themselves back in.
        for invitation in open_invitations(event):
            _revoke(change, invitation)
        event.rehearsals.filter(organizers=user).delete()  # It is their own copy of the entries and the plan.
        if team_cards:
            replace_team_cards(change, list(event.teams.order_by("number")))
        in_use = event.referees.filter(revoked_at=None).order_by("pk")
        return replace_cards(change, list(in_use) if all_cards else cards_made_by(event, user))


def _revoke(change: Change, invitation: Invitation) -> None:
    change.log(Action.REVOKE_INVITATION, name=invitation.invitee, renews=Stamp.PRIVATE)
    invitation.delete()
