"""What a roster turned out to hold."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.messages import Message
from tournament.teams.rosters.cells import Person


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Problem:
    row: int
    level: Severity
    message: Message


def error(row: int, text: str, /, **values: object) -> Problem:
    return Problem(row, Severity.ERROR, Message(text, **values))


def warning(row: int, text: str, /, **values: object) -> Problem:
    return Problem(row, Severity.WARNING, Message(text, **values))


@dataclass(frozen=True)
class ListedTeam:
    """A team as the roster lists it, or one row's part of a team."""

    row: int
    players: tuple[Person, ...]
    unit: str = ""
    name: str = ""
    group: str = ""
    number: str = ""


@dataclass(frozen=True)
class Roster:
    teams: tuple[ListedTeam, ...]
    problems: tuple[Problem, ...]
