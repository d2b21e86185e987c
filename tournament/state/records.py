"""Teams, tables and rounds as a snapshot holds them: immutable, and with no phone number or private link to leak."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from scoring.formats import FORMATS, Format
from scoring.formats.bracket import Meeting
from scoring.groups import group_order
from scoring.matches import match_verdict
from scoring.messages import gettext_noop as _
from scoring.pairing import Reason
from scoring.pairing.plans import Seating
from scoring.pairing.styles import Arrangement
from scoring.rules import Rules, TwoSidedRules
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
    """The one that it was entered in, for the first stage. Play and standings ask the stage."""
    lot: int | None
    status: Status
    players: tuple[str, ...]
    fixed_table: int | None = None
    former_players: tuple[str, ...] = ()
    """Those who took a seat before a substitute took their place."""
    appearances: tuple[tuple[tuple[int, int], tuple[str, ...]], ...] = ()
    """Who played, by round and board: at each table of a team event, and in each round before a substitution."""
    leader: str = ""
    goes_by_name: bool = False
    """True of a team event's whole team, whose players are too many to name it by. False of its side at a table."""

    def in_round(self, number: int, board: int = 0) -> "TeamInfo":
        """The team with the players that it had in a round, or at one table of its match."""
        for played, players in self.appearances:
            if played == (number, board) and players != self.players:
                return replace(self, players=players, goes_by_name=False)
        return self

    def at(self, table: "TableInfo") -> "TeamInfo":
        return self.in_round(table.round, table.board)

    @property
    def label(self) -> str:
        if self.goes_by_name:
            return self.name or self.unit or f"{' / '.join(self.players[:2])} …"
        return " / ".join(self.players)

    @property
    def label_parts(self) -> tuple[str, ...]:
        """The label, in the pieces between which a line may break."""
        return (self.label,) if self.goes_by_name else self.players

    @property
    def unit_beside_label(self) -> str:
        return "" if self.goes_by_name and not self.name else self.unit

    @property
    def byline(self) -> str:
        """Its name and unit, as far as the label does not give them."""
        return self.unit_beside_label if self.goes_by_name else f"{self.name} {self.unit}"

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
    board: int = 0
    """Which table of a team event's match it is, from 1."""
    is_final: bool = False

    @property
    def finished(self) -> bool:
        return self.verdict is not None and self.verdict.finished

    @property
    def tables(self) -> tuple["TableInfo", ...]:
        """Where it is scored, which for anything but a match is itself."""
        return (self,)

    @property
    def numbers(self) -> str:
        """Its number as people read it, which for a match is a range."""
        return "–".join(dict.fromkeys(str(self.tables[end].number) for end in (0, -1)))


@dataclass(frozen=True, slots=True)
class MatchInfo(TableInfo):
    """A team event's meeting, which standings and brackets read as one table, under its first table's id and number."""

    ordinal: int = 0
    """Its number among the round's matches."""
    boards: tuple[TableInfo, ...] = ()

    @property
    def tables(self) -> tuple[TableInfo, ...]:
        return self.boards

    @property
    def awaits_decider(self) -> bool:
        return not self.finished and all(table.finished for table in self.boards)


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
    bye_by_rule: Earned
    reasons: Mapping[int, tuple[Reason, ...]]
    """Keyed by the first team of a table, or by the team with a bye."""
    slots: Mapping[int, int]
    """In a bracket, which of the round's matches each team plays."""
    ranking: tuple[int, ...]
    arrangement: Arrangement
    basis: str
    outstanding: frozenset[tuple[int, int]]
    """The round and number of each table that did not count yet when this round was paired."""
    stamp: str
    deciders: frozenset[int] = frozenset()
    """The teams that were named as winners of level matches."""

    @cached_property
    def matches(self) -> tuple[TableInfo, ...]:
        """What was paired: the tables themselves, or in a team event a `MatchInfo` over each run of them."""
        if not isinstance(self.rules, TwoSidedRules) or self.rules.boards == 1:
            return self.tables
        runs = groupby(self.tables, lambda table: table.teams)
        return tuple(self._match(ordinal, tuple(run), self.rules) for ordinal, (_teams, run) in enumerate(runs, 1))

    def _match(self, ordinal: int, tables: tuple[TableInfo, ...], rules: TwoSidedRules) -> MatchInfo:
        first, verdict = tables[0], None
        if parts := [table.verdict for table in tables if table.verdict and table.finished]:
            decider = next((team for team in first.teams if team in self.deciders), None)
            verdict = match_verdict(parts, first.teams, rules, played_out=len(parts) == len(tables), decider=decider)
        revision = sum(table.revision for table in tables)
        return MatchInfo(
            first.id,
            self.number,
            first.number,
            first.teams,
            revision,
            verdict,
            first.north_south,
            is_final=first.is_final,
            ordinal=ordinal,
            boards=tables,
        )

    @property
    def team_matches(self) -> list[MatchInfo]:
        return [match for match in self.matches if isinstance(match, MatchInfo)]

    @property
    def undecided(self) -> list[MatchInfo]:
        """The matches that are played out and level, and wait for a decider."""
        return [match for match in self.team_matches if match.awaits_decider]

    @property
    def seating(self) -> Seating:
        return Seating([match.teams for match in self.matches], self.byes)

    @property
    def meetings(self) -> list[Meeting]:
        def of_table(table: TableInfo) -> Meeting:
            winner = table.verdict.winner if table.verdict else None
            sides = table.verdict.sides if table.verdict and len(table.teams) > 2 else {}
            scores = {team: earned.mark for team, earned in sides.items() if isinstance(earned.mark, int)}
            return Meeting(self.slots.get(table.teams[0]), table.teams, table.finished, winner, table.number, scores)

        byes = (Meeting(self.slots.get(team), (team,), True, team) for team in self.byes)
        return [*map(of_table, self.matches), *byes]

    @cached_property
    def table_of(self) -> dict[int, TableInfo]:
        """Each team's table, or in a team event its match."""
        return {team: table for table in self.matches for team in table.teams}

    @cached_property
    def teams(self) -> frozenset[int]:
        return frozenset([*self.table_of, *self.byes])

    @cached_property
    def still_out(self) -> tuple[TableInfo, ...]:
        return tuple(table for table in self.tables if not table.finished)

    @property
    def uncounted(self) -> list[TableInfo]:
        """The tables still out, and with them the finished tables of any match that is not."""
        return [table for match in self.matches if not match.finished for table in match.tables]

    @cached_property
    def complete(self) -> bool:
        return all(match.finished for match in self.matches)

    @cached_property
    def bye_earns(self) -> Earned:
        sides = (earned for table in self.tables if table.verdict for earned in table.verdict.sides.values())
        return self.rules.bye_beside(self.bye_by_rule, sides) if self.complete else self.bye_by_rule

    @cached_property
    def played(self) -> dict[int, Played]:
        """What counts for each team: a finished table or a bye."""
        played = {team: Played(self.bye_earns) for team in self.byes}
        for table in self.matches:
            if table.verdict and table.verdict.finished:
                sides, teams = table.verdict.sides, table.teams
                for seat, team in enumerate(teams):
                    played[team] = Played(sides[team], teams[:seat] + teams[seat + 1 :])
        return played

    @cached_property
    def fingerprint(self) -> str:
        """Names this seating, so that a form sent twice or from an old page can be told from a new wish."""
        return fingerprint((self.id, [table.id for table in self.tables], self.byes))

    @cached_property
    def fingerprint_with_results(self) -> str:
        return fingerprint((self.fingerprint, [table.revision for table in self.tables]))

    @cached_property
    def fingerprint_of_what_counts(self) -> str:
        """Holds no id, so that it is the same in an archive's copy."""
        tables = [(table.teams, table.revision if table.finished else None) for table in self.matches]
        return fingerprint((self.byes, tables, sorted(self.deciders)))

    def table(self, number: int) -> TableInfo:
        for table in self.tables:
            if table.number == number:
                return table
        raise no_such_table(self.number, number)

    def match(self, ordinal: int) -> MatchInfo:
        for match in self.team_matches:
            if match.ordinal == ordinal:
                return match
        raise NotFound(_("Round %(round)s has no match %(match)s."), round=self.number, match=ordinal)


class FixedPlace(NamedTuple):
    rank: int
    rank_in_group: int
    disqualified: bool
    """Whether that is why it ranked last."""


@dataclass(frozen=True, eq=False)
class StageInfo:
    id: int
    number: int
    overrides: Mapping[str, Any]
    rules: Rules
    """The event's, with the overrides."""
    entrants: tuple[int, ...]
    """By seed or lot, withdrawn ones too."""
    group_of: Mapping[int, str]
    """For every entrant. Having no group is being in the one with no name."""
    carries_points: bool
    ranking: Mapping[int, FixedPlace] | None = None
    """Fixed once the next stage has started."""
    replaces: Mapping[int, int] = field(default_factory=dict)
    """For each newcomer that has taken over a schedule, the team that left it."""
    has_sections: bool = False
    """Whether its groups rank one after another."""
    seed: str = ""
    """That of the draw that dealt its groups from pots."""
    lines: Mapping[int, int] = field(default_factory=dict)
    """Each entrant's line, from 0, in a bracket that the organizer laid out."""

    @property
    def format(self) -> Format:
        return FORMATS[self.rules.format]

    @property
    def seeded(self) -> bool:
        """Whether its entrants earned their places and their order in an earlier stage."""
        return self.number > 1

    @cached_property
    def groups(self) -> dict[str, list[int]]:
        """The entrants of each, in order of the groups' names."""
        groups: defaultdict[str, list[int]] = defaultdict(list)
        for team in self.entrants:
            groups[self.group_of[team]].append(team)
        return {name: groups[name] for name in sorted(groups, key=group_order)} or {"": []}

    @property
    def group_names(self) -> list[str]:
        return [name for name in self.groups if name]

    def mixes_groups(self, teams: Iterable[int]) -> bool:
        return len({self.group_of.get(team) for team in teams}) > 1


@dataclass(frozen=True)
class RulingInfo:
    """A ruling without its reason, which is for organizers and so is left in the database."""

    id: int
    kind: RulingKind
    teams: tuple[int, ...]
    values: Mapping[str, Any]
    """As they are stored and shown, with points as plain points."""
    stage: int
    round: int
    """The last that was published when it was made, or 0."""


def no_such_round(number: int) -> NotFound:
    return NotFound(_("There is no round %(round)s."), round=number)


def no_such_table(round_number: int, number: int) -> NotFound:
    return NotFound(_("Round %(round)s has no table %(table)s."), round=round_number, table=number)
