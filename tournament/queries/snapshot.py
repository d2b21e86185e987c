"""One immutable view of an event, which pages, API and workbooks all read."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from threading import RLock
from typing import Any, TypeVar, cast

from scoring.games import Game
from scoring.messages import gettext_noop as _
from scoring.rules import Rules
from tournament.models import Event
from tournament.queries.facts import RoundInfo, TableInfo, TeamInfo, no_such_round
from tournament.queries.notices import Clock, Notices, notices_at
from tournament.refusals import NotFound

Value = TypeVar("Value")


class Memo:
    """Works each answer out once, however many threads ask for it at the same time."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, object] = {}
        self._lock = RLock()

    def get(self, key: Hashable, work_out: Callable[[], Value]) -> Value:
        if key not in self._answers:
            with self._lock:
                if key not in self._answers:
                    self._answers[key] = work_out()
        return cast(Value, self._answers[key])


@dataclass(frozen=True, eq=False)
class Snapshot:
    event: Event
    """Shared between threads: read it, never change it."""
    game: Game[Any]
    rules: Rules
    teams: Mapping[int, TeamInfo]
    """By number, in order."""
    rounds: tuple[RoundInfo, ...]
    """The published ones."""
    draft: RoundInfo | None
    """For organizers' eyes only."""
    last_result_id: int
    settled: Memo = field(default_factory=Memo)
    """For answers that the current round's results cannot change. It outlives each of those results."""
    live: Memo = field(default_factory=Memo)

    @property
    def current(self) -> RoundInfo | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def finished(self) -> bool:
        return self.event.finished_at is not None

    @property
    def team_size(self) -> int:
        return self.game.team_size(self.rules)

    @property
    def planned_rounds(self) -> int:
        return self.rules.rounds

    @cached_property
    def complete_rounds(self) -> int:
        """How many rounds, from the first on, have all their results."""
        return sum(1 for _round in takewhile(lambda played: played.complete, self.rounds))

    @cached_property
    def active(self) -> tuple[int, ...]:
        return tuple(team.number for team in self.teams.values() if team.active)

    @property
    def notices(self) -> Notices:
        return notices_at(self.event.pk, self.event.notices_stamp)

    @property
    def clock(self) -> Clock | None:
        """The current round's, until its last result is in."""
        return self.notices.clock_of(self.current) if self.current and not self.current.complete else None

    def team(self, number: int) -> TeamInfo:
        if number not in self.teams:
            raise NotFound(_("There is no team %(team)s."), team=number)
        return self.teams[number]

    def round(self, number: int, *, drafts: bool = False) -> RoundInfo:
        if drafts and self.draft and self.draft.number == number:
            return self.draft
        if not 1 <= number <= len(self.rounds):
            raise no_such_round(number)
        return self.rounds[number - 1]

    def with_tables(self, tables: Iterable[TableInfo]) -> "Snapshot":
        """The event as it would be with these versions of some of its tables."""
        by_id = {table.id: table for table in tables}
        touched = {table.round for table in by_id.values()}
        rounds = tuple(
            replace(played, tables=tuple(by_id.get(table.id, table) for table in played.tables))
            if played.number in touched
            else played
            for played in self.rounds
        )
        return replace(self, rounds=rounds, settled=Memo(), live=Memo())
