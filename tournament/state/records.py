"""Teams, tables and rounds as a snapshot holds them: immutable, and with no phone number or private link to leak."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from scoring.formats import Format
from scoring.messages import gettext_noop as _
from scoring.pairing import Reason
from scoring.rules import Rules
from scoring.standings import Played
from scoring.verdicts import Earned, Verdict
from tournament.core.fingerprints import fingerprint
from tournament.core.refusals import NotFound
from tournament.models import RulingKind, Status


@dataclass(frozen=True, slots=True)
class TeamInfo:
    id: int
    number: int
    name: str
    unit: str
    group: str
    lot: int | None
    status: Status
    players: tuple[str, ...]
    fixed_table: int | None = None

    @property
    def label(self) -> str:
        return " / ".join(self.players)

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE


@dataclass(frozen=True, slots=True)
class TableInfo:
    id: int
    round: int
    number: int
    teams: tuple[int, ...]
    """Higher-ranked first."""
    revision: int = 0
    verdict: Verdict | None = None
    north_south: int | None = None
    """The team that sits north-south, where the rules share sides out."""

    @property
    def finished(self) -> bool:
        return self.verdict is not None and self.verdict.finished


@dataclass(frozen=True, eq=False)
class RoundInfo:
    id: int
    number: int
    stage: int
    rules: Rules
    """The event's rules as they apply in this round's stage."""
    published: bool
    tables: tuple[TableInfo, ...]
    byes: tuple[int, ...]
    bye_earns: Earned
    reasons: Mapping[int, tuple[Reason, ...]]
    """Keyed by the first team of a table, or by the team with a bye."""
    ranking: tuple[int, ...]
    basis: str
    outstanding: frozenset[tuple[int, int]]
    """The round and number of each table that was still out when this round was paired."""
    stamp: str

    @cached_property
    def table_of(self) -> dict[int, TableInfo]:
        return {team: table for table in self.tables for team in table.teams}

    @cached_property
    def teams(self) -> frozenset[int]:
        return frozenset([*self.table_of, *self.byes])

    @cached_property
    def still_out(self) -> tuple[TableInfo, ...]:
        return tuple(table for table in self.tables if not table.finished)

    @cached_property
    def complete(self) -> bool:
        return all(table.finished for table in self.tables)

    @cached_property
    def played(self) -> dict[int, Played]:
        """What counts for each team: a finished table or a bye."""
        played = {team: Played(self.bye_earns) for team in self.byes}
        for table in self.tables:
            if table.verdict and table.verdict.finished:
                for team, earned in table.verdict.sides.items():
                    played[team] = Played(earned, tuple(other for other in table.teams if other != team))
        return played

    @cached_property
    def fingerprint(self) -> str:
        """Names this seating, so that a form sent twice or from an old page can be told from a new wish."""
        return fingerprint((self.id, [table.id for table in self.tables], self.byes))

    @cached_property
    def fingerprint_with_results(self) -> str:
        return fingerprint((self.fingerprint, [table.revision for table in self.tables]))

    def table(self, number: int) -> TableInfo:
        for table in self.tables:
            if table.number == number:
                return table
        raise no_such_table(self.number, number)


class FixedPlace(NamedTuple):
    team: int
    rank: int
    rank_in_group: int


@dataclass(frozen=True, eq=False)
class StageInfo:
    id: int
    number: int
    overrides: Mapping[str, Any]
    rules: Rules
    """The event's, with the overrides."""
    entrants: tuple[int, ...] | None
    """In order of seeding. None for the first stage, which takes every team."""
    carries_points: bool
    ranking: tuple[FixedPlace, ...] | None
    """Fixed once the next stage has started."""

    @property
    def format(self) -> Format:
        return Format(self.rules.format)


@dataclass(frozen=True)
class RulingInfo:
    """A ruling that stands. Its reason is for organizers, and so is left in the database."""

    id: int
    kind: RulingKind
    teams: tuple[int, ...]
    values: Mapping[str, Any]
    stage: int
    round: int


def no_such_round(number: int) -> NotFound:
    return NotFound(_("There is no round %(round)s."), round=number)


def no_such_table(round_number: int, number: int) -> NotFound:
    return NotFound(_("Round %(round)s has no table %(table)s."), round=round_number, table=number)
