"""Whether the event at an address is one that players enter singly."""

from contextlib import suppress

from tournament.core.refusals import UnreadableEvent
from tournament.models import Event, Referee, SignUp, Team
from tournament.state.judging import game_of, rules_of


def enter_singly(*, slug: str | None, token: str | None) -> bool:
    """The event is named by its slug, or by the token of one of its private links."""
    event = Event.objects.filter(slug=slug).first() if slug else _event_of(token) if token else None
    return event is not None and is_for_singles(event)


def is_for_singles(event: Event) -> bool:
    """False for an event that cannot be read, so that it can still be listed, and its refusal worded."""
    with suppress(UnreadableEvent):
        return game_of(event).team_size(rules_of(event)) == 1
    return False


def _event_of(token: str) -> Event | None:
    for model in (Referee, Team, SignUp):
        if holder := model.objects.select_related("event").filter(token=token).first():
            return holder.event
    return None
