"""What phones have reported: the tables that each may report, and the reports that await the records desk."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sanction, Sheet, Verdict
from tournament.models import Referee, Report, ReportStatus
from tournament.state.judging import Judge
from tournament.state.records import TableInfo
from tournament.state.snapshot import Snapshot

_EXPLANATIONS = {
    ReportStatus.SAVED: _("The server has this result."),
    ReportStatus.DISMISSED: _("The records desk did not accept this entry."),
    ReportStatus.REPLACED: _("A later entry took its place."),
    ReportStatus.OBJECTED: _("The records desk can see the objection. Go there, or enter your own version."),
    ReportStatus.WAITING: _(
        "It counts once every team at the table has confirmed it.",
        pgettext("singles", "It counts once every player at the table has confirmed it."),
    ),
    ReportStatus.DISPUTED: _(
        "The teams disagree. The records desk decides.",
        pgettext("singles", "The players disagree. The records desk decides."),
    ),
    ReportStatus.CONFLICT: _(
        "Somebody else entered something different. The records desk has both versions and decides."
    ),
    ReportStatus.EARLIER_ROUND: _("It would change a result of an earlier round. The records desk decides."),
    ReportStatus.TABLE_GONE: _("The table was reseated or its round taken back. The records desk decides."),
    ReportStatus.EVENT_FINISHED: _("It arrived after the event was finished. The records desk decides."),
    ReportStatus.SWITCHED_OFF: _("It arrived after the tables had stopped reporting. The records desk decides."),
    ReportStatus.CARD_REVOKED: _("It came from a card that has been revoked. The records desk decides."),
}


@dataclass(frozen=True)
class ReportedVersion:
    report: Report
    table: TableInfo
    """The table as the report would have it."""
    stored: TableInfo | None

    @property
    def explanation(self) -> Message:
        return explained(self.report, self.stored)


@dataclass(frozen=True)
class UnsettledTable:
    """The unsettled reports about one table."""

    stored: TableInfo | None
    """None if those teams no longer sit together in that round."""
    versions: Sequence[ReportedVersion]

    def alike(self) -> list[list[ReportedVersion]]:
        """Group the versions that differ only in who sent them."""
        groups: defaultdict[str, list[ReportedVersion]] = defaultdict(list)
        for version in self.versions:
            report = version.report
            groups[json.dumps([report.sheet, report.fate, report.reason], sort_keys=True)].append(version)
        return list(groups.values())

    def objections(self) -> list[Report]:
        """Return the latest objection of each team that has given no version of its own."""
        disputed = [version.report for version in self.versions if version.report.fate == ReportStatus.DISPUTED]
        if not disputed or not self.stored:
            return []
        heard = Report.objects.filter(table_id=self.stored.id, fate=ReportStatus.OBJECTED).order_by("id")
        authors = {version.report.team_id for version in self.versions}
        return list({report.team_id: report for report in heard if report.team_id not in authors}.values())


def explained(report: Report, stored: TableInfo | None = None) -> Message:
    if report.fate == ReportStatus.CONFLICT and report.table_id and stored and is_blank(stored):
        return Message(_("The table's result was taken back. The records desk decides whether this one counts."))
    lost_its_table = report.table_id is None and report.fate in (
        ReportStatus.WAITING,
        ReportStatus.DISPUTED,
        ReportStatus.CONFLICT,
    )
    return Message(_EXPLANATIONS[ReportStatus.TABLE_GONE if lost_its_table else ReportStatus(report.fate)])


def agree(one: TableInfo, other: TableInfo) -> bool:
    """Whether two versions have no game under way and come to the same, as a slip and the hands that led to it do."""
    if not (one.verdict and other.verdict and one.verdict.is_at_rest):
        return False
    return one.verdict.sides == other.verdict.sides and _by_game(one.verdict) == _by_game(other.verdict)


def continues(later: TableInfo, earlier: TableInfo) -> bool:
    """Whether a version of a series only adds games to one that stopped between two."""
    if not (later.verdict and earlier.verdict and earlier.verdict.is_at_rest) or earlier.finished:
        return False
    played, all_games = _by_game(earlier.verdict), _by_game(later.verdict)
    return len(played) < len(all_games) and played == all_games[: len(played)]


def _by_game(verdict: Verdict) -> list[object]:
    return [game.sides for game in verdict.games]


def rulings_at(table: TableInfo) -> set[Sanction]:
    return {one for one in table.verdict.sanctions() if not one.forfeit} if table.verdict else set()


def is_blank(table: TableInfo) -> bool:
    """Whether a table has nothing entered: no result, a void one, or a live sheet whose hands were all undone."""
    if table.verdict is None or table.finished:
        return table.verdict is None
    games = table.verdict.games if "games" in table.verdict.sheet else [table.verdict]
    return all(game.sheet.get("hands") == [] for game in games)


def as_reported(report: Report, judge: Judge) -> TableInfo:
    """Return the table as a report has it: with no verdict for an objection, or for a sheet with no outcome now."""
    table = TableInfo(report.table_id or 0, report.round_number, report.table_number, tuple(report.teams))
    if judge.best_of(final := replace(table, is_final=True)) != judge.best_of(table):
        table = final if (report.table.is_final if report.table else is_series(report.sheet)) else table
    with suppress(BadInput):
        return judge.with_result(table, 0, report.sheet)
    return table


def is_series(sheet: Sheet | None) -> bool:
    """Stands in for whether a table was the final, once the table is gone."""
    return sheet is not None and "games" in sheet


def table_seating(snapshot: Snapshot, report: Report) -> TableInfo | None:
    """The table at which just a report's teams sit now, whatever its number. In a match, only the number can tell."""
    if report.round_number > len(snapshot.rounds):
        return None
    match = snapshot.round(report.round_number).table_of.get(report.teams[0])
    if match is None or set(match.teams) != set(report.teams):
        return None
    return next((table for table in match.tables if not table.board or table.number == report.table_number), None)


def judge_of_round(snapshot: Snapshot, number: int) -> Judge:
    return Judge(snapshot.game, snapshot.round(number).rules if number <= len(snapshot.rounds) else snapshot.rules)


def cases(snapshot: Snapshot) -> list[UnsettledTable]:
    """Group the unsettled reports by table, oldest first, so that a new one never moves a button under the hand."""
    by_table: defaultdict[tuple[int, ...], list[ReportedVersion]] = defaultdict(list)
    for report in Report.objects.filter(event=snapshot.event).unsettled():
        reported = as_reported(report, judge_of_round(snapshot, report.round_number))
        version = ReportedVersion(report, reported, table_seating(snapshot, report))
        board = report.table_number if snapshot.is_team_event else 0
        by_table[report.round_number, board, *sorted(report.teams)].append(version)
    return [UnsettledTable(versions[0].stored, versions) for versions in by_table.values()]


def tables_for(snapshot: Snapshot, reporter: Referee | int) -> list[TableInfo]:
    """A referee's or a team's tables of the current round, after any that earlier rounds still lack."""
    if isinstance(reporter, int):
        own = [played.table_of[reporter] for played in snapshot.rounds if reporter in played.table_of]
        return [
            table for one in own for table in one.tables if not table.finished or table.round == len(snapshot.rounds)
        ]
    shown = (played.tables if played is snapshot.current else played.still_out for played in snapshot.rounds)
    return [table for tables in shown for table in tables if reporter.covers(table.number)]
