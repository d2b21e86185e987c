"""A few tables read straight from the database, for writes that must not wait for a snapshot."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models import F

from scoring.limits import MAX_TEAMS
from tournament.models import Event, Result, Round
from tournament.state.judging import Judge, reading_stored
from tournament.state.records import TableInfo


@dataclass(frozen=True)
class RoundNow:
    row: Round
    judge: Judge
    tables: Mapping[int, TableInfo]
    """By number: those that were asked for and that the round has."""


def round_now(event: Event, number: int, tables: Collection[int]) -> RoundNow | None:
    rounds = Round.objects.select_related("stage").only("event", "number", "published_at", "stage__rules")
    row = rounds.filter(event=event, number=number).first()
    if row is None:
        return None
    judge = Judge.of(event, row.stage)
    with reading_stored(event):
        return RoundNow(row, judge, _tables(row, [table for table in tables if 0 < table <= MAX_TEAMS], judge))


def last_judge(event: Event) -> Judge:
    """Return the last stage's judge, for a round that has been taken back."""
    return Judge.of(event, event.stages.latest("number"))


def _tables(played: Round, numbers: Collection[int], judge: Judge) -> dict[int, TableInfo]:
    seats = played.tables.filter(number__in=numbers).order_by("seats__position")
    teams: defaultdict[tuple[int, int, int | None, int, int, bool], list[int]] = defaultdict(list)
    for pk, number, side, revision, board, final, team in seats.values_list(
        "id", "number", "north_south", "revision", "seats__board", "is_final", "seats__team__number"
    ):
        teams[pk, number, side, revision, board, final].append(team)
    standing = {}
    if with_results := [pk for pk, _number, _side, revision, _board, _final in teams if revision]:
        results = Result.objects.filter(table__in=with_results, revision=F("table__revision"))
        standing = {pk: (revision, sheet) for pk, revision, sheet in results.values_list("table", "revision", "sheet")}
    tables = (
        TableInfo(
            pk, played.number, number, tuple(seated), 0, None, None if side is None else seated[side], board, final
        )
        for (pk, number, side, _revision, board, final), seated in teams.items()
    )
    return {table.number: judge.with_result(table, *standing.get(table.id, (0, None))) for table in tables}
