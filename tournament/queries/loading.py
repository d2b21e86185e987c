"""Builds a snapshot from a few flat queries."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import F

from scoring.games import GAMES, Game
from scoring.pairing import Reason
from scoring.rules import Rules
from scoring.verdicts import Sheet
from tournament.models import Event, Player, Result, Round, Seat, Status, Table
from tournament.queries.facts import RoundInfo, TableInfo, TeamInfo
from tournament.queries.snapshot import Snapshot


class Overtaken(Exception):
    """The event changed between two of the queries, so their rows may not fit together."""


@dataclass(frozen=True)
class Judge:
    """An event's game with its rules."""

    game: Game[Any]
    rules: Rules

    @classmethod
    def of(cls, event: Event) -> "Judge":
        game = GAMES[event.game]
        return cls(game, game.read_rules(event.rules))

    def with_result(self, table: TableInfo, revision: int, sheet: Sheet | None) -> TableInfo:
        verdict = None if sheet is None else self.game.judge(sheet, table.teams, self.rules)
        return TableInfo(table.id, table.round, table.number, table.teams, revision, verdict)


def load(event: Event) -> Snapshot:
    teams = _teams(event)
    rounds = list(Round.objects.filter(event=event).select_related("stage").order_by("number"))
    tables = list(Table.objects.filter(round__event=event).order_by("number").values_list("round_id", "id", "number"))
    seats = list(
        Seat.objects.filter(round__event=event)
        .order_by("position")
        .values_list("round_id", "table_id", "team__number", "reasons")
    )
    results = list(
        Result.objects.filter(table__round__event=event, revision=F("table__revision")).values_list(
            "id", "table_id", "revision", "sheet"
        )
    )
    _check_unchanged(event)

    judge = Judge.of(event)
    seated: defaultdict[tuple[int, int | None], list[int]] = defaultdict(list)
    reasons: defaultdict[int, dict[int, tuple[Reason, ...]]] = defaultdict(dict)
    for round_id, table_id, team, stored in seats:
        seated[round_id, table_id].append(team)
        if stored:
            reasons[round_id][team] = tuple(map(Reason.from_json, stored))

    numbers = {row.pk: row.number for row in rounds}
    standing = {table_id: (revision, sheet) for _id, table_id, revision, sheet in results}
    tables_in: defaultdict[int, list[TableInfo]] = defaultdict(list)
    for round_id, table_id, number in tables:
        table = TableInfo(table_id, numbers[round_id], number, tuple(seated[round_id, table_id]))
        tables_in[round_id].append(judge.with_result(table, *standing[table_id]) if table_id in standing else table)

    every_round = [
        RoundInfo(
            id=row.pk,
            number=row.number,
            stage=row.stage.number,
            rules=judge.rules,
            published=row.published_at is not None,
            tables=tuple(tables_in[row.pk]),
            byes=tuple(seated[row.pk, None]),
            bye_earns=judge.game.bye(judge.rules),
            reasons=reasons[row.pk],
            ranking=tuple(row.ranking),
            basis=row.basis,
        )
        for row in rounds
    ]
    return Snapshot(
        event=event,
        game=judge.game,
        rules=judge.rules,
        teams=teams,
        rounds=tuple(played for played in every_round if played.published),
        draft=next((played for played in every_round if not played.published), None),
        last_result_id=max((row[0] for row in results), default=0),
    )


def catch_up(snapshot: Snapshot, event: Event) -> Snapshot:
    """Add the current round's newest results, which is all that can differ while the play stamp is the same."""
    current = snapshot.current
    if current is None or event.results_stamp == snapshot.event.results_stamp:
        return replace(snapshot, event=event)
    # Writes to an event take turns, so its results get their ids in the order in which they are committed.
    newest = list(
        Result.objects.filter(table__round_id=current.id, id__gt=snapshot.last_result_id)
        .order_by("id")
        .values_list("id", "table_id", "revision", "sheet")
    )
    _check_unchanged(event)
    judge = Judge(snapshot.game, snapshot.rules)
    tables = {table.id: table for table in current.tables}
    updated = snapshot.with_tables(
        judge.with_result(tables[pk], revision, sheet) for _id, pk, revision, sheet in newest
    )
    last_result_id = newest[-1][0] if newest else snapshot.last_result_id
    return replace(updated, event=event, last_result_id=last_result_id, settled=snapshot.settled)


def _teams(event: Event) -> dict[int, TeamInfo]:
    players: defaultdict[int, list[str]] = defaultdict(list)
    for team_id, name in Player.objects.filter(team__event=event).values_list("team_id", "name"):
        players[team_id].append(name)
    rows = event.teams.order_by("number").values_list("id", "number", "name", "unit__name", "group", "lot", "status")
    return {
        number: TeamInfo(pk, number, name, unit or "", group, lot, Status(status), tuple(players[pk]))
        for pk, number, name, unit, group, lot, status in rows
    }


def _check_unchanged(event: Event) -> None:
    # A transaction would give the same safety, but on SQLite it would hold up every writer.
    if not Event.objects.filter(pk=event.pk, play_stamp=event.play_stamp).exists():
        raise Overtaken
