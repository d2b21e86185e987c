"""Rulings as they are looked up and worded."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.standings import Row
from tournament.core.refusals import NotFound
from tournament.models import RulingKind
from tournament.standings.queries.stage_ranking import ranking_of
from tournament.state.records import RulingInfo, TableInfo, TeamInfo
from tournament.state.snapshot import Snapshot


class Tie(NamedTuple):
    group: str
    rows: list[Row]


def standing_ruling(snapshot: Snapshot, ruling_id: int, kind: RulingKind | None = None) -> RulingInfo:
    for ruling in snapshot.rulings:
        if ruling.id == ruling_id and kind in (None, ruling.kind):
            return ruling
    raise NotFound(_("There is no such ruling, or it has been revoked."))


def head_starts(snapshot: Snapshot, table: TableInfo) -> dict[int, str]:
    """The mark that each team was told to start from. Of two rulings for one team, the later counts."""
    if snapshot.game.head_start is None:  # The rules may have changed since.
        return {}
    return {
        ruling.teams[0]: ruling.values["mark"]
        for ruling in snapshot.rulings
        if ruling.kind is RulingKind.HEAD_START and ruling.round == table.round and ruling.teams[0] in table.teams
        if "table" not in ruling.values or ruling.values["table"] == table.number
    }


def head_start_notes(snapshot: Snapshot, match: TableInfo) -> list[Message]:
    def note(table: TableInfo, team: int, mark: str) -> Message:
        said = Message(_("Head start by ruling: team %(team)s starts from %(mark)s."), team=team, mark=mark)
        return Message(_("Table %(table)s: %(problem)s"), table=table.number, problem=said) if table.board else said

    return [note(table, *start) for table in match.tables for start in head_starts(snapshot, table).items()]


def ties(snapshot: Snapshot) -> list[Tie]:
    """The teams that a ruling could put in order, from the top of each group down."""
    if not snapshot.rounds:
        return []
    ranking = ranking_of(snapshot, snapshot.stage, len(snapshot.rounds))
    levels: defaultdict[tuple[str, Hashable], list[Row]] = defaultdict(list)
    for group, rows in ranking.contests.items():
        for row in rows:
            if level := ranking.level(row):
                levels[group, level].append(row)
    return [Tie(group, rows) for (group, _level), rows in levels.items() if len(rows) > 1]


@dataclass(frozen=True)
class TableRuling:
    table: TableInfo
    against: Sequence[TeamInfo]
    forfeit: bool
    game: int | None
    """Its number, if it is of one game of a series."""


def table_rulings(snapshot: Snapshot) -> Iterator[TableRuling]:
    """Each table that is ruled against a team or forfeited, the latest round first."""
    for played in reversed(snapshot.rounds):
        for table in played.tables:
            for teams, forfeit, game in table.verdict.sanctions() if table.verdict else ():
                yield TableRuling(table, [snapshot.teams[team].at(table) for team in teams], forfeit, game)


def terms(snapshot: Snapshot, values: Mapping[str, Any]) -> list[Message]:
    """A penalty's amounts, or a head start's mark."""

    def term(key: str, value: Any) -> Message:
        if key == "mark":
            return Message(_("starts from %(mark)s"), mark=value)
        if key == "table":
            return Message(_("Table %(table)s"), table=value)
        label = snapshot.game.measures[key].label
        return Message(_("%(figure)s %(amount)s"), figure=label, amount=f"{value:+}".replace("-", "\N{MINUS SIGN}"))

    return [term(key, value) for key, value in values.items()]
