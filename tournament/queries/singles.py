"""Whether the event at an address is one that players enter singly."""

from scoring.games import GAMES
from tournament.models import Event, Referee, SignUp, Team


def enter_singly(*, slug: str | None, token: str | None) -> bool:
    """The event is named by its slug, or by the token of one of its private links."""
    event = Event.objects.filter(slug=slug).first() if slug else _event_of(token) if token else None
    if event is None:
        return False
    game = GAMES[event.game]
    return game.team_size(game.read_rules(event.rules)) == 1


def _event_of(token: str) -> Event | None:
    for model in (Referee, Team, SignUp):
        if event := Event.objects.filter(pk__in=model.objects.filter(token=token).values("event")).first():
            return event
    return None
