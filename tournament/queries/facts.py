"""Teams, tables and rounds as a snapshot holds them: immutable, and with no phone number or private link to leak."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from scoring.messages import gettext_noop as _
from scoring.pairing import Reason
from scoring.rules import Rules
from scoring.standings import Played
from scoring.verdicts import Earned, Verdict
from tournament.models import Status
from tournament.refusals import NotFound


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

    @cached_property
    def table_of(self) -> dict[int, TableInfo]:
        return {team: table for table in self.tables for team in table.teams}

    @cached_property
    def teams(self) -> frozenset[int]:
        return frozenset([*self.table_of, *self.byes])

    @cached_property
    def still_out(self) -> tuple[TableInfo, ...]:
        return tuple(table for table in self.tables if not table.finished)

    @property
    def complete(self) -> bool:
        return not self.still_out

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
        seating = (self.id, [table.id for table in self.tables], self.byes)
        return hashlib.sha256(repr(seating).encode()).hexdigest()[:16]

    def table(self, number: int) -> TableInfo:
        for table in self.tables:
            if table.number == number:
                return table
        raise no_such_table(self.number, number)


def no_such_round(number: int) -> NotFound:
    return NotFound(_("There is no round %(round)s."), round=number)


def no_such_table(round_number: int, number: int) -> NotFound:
    return NotFound(_("Round %(round)s has no table %(table)s."), round=round_number, table=number)
