"""One-time links that can still be used, and where they lead."""

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from tournament.models import Event, Invitation


def open_invitations(event: Event) -> QuerySet[Invitation]:
    return event.invitations.filter(expires_at__gt=timezone.now()).order_by("-id")


def invitation_path(invitation: Invitation) -> str:
    # Among these routes alone: loading all the others would cost `serve`, which prints such a link, 35 MB.
    return reverse("invitation", "tournament.urls.accounts", args=[invitation.token])
