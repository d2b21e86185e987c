"""Who may see and manage what: one rule for pages, API and downloads."""

from django.contrib.auth.models import AnonymousUser

from scoring.messages import excerpt
from scoring.messages import gettext_noop as _
from tournament.models import Event, User
from tournament.refusals import Forbidden, NotFound


def find_event(slug: str) -> Event:
    try:
        return Event.objects.get(slug=slug)
    except Event.DoesNotExist:
        raise NotFound(_("There is no event at the address “%(slug)s”."), slug=excerpt(slug)) from None


def manages(user: User | AnonymousUser, event: Event) -> bool:
    """Only its own organizers manage an event. Being a superuser adds nothing."""
    return user.is_authenticated and event.organizers.filter(pk=user.pk).exists()


def managed_event(user: User | AnonymousUser, slug: str) -> Event:
    event = find_event(slug)
    if not manages(user, event):
        raise Forbidden(_("You are not an organizer of this event. One of its organizers can invite you."))
    return event
