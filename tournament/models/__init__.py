"""The facts of an event. Whatever can be derived from them is derived in `tournament.queries`."""

from tournament.models.accounts import Invitation, LoginAttempt, User
from tournament.models.events import Event, Stamp
from tournament.models.log import LogEntry
from tournament.models.play import Result, Round, Seat, Stage, Table
from tournament.models.rulings import Ruling, RulingKind
from tournament.models.teams import Player, Status, Team, Unit

__all__ = [
    "Event",
    "Invitation",
    "LogEntry",
    "LoginAttempt",
    "Player",
    "Result",
    "Round",
    "Ruling",
    "RulingKind",
    "Seat",
    "Stage",
    "Stamp",
    "Status",
    "Table",
    "Team",
    "Unit",
    "User",
]
