"""The kinds of refusal that need an event to make sense, and the HTTP status of each kind."""

from scoring.messages import Refusal


class InvalidState(Refusal):
    """The step is fine in itself, but the event is not where it could be taken."""


class UnreadableEvent(InvalidState):
    """What is stored of the event cannot be loaded."""


class Forbidden(Refusal):
    """This person may not do that."""


class NotFound(Refusal):
    """There is no such event, team, round or table, or none that this person may see."""


class Throttled(Refusal):
    """Too many tries in too short a time."""


_STATUSES = {Forbidden: 403, NotFound: 404, InvalidState: 409, Throttled: 429}


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 400)
