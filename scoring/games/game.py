"""The plug: all that the rest of the product knows about a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, TypeVar

from scoring.desk import DeskQuestion
from scoring.fields import fields_of, read_fields
from scoring.formats import FORMATS, Format
from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _
from scoring.rules import Rules
from scoring.standings import TieBreak
from scoring.verdicts import Earned, Sheet, Verdict

GameRules = TypeVar("GameRules", bound=Rules)
_Given = TypeVar("_Given", bound=Rules, contravariant=True)


class JudgeFunction(Protocol[_Given]):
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
    caution: Message | None = None


@dataclass(frozen=True)
class Slip:
    """What is written on paper for each side of a table."""

    key: str
    """The key of a sheet that holds the marks, such as `levels`."""
    mark: str
    """What the API calls one side's mark, such as `level`."""
    label: Message
    forfeits: bool
    zero_sum: bool = False
    """Whether the marks add up to 0, so that the last follows from the others."""
    names: Mapping[str, Message] = field(default_factory=dict)
    """What people read in place of a mark that is typed and stored otherwise."""


@dataclass(frozen=True)
class Example:
    """A table to try rules on. Its teams are numbered from 1, and its caption speaks for team 1."""

    caption: Message
    sheet: Sheet | None
    """None for a bye."""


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
    judge: JudgeFunction[GameRules]
    bye: Callable[[GameRules], Earned]
    still_out: Callable[[GameRules], Earned]
    """What each side of a table counts as when the next round is paired without its result."""
    desk: Sequence[DeskQuestion] = ()
    figure: TieBreak | None = None
    """The total that a penalty may change beside points, and that ranks units level on points."""
    head_start: Callable[[object], str] | None = None
    """Reads the mark that a team may be told to start from, in a game that has such a ruling."""
    examples: Callable[[GameRules], Sequence[Example]] | None = None
    """Tables that show what some rules mean. The rules form has `judge` decide them as the organizer types."""

    @property
    def formats(self) -> list[Format]:
        return [one for one in FORMATS.values() if self.sides in one.sides]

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
        if FORMATS[rules.format] not in self.formats:
            raise BadInput(
                _("Format (format): %(game)s cannot be played as a %(format)s."),
                game=self.name,
                format=FORMATS[rules.format].label,
                field="format",
            )
        return rules

    def read_stage_rules(self, event_rules: Mapping[str, Any], overrides: Mapping[str, Any]) -> GameRules:
        """The rules as they apply in a stage. A knock-out needs a winner at every table."""
        allowed = [rule.key for rule in fields_of(self.rules_type) if rule.per_stage]
        if fixed := [excerpt(key) for key in overrides if key not in allowed]:
            raise BadInput(_("A stage may set only %(allowed)s, not “%(fixed)s”."), allowed=allowed, fixed=fixed)
        rules = self.read_rules({**event_rules, **overrides})
        return replace(rules, **FORMATS[rules.format].fixed_rules)

    def tiebreaks_of(self, rules: GameRules) -> tuple[TieBreak, ...]:
        by_key = {tiebreak.key: tiebreak for tiebreak in self.tiebreaks}
        return tuple(by_key[key] for key in rules.tiebreaks)
