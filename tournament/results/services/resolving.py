"""The records desk's word on a report that could not count by itself."""

from collections.abc import Iterable

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState, NotFound
from tournament.core.words import translate
from tournament.models import Event, Report, ReportStatus, Stamp
from tournament.models.results import SETTLED
from tournament.results.queries.reports import agree, as_reported, judge_of_round, table_seating
from tournament.results.services.results import Submission, published_round, record_within
from tournament.state.actions import Action, logged_result
from tournament.state.changes import Actor, Change, event_transaction_with_snapshot
from tournament.state.records import TableInfo
from tournament.state.snapshot import Snapshot


def accept_report(event: Event, actor: Actor, report_id: int, revision: int, reason: str = "") -> TableInfo:
    """Make a report the result, in place of the `revision` that was shown. In a dispute, the rest are dismissed."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        report = _unsettled(event, report_id)
        stored = table_seating(snapshot, report)
        if report.sheet is None:
            raise InvalidState(_("This entry holds no result."))
        if stored is None:
            raise InvalidState(
                _(
                    "Teams %(teams)s no longer sit together in round %(round)s. Seat them again, or dismiss the entry.",
                    pgettext(
                        "singles",
                        "Players %(teams)s no longer sit together in round %(round)s. Seat them again, or dismiss the "
                        "entry.",
                    ),
                ),
                teams=report.teams,
                round=report.round_number,
            )
        if stored.finished and not as_reported(report, judge_of_round(snapshot, stored.round)).finished:
            raise InvalidState(_("This entry is not a finished result, so it cannot replace one. Dismiss it."))
        rivals = list(Report.objects.filter(table_id=stored.id, fate=ReportStatus.DISPUTED).exclude(pk=report.pk))
        why = change.reason or report.reason or translate(Message(_("Entered by %(name)s"), name=report.author))
        submissions = [Submission(stored.number, revision, report.sheet, why)]
        [table] = record_within(change, published_round(change.event, stored.round, submissions), submissions)
        report.revision = table.revision
        _settle(change, snapshot, report, ReportStatus.SAVED)
        for rival in rivals:
            if not agree(table, as_reported(rival, judge_of_round(snapshot, stored.round))):
                _settle(change, snapshot, rival, ReportStatus.DISMISSED)
        return table


def dismiss_report(event: Event, actor: Actor, report_id: int, reason: str = "", *, same: Iterable[int] = ()) -> None:
    """Dismiss a report, with those that the records desk showed as the `same`."""
    with event_transaction_with_snapshot(event, actor, reason, even_if_finished=True) as (change, snapshot):
        for one in report_id, *same:
            _settle(change, snapshot, _unsettled(event, one), ReportStatus.DISMISSED)


def _unsettled(event: Event, report_id: int) -> Report:
    report = Report.objects.filter(event=event, pk=report_id).first()
    if report is None:
        raise NotFound(_("This event has no such entry."))
    if report.fate in SETTLED:
        raise InvalidState(_("This entry was settled or replaced meanwhile, so nothing was changed."))
    return report


def _settle(change: Change, snapshot: Snapshot, report: Report, fate: ReportStatus) -> None:
    report.fate = fate
    report.save(update_fields=["fate", "revision"])
    verdict = as_reported(report, judge_of_round(snapshot, report.round_number)).verdict
    entered = {"result": logged_result(verdict)} if verdict else None
    accepted = fate is ReportStatus.SAVED
    change.log(
        Action.ACCEPT_REPORT if accepted else Action.DISMISS_REPORT,
        name=report.author,
        round=report.round_number,
        table=report.table_number,
        before=None if accepted else entered,
        after=entered if accepted else None,
        renews=Stamp.PRIVATE,
    )
