"""The ways in that an organizer has given out: one-time links, and referees' cards."""

from collections import defaultdict

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from tournament.models import Event, Invitation, Referee, User
from tournament.state.access import teams_report
from tournament.state.actions import Action
from tournament.state.snapshot import Snapshot


def open_invitations(event: Event) -> QuerySet[Invitation]:
    return event.invitations.filter(expires_at__gt=timezone.now()).order_by("-id")


def invitation_path(invitation: Invitation) -> str:
    # Among these routes alone: loading all the others would cost `serve`, which prints such a link, 35 MB.
    return reverse("invitation", "tournament.urls.accounts", args=[invitation.token])


def team_cards_affect_play(snapshot: Snapshot) -> bool:
    """Say whether whoever holds a team's card can report a result or set a line-up with it."""
    return teams_report(snapshot.event) or snapshot.rules.tables_per_match > 1


def cards_made_by(event: Event, user: User) -> list[Referee]:
    """The referees' cards in use that an organizer made. The log names who made each, in the order of the cards."""
    makers = defaultdict(list)
    for subject, actor in (
        event.log.filter(action=Action.ADD_REFEREE.value).order_by("pk").values_list("subject", "actor")
    ):
        makers[subject["name"]].append(actor)
    in_turn = {name: iter(actors) for name, actors in makers.items()}
    # A card that the log does not account for may be anybody's.
    theirs = (
        card
        for card in event.referees.order_by("pk")
        if next(in_turn.get(card.name, iter(())), user.username) == user.username
    )
    return [card for card in theirs if not card.revoked_at]
