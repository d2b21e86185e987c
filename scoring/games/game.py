"""The plug: all that the rest of the product knows about a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from scoring.fields import read_fields
from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _
from scoring.rules import Rules
from scoring.standings import TieBreak
from scoring.verdicts import Earned, Sheet, Verdict

GameRules = TypeVar("GameRules", bound=Rules)
_Given = TypeVar("_Given", bound=Rules, contravariant=True)


class Judge(Protocol[_Given]):
    def __call__(self, sheet: Sheet, teams: Sequence[int], rules: _Given) -> Verdict:
        """What each team earned by a sheet, or `BadInput` if the sheet cannot be."""


@dataclass(frozen=True)
class Question:
    """A rule that a regulation leaves open, so that the organizer is asked when creating an event."""

    key: str
    label: Message
    explanation: Message
    answers: Sequence[tuple[object, Message]]


@dataclass(frozen=True)
class Preset:
    key: str
    name: Message
    description: Message
    rules: Mapping[str, Any]
    questions: Sequence[Question] = ()


@dataclass(frozen=True)
class Slip:
    """What is written on paper for each side of a table."""

    key: str
    """The key of a sheet that holds the marks, such as `levels`."""
    mark: str
    """What the API calls one side's mark, such as `level`."""
    label: Message
    forfeits: bool


@dataclass(frozen=True, eq=False)
class Game(Generic[GameRules]):
    key: str
    name: Message
    sides: int
    team_size: Callable[[GameRules], int]
    rules_type: type[GameRules]
    presets: Sequence[Preset]
    tiebreaks: Sequence[TieBreak]
    slip: Slip
    judge: Judge[GameRules]
    bye: Callable[[GameRules], Earned]

    def read_rules(self, given: object) -> GameRules:
        rules = read_fields(self.rules_type, given)
        known = [tiebreak.key for tiebreak in self.tiebreaks]
        if unknown := [excerpt(key) for key in rules.tiebreaks if key not in known]:
            raise BadInput(
                _("Tie-breaks (tiebreaks): %(game)s has none called “%(unknown)s”."),
                game=self.name,
                unknown=unknown,
                field="tiebreaks",
            )
        return rules

    def tiebreaks_of(self, rules: GameRules) -> tuple[TieBreak, ...]:
        by_key = {tiebreak.key: tiebreak for tiebreak in self.tiebreaks}
        return tuple(by_key[key] for key in rules.tiebreaks)
