"""What a table's sheet comes to, in the one shape that every game shares."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeAlias

from scoring.deciders import Decider
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.points import Thousandths

Sheet: TypeAlias = Mapping[str, Any]
"""A result as it is sent and stored: JSON in one of the forms of the API."""


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"

    @property
    def label(self) -> Message:
        return Message({Outcome.WIN: _("Win"), Outcome.DRAW: _("Draw"), Outcome.LOSS: _("Loss")}[self])


@dataclass(frozen=True, slots=True)
class Earned:
    """What one side takes from a table, or from a bye."""

    outcome: Outcome | None = None
    points: Thousandths = 0
    mark: str | int | None = None
    """The level or score on the slip. A forfeit or a bye has none."""
    figures: Mapping[str, int] = field(default_factory=dict)
    """What the game's own tie-breaks add up."""
    absent: bool = False
    decided_by: Decider | None = None
    """For the winner of a table that would have been drawn."""

    @property
    def label(self) -> Message | None:
        """The outcome in a word, which says how a table that would have been drawn was won."""
        if self.decided_by:
            return Message(self.decided_by.words.won)
        return self.outcome.label if self.outcome else None


@dataclass(frozen=True, slots=True)
class Verdict:
    sheet: Sheet
    """The sheet in its one proper spelling, so that equal results compare equal."""
    sides: Mapping[int, Earned]
    finished: bool = True
    ruled: bool = False
    """Whether the table was ruled against a team, which needs a reason."""

    @property
    def winner(self) -> int | None:
        return next((team for team, earned in self.sides.items() if earned.outcome is Outcome.WIN), None)

    @property
    def has_idle_decider(self) -> bool:
        """Whether the sheet names a decider that the rules do not call for."""
        return "decider" in self.sheet and not (self.decided_by and self.winner == self.sheet["decider"])

    @property
    def forfeited(self) -> bool:
        return any(earned.absent for earned in self.sides.values())

    @property
    def decided_by(self) -> Decider | None:
        return next((earned.decided_by for earned in self.sides.values() if earned.decided_by), None)
