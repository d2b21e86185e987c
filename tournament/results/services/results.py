"""Recording, correcting and voiding results. Saving one costs the same whatever the size of the event."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import F

from scoring.messages import BadInput, pgettext
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet
from tournament.core.refusals import Forbidden, InvalidState, NotFound
from tournament.core.text import clean_reason
from tournament.matches.services import drop_deciders, reveal_line_ups
from tournament.models import Event, Report, ReportStatus, Result, Round, Stamp, Table
from tournament.models.results import BETWEEN_TEAMS
from tournament.previews.queries.consequences import Consequences, of_result
from tournament.results.queries.reports import agree, as_reported, continues, is_blank, rulings_at
from tournament.state.access import check_card
from tournament.state.actions import Action, logged_result
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor, Change, check_unfinished, event_transaction
from tournament.state.current_tables import RoundNow, round_now
from tournament.state.judging import Judge
from tournament.state.records import TableInfo, no_such_round, no_such_table


@dataclass(frozen=True)
class Submission:
    table: int
    revision: int
    """The revision that its author saw."""
    sheet: Sheet | None
    """None voids the result."""
    reason: str = ""
    teams: Collection[int] | None = None
    """Those that its author saw at the table. A reseated table starts again from revision 0, so only they can tell."""


class ResultConflict(InvalidState):
    """Somebody else changed the table since the author of a different result last saw it."""

    def __init__(self, current: TableInfo, proposed: TableInfo) -> None:
        super().__init__(_("Table %(table)s was changed meanwhile, and the two versions differ."), table=current.number)
        self.current, self.proposed = current, proposed

    @property
    def same_outcome(self) -> bool:
        """Whether the two differ only in form, as a slip does from the hands that led to it."""
        return agree(self.current, self.proposed)


class EarlierRoundRefusal(Forbidden):
    """A referee tried to change a result on which a later round was paired."""

    def __init__(self, round_number: int) -> None:
        super().__init__(
            _("Round %(round)s is over. Only the records desk can change its results."), round=round_number
        )


@dataclass(frozen=True)
class _Update:
    old: TableInfo
    new: TableInfo
    reason: str


def record_result(event: Event, actor: Actor, round_number: int, submission: Submission) -> TableInfo:
    return record_results(event, actor, round_number, [submission])[0]


def record_results(event: Event, actor: Actor, round_number: int, submissions: Sequence[Submission]) -> list[TableInfo]:
    """Store all the results or none. One equal to the stored result changes nothing, so a retry is harmless."""
    with event_transaction(event, actor) as change:
        if actor.card:
            check_card(actor.card, change.event, [submission.table for submission in submissions])
        return record_within(change, published_round(change.event, round_number, submissions), submissions)


def record_within(change: Change, played: RoundNow, submissions: Sequence[Submission]) -> list[TableInfo]:
    """Store results for a service that holds the lock and has checked any card. It refuses before the first write."""
    updates = _judged(change.event, played, submissions)
    if real := [update for update in updates if update.new is not update.old]:
        followed = _is_followed(played.row)
        if change.actor.card and followed and any(update.old.finished for update in real):
            raise EarlierRoundRefusal(played.row.number)
        for update in real:
            _check_reason(update)
        if begun := {team for update in real if update.new.board for team in update.new.teams}:
            reveal_line_ups(change, played.row.number, begun)
        _store(change, played.row, real, is_current=not followed)
        reopened = (one.new for one in real if one.new.board and one.old.finished and not one.new.finished)
        if playing_again := {team for table in reopened for team in table.teams}:
            drop_deciders(change, played.row.number, playing_again)
        _review_reports(played.judge, [one.new for one in real if one.new.verdict and one.new.verdict.is_at_rest])
        for table in filter(is_blank, (update.new for update in real)):
            _return_reports_to_teams(played.judge, table)
    return [update.new for update in updates]


def preview_result(event: Event, round_number: int, submission: Submission) -> tuple[TableInfo, Consequences]:
    """Return the table as it would be, and what would follow. Saves nothing and needs no reason."""
    snapshot = snapshot_of(event.slug)
    [update] = _judged(snapshot.event, published_round(snapshot.event, round_number, [submission]), [submission])
    return update.new, of_result(snapshot, update.new)


def published_round(event: Event, number: int, submissions: Sequence[Submission]) -> RoundNow:
    played = round_now(event, number, [submission.table for submission in submissions])
    if played is None:
        raise no_such_round(number)
    if not played.row.published_at:
        raise InvalidState(_("Round %(round)s is still a draft. Publish it before entering results."), round=number)
    return played


def _judged(event: Event, played: RoundNow, submissions: Sequence[Submission]) -> list[_Update]:
    numbers = Counter(submission.table for submission in submissions)
    if twice := [number for number, times in numbers.items() if times > 1]:
        raise BadInput(_("Table %(tables)s appears more than once."), tables=twice)
    updates = []
    for submission in submissions:
        if submission.table not in played.tables:
            missing = no_such_table(played.row.number, submission.table).message
            raise (NotFound if len(submissions) == 1 else BadInput)(missing.text, field=None, **missing.values)
        try:
            updates.append(_update(played.tables[submission.table], submission, played.judge))
        except (BadInput, ResultConflict) as refusal:
            check_unfinished(event)
            if len(submissions) == 1 or isinstance(refusal, ResultConflict):
                raise
            raise BadInput(_("Table %(table)s: %(problem)s"), table=submission.table, problem=refusal.message) from None
    # A retry that arrives after the event was finished is still harmless.
    if any(update.new is not update.old for update in updates):
        check_unfinished(event)
    return updates


def _update(old: TableInfo, submission: Submission, judge: Judge) -> _Update:
    if submission.teams is not None and set(submission.teams) != set(old.teams):
        raise InvalidState(
            _("Table %(table)s has been reseated, so nothing was saved. Check the names."), table=old.number
        )
    new = judge.with_entry(old, old.revision + 1, submission.sheet)
    if new.verdict == old.verdict:
        return _Update(old, old, "")
    if submission.revision != old.revision:
        raise ResultConflict(old, new)
    return _Update(old, new, clean_reason(submission.reason))


def _check_reason(update: _Update) -> None:
    if update.old.finished and not update.reason:
        raise BadInput(
            _("Table %(table)s already has a result, so changing it needs a reason."),
            table=update.old.number,
            field="reason",
        )
    if rulings_at(update.new) - rulings_at(update.old) and not update.reason:
        raise BadInput(
            _(
                "Ruling a table against a team needs a reason.",
                pgettext("singles", "Ruling a table against a player needs a reason."),
            ),
            field="reason",
        )


def _store(change: Change, played: Round, updates: Sequence[_Update], *, is_current: bool) -> None:
    was_open = any(not update.old.finished for update in updates) or _has_tables_out(played)
    Result.objects.bulk_create(
        Result(
            table_id=update.new.id,
            revision=update.new.revision,
            sheet=update.new.verdict and update.new.verdict.sheet,
            actor=change.actor.name,
        )
        for update in updates
    )
    ids: defaultdict[bool, list[int]] = defaultdict(list)
    for update in updates:
        ids[update.new.finished].append(update.new.id)
    for finished, tables in ids.items():
        Table.objects.filter(pk__in=tables).update(revision=F("revision") + 1, finished=finished)

    # While the current round has tables still out, its results leave all settled ranks alone.
    stamp = Stamp.RESULTS if is_current and was_open and _has_tables_out(played) else Stamp.PLAY
    for update in updates:
        change.log(
            _action(update),
            round=played.number,
            table=update.new.number,
            before=_logged(update.old),
            after=_logged(update.new),
            reason=update.reason,
            renews=stamp,
            renews_round=played.number if stamp is Stamp.PLAY else None,
        )


def _review_reports(judge: Judge, at_rest: Sequence[TableInfo]) -> None:
    """Settle the reports that agree with these results, and leave the teams only later games to confirm."""
    tables = {table.id: table for table in at_rest}
    for report in Report.objects.filter(table__in=tables).unsettled():
        table = tables[report.table_id or 0]
        reported = as_reported(report, judge)
        if agree(table, reported):
            report.fate, report.revision = ReportStatus.SAVED, table.revision
        elif continues(table, reported):
            report.fate = ReportStatus.SAVED
        elif report.fate in BETWEEN_TEAMS and not continues(reported, table):
            report.fate = ReportStatus.CONFLICT
        report.save(update_fields=["fate", "revision"])


def _return_reports_to_teams(judge: Judge, table: TableInfo) -> None:
    """Let the teams confirm each other's reports again, now that what these conflicted with is gone."""
    unsettled = Report.objects.filter(
        table_id=table.id, team__isnull=False, fate__in=[*BETWEEN_TEAMS, ReportStatus.CONFLICT]
    )
    reports = [report for report in unsettled.order_by("id") if report.sheet]
    versions = [as_reported(report, judge) for report in reports]
    if all(agree(versions[0], version) for version in versions):
        # The last word is left to be given again, as taking one result back must not enter another.
        fate, reports = ReportStatus.WAITING, reports[: len(table.teams) - 1]
    else:
        fate = ReportStatus.DISPUTED
    unsettled.filter(pk__in=[report.pk for report in reports], fate=ReportStatus.CONFLICT).update(fate=fate)


def _is_followed(played: Round) -> bool:
    return Round.objects.filter(event_id=played.event_id, number__gt=played.number, published_at__isnull=False).exists()


def _has_tables_out(played: Round) -> bool:
    return played.tables.filter(finished=False).exists()


def _action(update: _Update) -> Action:
    if update.new.verdict is None:
        return Action.VOID_RESULT
    return Action.CORRECT_RESULT if update.old.finished else Action.RECORD_RESULT


def _logged(table: TableInfo) -> dict[str, object] | None:
    return {"result": logged_result(table.verdict)} if table.verdict else None
