"""What a table's sheet comes to, in the one shape that every game shares."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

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
    """The level or score on the slip, or the running score of a series. A forfeit or a bye has none."""
    figures: Mapping[str, int] = field(default_factory=dict)
    """What the game's own tie-breaks add up."""
    absent: bool = False
    decided_by: Decider | None = None
    """For the winner of a table that would have been drawn."""

    @property
    def has_level(self) -> bool:
        return isinstance(self.mark, str)

    @property
    def label(self) -> Message | None:
        """The outcome in a word, which says how a table that would have been drawn was won."""
        if self.decided_by:
            return Message(self.decided_by.words.won)
        return self.outcome.label if self.outcome else None


class Sanction(NamedTuple):
    """A forfeit, or a ruling against a team."""

    teams: tuple[int, ...]
    forfeit: bool
    game: int | None = None
    """Its number, if it is of one game of a series."""


@dataclass(frozen=True, slots=True)
class Verdict:
    sheet: Sheet
    """The sheet in its one proper spelling, so that equal results compare equal."""
    sides: Mapping[int, Earned]
    finished: bool = True
    ruled: bool = False
    """Whether the table was ruled against a team, which needs a reason."""
    games: tuple["Verdict", ...] = ()
    """Of a series. Only the last can be unfinished."""

    @property
    def is_at_rest(self) -> bool:
        """Whether no game is under way: the table is finished, or its series is between two games."""
        return self.finished or (bool(self.games) and self.games[-1].finished)

    @property
    def shows_play(self) -> bool:
        """Whether a game has been played to its end."""
        return any(game.finished and not game.forfeited for game in self.games or [self])

    @property
    def as_played(self) -> Sheet:
        """The sheet without what was decided about it."""
        return {key: value for key, value in self.sheet.items() if key not in ("offender", "decider", "finished")}

    def sanctions(self) -> Iterator[Sanction]:
        if "absent" in self.sheet:
            yield Sanction(tuple(self.sheet["absent"]), forfeit=True)
        if "offender" in self.sheet:
            yield Sanction((self.sheet["offender"],), forfeit=False)
        for number, game in enumerate(self.games, start=1):
            yield from (one._replace(game=number) for one in game.sanctions())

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
