"""Reports from phones. One that cannot count is not turned away: it is kept for the records desk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.messages import BadInput, pgettext
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet, Verdict
from tournament.core.refusals import Forbidden
from tournament.models import Event, Referee, Report, ReportStatus, Seat, SelfReporting, Stamp, Team
from tournament.models.results import BETWEEN_TEAMS, SETTLED
from tournament.results.queries.history import result_history
from tournament.results.queries.reports import agree, as_reported, continues, is_blank, is_series, rulings_at
from tournament.results.services.results import EarlierRoundRefusal, ResultConflict, Submission, record_within
from tournament.state.access import check_card, check_card_covers, teams_do_not_report, teams_report
from tournament.state.actions import Action, logged_result
from tournament.state.changes import Actor, Change, event_transaction
from tournament.state.current_tables import RoundNow, last_judge, round_now
from tournament.state.records import TableInfo

LONGEST_AUTHOR = 200
# Room for what a phone had queued, and no more, as a revoked card may be in a stranger's hands.
MOST_REPORTS_AFTER_REVOKING = 200


@dataclass(frozen=True)
class IncomingReport:
    """What a phone sends, perhaps long after it was made and more than once."""

    key: str
    table: TableInfo
    """The table as the phone knew it."""
    sheet: Sheet | None
    """None is a team's objection to what the other side reported."""
    follows: str = ""
    """The key of the phone's previous entry for the table, if this one builds on it."""
    reason: str = ""


def report_as_referee(card: Referee, incoming: IncomingReport) -> Report:
    with event_transaction(card.event, Actor.referee(card), incoming.reason) as change:
        # Looked up first, so that a phone whose reply was lost learns the truth even once its card is revoked.
        if known := _report_by_key(change.event, incoming.key):
            return known
        if not _may_hand_in(card, change, incoming.table):
            check_card(card, change.event)
        check_card_covers(card, [incoming.table.number])
        if incoming.sheet is None:
            raise BadInput(_("This entry holds no result."), field="sheet")
        report, played, proposed = _received(change, incoming)
        if played is None:
            check_card_covers(card, _tables_seating(change.event, incoming.table))
        previous = _report_by_key(change.event, incoming.follows) if incoming.follows else None
        if previous and (previous.team_id or (previous.table_id, previous.teams) != (report.table_id, report.teams)):
            previous = None
        if previous and previous.fate not in SETTLED and not card.revoked_at:
            _mark([previous], ReportStatus.REPLACED)
        seen = previous.revision if previous and previous.revision is not None else incoming.table.revision
        if card.revoked_at:
            report.fate = _after_revoking(played, report, proposed)
        elif played is None or change.event.finished_at:
            report.fate = _too_late(played, proposed)
        else:
            report.fate = _record(change, played, report, seen)
        return _kept(change, report, proposed)


def report_as_team(team: Team, incoming: IncomingReport) -> Report:
    """Take a team's report. A team confirms a result by reporting the same, so it only confirms what it saw."""
    with event_transaction(team.event, Actor(_signature([team])), incoming.reason) as change:
        if known := _report_by_key(change.event, incoming.key):
            return known
        if not SelfReporting.objects.filter(event=change.event).exists():
            raise teams_do_not_report()
        if team.number not in incoming.table.teams:
            raise Forbidden(
                _(
                    "A team can report only the table that it sits at.",
                    pgettext("singles", "Players can report only the table that they sit at."),
                )
            )
        report, played, proposed = _received(change, incoming)
        if proposed.verdict and (_rules_anew(played, proposed) or not proposed.verdict.is_at_rest):
            raise BadInput(
                _(
                    "A team reports only a finished table, and only a referee rules against a team.",
                    pgettext("singles", "A player reports only a finished table."),
                )
            )
        report.team = team
        unsettled = team.reports.filter(round_number=report.round_number).unsettled()
        # An objection takes the place of an earlier objection, but not of the team's own version.
        earlier = [one for one in unsettled if one.teams == report.teams and (report.sheet or not one.sheet)]
        _mark(earlier, ReportStatus.REPLACED)
        if played is None or change.event.finished_at:
            report.fate = _too_late(played, proposed)
        else:
            report.fate = _among_teams(change, played, report, proposed)
        # Sending a result again does not make the other side's objection go away.
        if report.fate == ReportStatus.WAITING and any(
            one.fate == ReportStatus.DISPUTED and one.sheet == report.sheet for one in earlier
        ):
            report.fate = ReportStatus.DISPUTED
        return _kept(change, report, proposed)


def _rules_anew(played: RoundNow | None, proposed: TableInfo) -> bool:
    """Whether a report has a ruling, other than a referee's in an earlier game of the series."""
    standing = rulings_at(played.tables[proposed.number]) if played else set()
    return any(ruling.game is None or ruling not in standing for ruling in rulings_at(proposed))


def _report_by_key(event: Event, key: str) -> Report | None:
    return Report.objects.filter(event=event, key=key).first()


def _may_hand_in(card: Referee, change: Change, seen: TableInfo) -> bool:
    """Whether a card is revoked, but this may be an entry that its phone made before it knew."""
    if card.revoked_at is None:
        return False
    since = change.event.reports.filter(author=change.actor.name, at__gte=card.revoked_at)
    known_round = change.event.rounds.filter(number=seen.round, published_at__lte=card.revoked_at)
    return known_round.exists() and since.count() < MOST_REPORTS_AFTER_REVOKING


def _after_revoking(played: RoundNow | None, report: Report, proposed: TableInfo) -> ReportStatus:
    """Leave the records desk a revoked card's latest entry for each table. It never counts by itself."""
    held = report.event.reports.filter(fate=ReportStatus.CARD_REVOKED, author=report.author)
    _mark(list(held.filter(round_number=report.round_number, table_number=report.table_number)), ReportStatus.REPLACED)
    return (
        ReportStatus.SAVED if played and agree(played.tables[proposed.number], proposed) else ReportStatus.CARD_REVOKED
    )


def _tables_seating(event: Event, seen: TableInfo) -> list[int]:
    """Return where these teams sit together now, which is where the records desk would put their result."""
    teams = event.teams.filter(number__in=seen.teams)
    seats = Seat.objects.filter(round__event=event, round__number=seen.round, team__in=teams)
    numbers = set(seats.values_list("table__number", flat=True))
    return [number for number in numbers if number] if len(numbers) == 1 else []


def _received(change: Change, incoming: IncomingReport) -> tuple[Report, RoundNow | None, TableInfo]:
    """Return the unsaved report, its round if the table still stands there, and the table as reported."""
    seen = incoming.table
    played = round_now(change.event, seen.round, [seen.number])
    judge = played.judge if played else last_judge(change.event)
    if len(seen.teams) != judge.game.sides or len(set(seen.teams)) != len(seen.teams):
        raise BadInput(
            _(
                "A table seats %(sides)s different teams.",
                pgettext("singles", "A table seats %(sides)s different players."),
            ),
            sides=judge.game.sides,
            field="teams",
        )
    stored = played.tables.get(seen.number) if played and played.row.published_at else None
    standing = stored.verdict if stored and stored.teams == seen.teams else None
    is_final = stored.is_final if stored and stored.teams == seen.teams else is_series(incoming.sheet)
    proposed = judge.with_entry(replace(seen, verdict=standing, is_final=is_final), seen.revision, incoming.sheet)
    if stored is None or (stored.id, stored.teams) != (seen.id, seen.teams):
        _check_could_have_met(change.event, seen)
        played = None
    report = Report(
        event=change.event,
        key=incoming.key,
        author=change.actor.name,
        table_id=seen.id if played else None,
        round_number=seen.round,
        table_number=seen.number,
        teams=list(seen.teams),
        sheet=proposed.verdict and proposed.verdict.sheet,
        reason=change.reason,
    )
    return report, played, proposed


def _check_could_have_met(event: Event, seen: TableInfo) -> None:
    # The round after the last is allowed, as it may just have been taken back.
    published = event.rounds.filter(published_at__isnull=False).count()
    if seen.round > published + 1 or not all(event.teams.filter(number=team).exists() for team in seen.teams):
        raise BadInput(
            _(
                "This event has no such round or teams.",
                pgettext("singles", "This event has no such round or players."),
            ),
            field="teams",
        )


def _too_late(played: RoundNow | None, proposed: TableInfo) -> ReportStatus:
    if played is None:
        return ReportStatus.TABLE_GONE
    return ReportStatus.SAVED if agree(played.tables[proposed.number], proposed) else ReportStatus.EVENT_FINISHED


def _record(change: Change, played: RoundNow, report: Report, revision: int) -> ReportStatus:
    stored = played.tables[report.table_number]
    if stored.verdict and is_blank(stored):
        revision = stored.revision  # A stray hand that was undone leaves nothing to conflict with.
    elif stored.verdict and stored.verdict.games and revision != stored.revision:
        reported = as_reported(report, played.judge)
        if continues(stored, reported):
            return ReportStatus.SAVED  # With no revision, as its author has not seen the later games.
        if continues(reported, stored):
            revision = stored.revision
    submission = Submission(report.table_number, revision, report.sheet, report.reason)
    try:
        [table] = record_within(change, played, [submission])
    except EarlierRoundRefusal:
        return ReportStatus.EARLIER_ROUND
    except ResultConflict as conflict:
        if not conflict.same_outcome:
            return ReportStatus.CONFLICT
        table = conflict.current
    report.revision = table.revision
    return ReportStatus.SAVED


def _among_teams(change: Change, played: RoundNow, report: Report, proposed: TableInfo) -> ReportStatus:
    stored = played.tables[proposed.number]
    if agree(stored, proposed) or continues(stored, proposed):
        return ReportStatus.SAVED
    if stored.finished:
        return ReportStatus.CONFLICT
    if not teams_report(change.event):
        return ReportStatus.SWITCHED_OFF
    if (
        stored.verdict
        and proposed.verdict
        and not is_blank(stored)
        and not _bears_out(proposed.verdict, stored.verdict)
    ):
        return ReportStatus.CONFLICT  # A referee is keeping the table hand by hand, and has something else.

    others = list(Report.objects.filter(table_id=stored.id, fate__in=BETWEEN_TEAMS).order_by("id"))
    versions = [as_reported(other, played.judge) for other in others]
    in_line = (agree(proposed, one) or continues(proposed, one) or continues(one, proposed) for one in versions)
    if report.sheet is None or not all(in_line):
        _mark(others, ReportStatus.DISPUTED)
        return ReportStatus.OBJECTED if report.sheet is None else ReportStatus.DISPUTED
    if len(others) + 1 < len(stored.teams):
        return ReportStatus.WAITING
    if _was_voided_unseen(played, stored, proposed):
        return ReportStatus.CONFLICT

    # The first sheet is the one that was confirmed, and may hold the hands. Every team signs it in the log.
    signed = replace(change, actor=Actor(_signature([one.team for one in [*others, report] if one.team])))
    # Of a series, the games that both have reported count. Any later ones wait for the other side.
    confirmed = report.sheet if continues(versions[0], proposed) else others[0].sheet
    record_within(signed, played, [Submission(stored.number, stored.revision, confirmed)])
    return ReportStatus.WAITING if continues(proposed, versions[0]) else ReportStatus.SAVED


def _was_voided_unseen(played: RoundNow, stored: TableInfo, proposed: TableInfo) -> bool:
    """Whether this is the very result that was voided after its author last saw the table."""
    if stored.verdict or stored.revision == proposed.revision:
        return False
    voided = next((result.sheet for result in result_history(stored) if result.sheet), None)
    try:
        return agree(played.judge.with_result(stored, 0, voided), proposed)
    except BadInput:  # It was voided to make way for other rules.
        return False


def _bears_out(reported: Verdict, stored: Verdict) -> bool:
    """Whether a report has the marks of an unfinished table, or of a series all that is stored of each game."""
    if not stored.games:
        return _marks(reported) == _marks(stored)
    begun = [game for game in stored.games if game.sheet.get("hands") != []]
    return len(begun) <= len(reported.games) and all(
        own.sides == game.sides if game.finished else _marks(own) == _marks(game)
        for own, game in zip(reported.games, begun, strict=False)
    )


def _marks(verdict: Verdict) -> list[object]:
    return [side.mark for side in verdict.sides.values()]


def _signature(teams: Sequence[Team]) -> str:
    names = (
        f"#{team.number} {' / '.join(player.name for player in team.players.filter(left_at=None))}" for team in teams
    )
    return " + ".join(name[: LONGEST_AUTHOR // len(teams) - len(" + ")] for name in names)


def _mark(reports: Sequence[Report], fate: ReportStatus) -> None:
    Report.objects.filter(pk__in=[report.pk for report in reports]).update(fate=fate)


def _kept(change: Change, report: Report, proposed: TableInfo) -> Report:
    report.save()
    if not change.stamps:
        change.stamps.add(Stamp.PRIVATE)  # Even one that changes no result may have replaced an earlier report.
    if report.fate != ReportStatus.SAVED:
        actions = {
            ReportStatus.WAITING: Action.REPORT_RESULT,
            ReportStatus.DISPUTED: Action.DISPUTE_REPORT,
            ReportStatus.OBJECTED: Action.DISPUTE_REPORT,
        }
        change.log(
            actions.get(ReportStatus(report.fate), Action.HOLD_REPORT),
            round=report.round_number,
            table=report.table_number,
            after={"result": logged_result(proposed.verdict)} if proposed.verdict else None,
            renews=Stamp.PRIVATE,
        )
    return report
