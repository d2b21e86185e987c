"""Whether the event at an address is one that players enter singly."""

from scoring.games import GAMES
from tournament.models import Event, Referee, SignUp, Team


def enter_singly(*, slug: str | None, token: str | None) -> bool:
    """The event is named by its slug, or by the token of one of its private links."""
    event = Event.objects.filter(slug=slug).first() if slug else _event_of(token) if token else None
    return event is not None and is_for_singles(event)


def is_for_singles(event: Event) -> bool:
    game = GAMES[event.game]
    return game.team_size(game.read_rules(event.rules)) == 1


def _event_of(token: str) -> Event | None:
    for model in (Referee, Team, SignUp):
        if holder := model.objects.select_related("event").filter(token=token).first():
            return holder.event
    return None
