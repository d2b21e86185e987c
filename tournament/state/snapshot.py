"""One immutable view of an event, which pages, API and workbooks all read."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache as cached
from functools import cached_property, partial
from itertools import filterfalse, takewhile
from threading import Lock
from typing import Any, TypeVar, cast

from scoring.day_plans import DayPlan
from scoring.formats import Group
from scoring.formats.bracket import Bracket, Meeting
from scoring.games import Game
from scoring.messages import gettext_noop as _
from scoring.messages import pgettext
from scoring.rules import Rules
from tournament.core.fingerprints import fingerprint
from tournament.core.refusals import NotFound
from tournament.models import Event, Stamp, Status
from tournament.state.notices import Clock, Notices, notices_at
from tournament.state.records import RoundInfo, RulingInfo, StageInfo, TableInfo, TeamInfo, no_such_round
from tournament.state.schedules import scheduled_teams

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

    def latest(self, key: Hashable, version: object, work_out: Callable[[], Value]) -> Value:
        """As `get`, for an answer that is worked out again when `version` changes. Only the last is kept."""
        kept = cast(tuple[object, Value] | None, self._answers.get(key))
        if kept is None or kept[0] != version:
            kept = self._answers[key] = (version, work_out())
        return kept[1]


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
    def side_size(self) -> int:
        """How many of a team's players sit at one table."""
        return self.game.team_size(self.rules)

    @property
    def team_size(self) -> int:
        """How many players a team has, not counting reserves."""
        return self.game.entry_sizes(self.rules)[0]

    @property
    def is_team_event(self) -> bool:
        return self.rules.tables_per_match > 1

    @property
    def draws_partners(self) -> bool:
        return self.rules.partners_by_lot and self.team_size > 1

    @property
    def entry_size(self) -> int:
        """How many players a line of a roster or a sign-up names."""
        return 1 if self.draws_partners else self.team_size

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

    @cached_property
    def plan(self) -> DayPlan:
        return DayPlan.from_json(self.event.plan)

    @property
    def gone(self) -> frozenset[int]:
        """The teams that have withdrawn or been disqualified."""
        return self.cache_ignoring_results.get("gone", lambda: frozenset(self.teams.keys() - set(self.active)))

    @property
    def gone_that_count(self) -> frozenset[int]:
        """Those of them whose leaving can move a rank or a prize.

        In a Swiss whose points are not net, a team that has played and then withdraws keeps the place that it earns.
        """
        return self.cache_ignoring_results.get("gone that count", self._gone_that_count)

    @property
    def notices(self) -> Notices:
        return notices_at(self.event.pk, self.event.notices_stamp)

    @property
    def clock(self) -> Clock | None:
        """The current round's, until its last result is in."""
        return self.notices.clock_of(self.current) if self.current and not self.current.complete else None

    @cached_property
    def ranks_stamp_once_published(self) -> str | None:
        """The stamp that publishing the draft will give, if it will do no more than show a round that follows on.

        It is known beforehand, so that pages can be built for it, and hold at no other time.
        """
        if not self.draft or self.draft.slots or self.stage.format.forfeits_leavers:
            return None
        follows_on = self.complete_rounds == len(self.rounds)
        return fingerprint(self.stamps(Stamp.PLAY, Stamp.DRAFT))[:16] if follows_on else None

    def stamps(self, *names: Stamp) -> tuple[object, ...]:
        """Return a value that stays equal until one of these stamps of this event is renewed."""
        return (self.event.pk, *[getattr(self.event, name) for name in names])

    def state_of_team(self, team: int) -> tuple[object, ...]:
        """Return a value that stays equal while only other tables' results come in, and withdrawals move no rank."""
        event, table = self.event, self.rounds[-1].table_of.get(team) if self.rounds else None
        return event.pk, event.ranks_stamp, event.notices_stamp, table and table.revision, self.gone_that_count

    def cache_after_round(self, number: int) -> Memo:
        """Return the cache for answers that depend on no later round.

        They may depend on rules, stages, rulings, lots, disqualifications and `gone_that_count`.
        """
        if number == len(self.rounds) > self.complete_rounds:
            return self.cache
        return self.cache_by_round.get(number) or self.cache_by_round.setdefault(number, Memo())

    def team(self, number: int) -> TeamInfo:
        if number not in self.teams:
            raise NotFound(
                _("There is no team %(team)s.", pgettext("singles", "There is no player %(team)s.")), team=number
            )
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

    def stage_numbered(self, number: int) -> StageInfo:
        if not 1 <= number <= len(self.stages):
            raise NotFound(_("There is no stage %(stage)s."), stage=number)
        return self.stages[number - 1]

    def stage_of(self, played: RoundInfo) -> StageInfo:
        return self.stages[played.stage - 1]

    def groups_in_play(self, stage: StageInfo, rounds: Sequence[RoundInfo] | None = None) -> dict[str, Group]:
        """Return a stage's groups as its format sees them after these of its rounds, by default all."""
        played = self.rounds_of(stage) if rounds is None else rounds

        @cached
        def meetings() -> Mapping[str, list[list[Meeting]]]:
            by_group: dict[str, list[list[Meeting]]] = {name: [[] for _round in played] for name in stage.groups}
            for index, one in enumerate(played):
                for meeting in one.meetings:
                    by_group[stage.group_of[meeting.teams[0]]][index].append(meeting)
            return by_group

        def meetings_in(name: str) -> list[list[Meeting]]:
            return meetings()[name]

        last = self.stages[stage.number - 2]
        before = last.group_of if stage.seeded and not last.has_sections else None
        return {
            name: Group(
                stage.rules,
                self.game.sides,
                teams,
                stage.seeded,
                came_from=tuple(map(before.__getitem__, teams)) if before else (),
                lines=tuple(map(stage.lines.__getitem__, teams)) if stage.lines else (),
                gone=self.gone,
                rounds_played=len(played),
                meetings=partial(meetings_in, name),
            )
            for name, teams in self.scheduled_teams(stage).items()
        }

    def brackets_of(self, stage: StageInfo, rounds: Sequence[RoundInfo] | None = None) -> dict[str, Bracket]:
        """Return each group's bracket after these of the stage's rounds, if its format has brackets."""
        bracket = stage.format.bracket
        return {name: bracket(group) for name, group in self.groups_in_play(stage, rounds).items()} if bracket else {}

    def scheduled_teams(self, stage: StageInfo) -> Mapping[str, Sequence[int]]:
        """Return the teams of each group that a schedule is laid out for. Its first round fixes them."""
        schedule = stage.format.schedule
        return (
            scheduled_teams(schedule, stage, self.rounds_of(stage), self.teams).by_group if schedule else stage.groups
        )

    def takeovers(self, stage: StageInfo) -> Mapping[int, int]:
        """Return each newcomer that is about to take over a schedule, with the team that left it."""
        schedule = stage.format.schedule
        return scheduled_teams(schedule, stage, self.rounds_of(stage), self.teams).takeovers if schedule else {}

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

    def once_published(self) -> "Snapshot | None":
        """The event as it will be when its draft is published, if that can be foreseen."""
        if not (self.draft and (stamp := self.ranks_stamp_once_published)):
            return None
        event = copy(self.event)
        event.ranks_stamp = stamp
        ahead = self.supposing(event=event, rounds=(*self.rounds, replace(self.draft, published=True)), draft=None)
        return replace(ahead, cache_by_round=self.cache_by_round)

    def supposing(self, **facts: Any) -> "Snapshot":
        """The event with some facts replaced, and nothing remembered that may rest on the old ones."""
        return replace(self, **facts, cache_ignoring_results=Memo(), cache=Memo(), cache_by_round={})

    def _gone_that_count(self) -> frozenset[int]:
        if not self.complete_rounds or any(
            stage.format.scheduled or stage.format.eliminates or self.game.points_are_net(stage.rules)
            for stage in self.stages
        ):
            return self.gone

        def keeps_its_place(team: int) -> bool:
            first = self.rounds[0].played.get(team)
            sat_down = first is not None and bool(first.opponents) and not first.earned.absent
            return sat_down and self.teams[team].status is Status.WITHDRAWN

        return frozenset(filterfalse(keeps_its_place, self.gone))

    def _last_round(self, stage: StageInfo) -> int:
        earlier = sum(played.stage < stage.number for played in self.rounds)
        return earlier + max(map(stage.format.length, self.groups_in_play(stage).values()))
