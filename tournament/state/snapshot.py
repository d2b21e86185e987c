"""One immutable view of an event, which pages, API and workbooks all read."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from threading import Lock
from typing import Any, TypeVar, cast

from scoring.formats import Format
from scoring.games import Game
from scoring.groups import group_order
from scoring.messages import gettext_noop as _
from scoring.pairing.knockout import knockout_length
from scoring.pairing.round_robin import round_robin_length
from scoring.rules import Rules
from tournament.core.refusals import NotFound
from tournament.models import Event, Status
from tournament.state.notices import Clock, Notices, notices_at
from tournament.state.records import RoundInfo, RulingInfo, StageInfo, TableInfo, TeamInfo, no_such_round

Value = TypeVar("Value")


class Memo:
    """Works each answer out once, however many threads ask for it at the same time."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, object] = {}
        # One for each answer in the making, so that a slow answer holds up only those who need it.
        self._locks: dict[Hashable, Lock] = {}

    def get(self, key: Hashable, work_out: Callable[[], Value]) -> Value:
        if key not in self._answers:
            with self._locks.setdefault(key, Lock()):
                if key not in self._answers:
                    self._answers[key] = work_out()
            self._locks.pop(key, None)
        return cast(Value, self._answers[key])


@dataclass(frozen=True, eq=False)
class Snapshot:
    event: Event
    """Shared between threads: read it, never change it."""
    game: Game[Any]
    rules: Rules
    teams: Mapping[int, TeamInfo]
    """By number, in order."""
    stages: tuple[StageInfo, ...]
    rulings: tuple[RulingInfo, ...]
    rounds: tuple[RoundInfo, ...]
    """The published ones."""
    draft: RoundInfo | None
    """For organizers' eyes only."""
    last_result_id: int
    cache_ignoring_results: Memo = field(default_factory=Memo)
    """For answers that the current round's results cannot change. It outlives each of those results."""
    cache: Memo = field(default_factory=Memo)
    cache_by_round: dict[int, Memo] = field(default_factory=dict)
    """Behind `cache_after_round`. Each outlives whatever happens in later rounds."""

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
    def stage(self) -> StageInfo:
        """The one being played."""
        return self.stages[-1]

    @property
    def planned_rounds(self) -> int:
        """The number of the last round of the stage being played."""
        return self.last_round_of(self.stage)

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

    def cache_after_round(self, number: int) -> Memo:
        """For answers that rest on the teams, rules, stages and rulings, and on no round later than this one."""
        if number == len(self.rounds) > self.complete_rounds:
            return self.cache
        return self.cache_by_round.get(number) or self.cache_by_round.setdefault(number, Memo())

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

    def rounds_of(self, stage: StageInfo) -> tuple[RoundInfo, ...]:
        return tuple(played for played in self.rounds if played.stage == stage.number)

    def last_round_of(self, stage: StageInfo) -> int:
        """The number of a stage's last round, if it is played to its end."""
        return self.cache_ignoring_results.get(("last round", stage.number), lambda: self._last_round(stage))

    def groups_of(self, stage: StageInfo) -> Mapping[str, Sequence[int]]:
        """A stage's teams by lot or seed, withdrawn ones too. Only the first has groups; no group has no name."""
        return {"": stage.entrants} if stage.entrants else self.cache_ignoring_results.get("groups", self._first_groups)

    def scheduled_teams(self, stage: StageInfo) -> dict[str, list[int]]:
        """The teams of each group that a round robin or a bracket is laid out for. Its first round fixes them."""
        played = self.rounds_of(stage)
        place = {team: index for index, team in enumerate(played[0].ranking)} if played else None
        scheduled_teams = {}
        for group, teams in self.groups_of(stage).items():
            waiting = [team for team in teams if self.teams[team].active and team not in (place or ())]
            if place is None:
                scheduled_teams[group] = waiting
                continue
            fixed = sorted((team for team in teams if team in place), key=place.__getitem__)
            # An odd round robin has one seat to spare, the bye's. Whoever has taken it keeps it.
            spare = len(fixed) % 2 if stage.format is Format.ROUND_ROBIN else 0
            seated_since = [team for team in teams if team not in place and any(team in one.teams for one in played)]
            scheduled_teams[group] = fixed + (seated_since + waiting)[:spare]
        return scheduled_teams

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
        return self.supposing(rounds=rounds)

    def with_status(self, teams: Collection[int], status: Status) -> "Snapshot":
        changed = {number: replace(self.team(number), status=status) for number in teams}
        return self.supposing(teams={**self.teams, **changed}) if changed else self

    def supposing(self, **facts: Any) -> "Snapshot":
        """The event with some facts replaced, and nothing remembered that may rest on the old ones."""
        return replace(self, **facts, cache_ignoring_results=Memo(), cache=Memo(), cache_by_round={})

    def _first_groups(self) -> dict[str, list[int]]:
        groups: defaultdict[str, list[int]] = defaultdict(list)
        for team in sorted(self.teams.values(), key=lambda team: (team.lot is None, team.lot)):
            groups[team.group].append(team.number)
        return {name: groups[name] for name in sorted(groups, key=group_order)} or {"": []}

    def _last_round(self, stage: StageInfo) -> int:
        earlier = sum(played.stage < stage.number for played in self.rounds)
        if not stage.format.scheduled:
            return earlier + stage.rules.rounds
        length = knockout_length if stage.format is Format.KNOCKOUT else round_robin_length
        return earlier + max(length(len(teams)) for teams in self.scheduled_teams(stage).values())
