"""A few tables read straight from the database, for writes that must not wait for a snapshot."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import F

from scoring.limits import MAX_TEAMS
from tournament.models import Event, LogEntry, Result, Round, Seat
from tournament.queries.facts import RoundInfo, TableInfo
from tournament.queries.judging import Judge


def judge_now(event: Event, round_number: int) -> Judge:
    """With the rules of that round's stage, or of the last stage if the round has been taken back."""
    stages = event.stages.order_by("-number")
    return Judge.of(event, stages.filter(rounds__number=round_number).first() or stages[0])


def tables_now(played: Round, numbers: Collection[int], judge: Judge) -> dict[int, TableInfo]:
    """Those of the numbers that the round has."""
    possible = [number for number in numbers if 0 < number <= MAX_TEAMS]
    rows = list(played.tables.filter(number__in=possible).values_list("id", "number", "north_south"))
    found = [pk for pk, _number, _side in rows]
    teams: defaultdict[int | None, list[int]] = defaultdict(list)
    for table, team in Seat.objects.filter(table__in=found).order_by("position").values_list("table", "team__number"):
        teams[table].append(team)
    results = Result.objects.filter(table__in=found, revision=F("table__revision"))
    standing = {
        table: (revision, sheet) for table, revision, sheet in results.values_list("table", "revision", "sheet")
    }
    tables = (
        TableInfo(pk, played.number, number, tuple(teams[pk]), north_south=None if side is None else teams[pk][side])
        for pk, number, side in rows
    )
    return {table.number: judge.with_result(table, *standing.get(table.id, (0, None))) for table in tables}


def latest_results(played: RoundInfo, most: int) -> list[TableInfo]:
    """The round's tables that were finished last, newest first."""
    standing = Result.objects.filter(table__round_id=played.id, table__finished=True, revision=F("table__revision"))
    tables = {table.id: table for table in played.tables}
    return [tables[pk] for pk in standing.order_by("-id").values_list("table", flat=True)[:most] if pk in tables]


def result_history(table: TableInfo) -> list[Result]:
    """Every version of a table's result, newest first."""
    return list(Result.objects.filter(table_id=table.id).order_by("-revision"))


def log_of_table(event: Event, table: TableInfo) -> list[LogEntry]:
    """Newest first, and only about the teams that sit there now: others may have had its number before."""
    entries, theirs = [], False
    for entry in event.log.filter(subject__round=table.round, subject__table=table.number).order_by("id"):
        # An entry that holds no result, such as a bare objection, goes with the one before it.
        if result := (entry.after or entry.before or {}).get("result"):
            theirs = {side["team"] for side in result["sides"]} == set(table.teams)
        if theirs:
            entries.append(entry)
    return entries[::-1]
