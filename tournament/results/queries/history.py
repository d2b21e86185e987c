"""What a snapshot does not keep of its tables: the order of their results, earlier versions, and their log."""

from django.db.models import F

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet
from tournament.core.refusals import InvalidState
from tournament.models import Event, LogEntry, Result
from tournament.results.queries.reports import agree, judge_of_round
from tournament.state.actions import Action
from tournament.state.records import RoundInfo, TableInfo
from tournament.state.snapshot import Snapshot


def latest_results(played: RoundInfo, most: int) -> list[TableInfo]:
    """The round's tables that were finished last, newest first."""
    standing = Result.objects.filter(table__round_id=played.id, table__finished=True, revision=F("table__revision"))
    tables = {table.id: table for table in played.tables}
    return [tables[pk] for pk in standing.order_by("-id").values_list("table", flat=True)[:most] if pk in tables]


def result_history(table: TableInfo) -> list[Result]:
    """Every version of a table's result, newest first."""
    return list(Result.objects.filter(table_id=table.id).order_by("-revision"))


def sheet_before_ruling(table: TableInfo) -> Sheet | None:
    """Return what a table had before it was ruled against a team or forfeited: perhaps an unfinished sheet, or none."""
    if not (table.verdict and (table.verdict.ruled or table.verdict.forfeited)):
        raise InvalidState(_("Table %(table)s has no ruling or forfeit to revoke."), table=table.number)
    # The last plain sheet, then the rulings and forfeits that lie on it. Going back to one revoked those above it.
    layers: list[Sheet | None] = [None]
    for sheet in (result.sheet for result in reversed(result_history(table)) if result.revision <= table.revision):
        if sheet is None or not {"offender", "absent"} & sheet.keys():
            layers = [sheet]
        else:
            layers = layers[: layers.index(sheet) + 1] if sheet in layers else [*layers, sheet]
    key = "offender" if table.verdict.ruled else "absent"
    if key not in table.verdict.sheet:
        raise InvalidState(_("That is a matter of one game. Correct that game in the table's result."))
    return next(sheet for sheet in reversed(layers) if sheet is None or key not in sheet)


def corrected_tables(snapshot: Snapshot, team: int) -> set[int]:
    """Return the ids of a team's tables at which an earlier finished result came to something else.

    Adding hands to a sheet corrects nothing, and nor does a slip that agrees with them.
    """
    own = (played.table_of.get(team) for played in snapshot.rounds)
    tables = {table.id: table for one in own if one for table in one.tables if table.finished and table.revision > 1}
    if not tables:
        return set()
    # Only a sheet that is unfinished says whether it is, and that of a series never does.
    finished = Result.objects.filter(table__in=tables, sheet__isnull=False).exclude(sheet__has_key="finished")
    return {
        pk
        for pk, revision, sheet in finished.values_list("table", "revision", "sheet")
        if revision < tables[pk].revision and _differs(snapshot, tables[pk], sheet)
    }


def _differs(snapshot: Snapshot, table: TableInfo, sheet: Sheet | None) -> bool:
    try:
        earlier = judge_of_round(snapshot, table.round).with_result(table, 0, sheet)
    except BadInput:  # The rules have changed since, and it has no outcome under them.
        return True
    return earlier.finished and not agree(table, earlier)


def log_of_table(event: Event, table: TableInfo) -> tuple[list[LogEntry], list[LogEntry]]:
    """Return a table's own log, and that of the tables at which any of its teams sat before a reseating.

    Both are newest first. Other teams that had its number are left out.
    """
    of_round, teams = event.log.filter(subject__round=table.round), set(table.teams)
    numbers = {table.number}
    # The other tables of a match seat the same teams, so there only the number tells.
    for before in (
        () if table.board else of_round.filter(action=Action.RESEAT_ROUND.value).values_list("before", flat=True)
    ):
        numbers |= {int(number) for number, seated in (before or {}).get("tables", {}).items() if teams & set(seated)}

    own, earlier = [], []
    seated_at: dict[int, set[int]] = {}
    for log_entry in of_round.filter(subject__table__in=numbers).order_by("id"):
        number = log_entry.subject["table"]
        # An entry that holds no result, such as a bare objection, goes with the one before it.
        if result := (log_entry.after or log_entry.before or {}).get("result"):
            seated_at[number] = {side["team"] for side in result["sides"]}
        if seated_at.get(number) == teams:
            own.append(log_entry)
        elif teams & seated_at.get(number, set()):
            earlier.append(log_entry)
    return own[::-1], earlier[::-1]
