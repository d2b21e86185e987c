"""Recording, correcting and voiding results. Saving one costs the same whatever the size of the event."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet
from tournament.models import Event, Result, Round, Stamp, Table
from tournament.queries.facts import TableInfo, no_such_round, no_such_table
from tournament.queries.loading import Judge
from tournament.queries.log import Action, logged_result
from tournament.queries.standings import Move, moves
from tournament.queries.store import snapshot_of
from tournament.queries.tables import tables_now
from tournament.refusals import WrongMoment
from tournament.services.changes import Actor, Change, locked
from tournament.services.text import clean_reason


@dataclass(frozen=True)
class Submission:
    table: int
    revision: int
    """The revision that its author saw."""
    sheet: Sheet | None
    """None voids the result."""
    reason: str = ""


class Conflict(WrongMoment):
    """Somebody else changed the table since the author of a different result last saw it."""

    def __init__(self, current: TableInfo, proposed: TableInfo) -> None:
        super().__init__(_("Table %(table)s was changed meanwhile, and the two versions differ."), table=current.number)
        self.current, self.proposed = current, proposed

    @property
    def same_outcome(self) -> bool:
        """Whether the two differ only in form, as a slip does from the hands that led to it."""
        current, proposed = self.current.verdict, self.proposed.verdict
        return bool(current and proposed and current.finished and current.sides == proposed.sides)


@dataclass(frozen=True)
class _Update:
    old: TableInfo
    new: TableInfo
    reason: str


def record_result(event: Event, actor: Actor, round_number: int, submission: Submission) -> TableInfo:
    return record_results(event, actor, round_number, [submission])[0]


def record_results(event: Event, actor: Actor, round_number: int, submissions: Sequence[Submission]) -> list[TableInfo]:
    """All or nothing. A result equal to the one stored changes nothing, so a retry is harmless."""
    with locked(event, actor) as change:
        played = _published_round(change.event, round_number)
        updates = _judged(change.event, played, submissions)
        if real := [update for update in updates if update.new is not update.old]:
            change.need_unfinished()
            for update in real:
                _check_reason(update)
            _store(change, played, real)
        return [update.new for update in updates]


def preview_result(event: Event, round_number: int, submission: Submission) -> tuple[TableInfo, list[Move]]:
    """The table as it would be, and the ranks that would move. Saves nothing and needs no reason."""
    snapshot = snapshot_of(event.slug)
    [update] = _judged(snapshot.event, _published_round(event, round_number), [submission])
    return update.new, moves(snapshot, snapshot.with_tables([update.new]))


def _published_round(event: Event, number: int) -> Round:
    played = Round.objects.defer("ranking").filter(event=event, number=number).first()
    if played is None:
        raise no_such_round(number)
    if not played.published_at:
        raise WrongMoment(_("Round %(round)s is still a draft. Publish it before entering results."), round=number)
    return played


def _judged(event: Event, played: Round, submissions: Sequence[Submission]) -> list[_Update]:
    numbers = Counter(submission.table for submission in submissions)
    if twice := [number for number, times in numbers.items() if times > 1]:
        raise BadInput(_("Table %(tables)s appears more than once."), tables=twice)
    judge = Judge.of(event, played.stage)
    tables = tables_now(played, numbers, judge)
    updates = []
    for submission in submissions:
        if submission.table not in tables:
            raise no_such_table(played.number, submission.table)
        try:
            updates.append(_update(tables[submission.table], submission, judge))
        except BadInput as refusal:
            if len(submissions) == 1:
                raise
            raise BadInput(_("Table %(table)s: %(problem)s"), table=submission.table, problem=refusal.message) from None
    return updates


def _update(old: TableInfo, submission: Submission, judge: Judge) -> _Update:
    new = judge.with_result(old, old.revision + 1, submission.sheet)
    if new.verdict == old.verdict:
        return _Update(old, old, "")
    if submission.revision != old.revision:
        raise Conflict(old, new)
    return _Update(old, new, clean_reason(submission.reason))


def _check_reason(update: _Update) -> None:
    if update.old.finished and not update.reason:
        raise BadInput(
            _("Table %(table)s already has a result, so changing it needs a reason."),
            table=update.old.number,
            field="reason",
        )
    if update.new.verdict and update.new.verdict.ruled and not update.reason:
        raise BadInput(_("Ruling a table against a team needs a reason."), field="reason")


def _store(change: Change, played: Round, updates: Sequence[_Update]) -> None:
    was_open = _takes_live_results(played)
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

    stamp = Stamp.RESULTS if was_open and _takes_live_results(played) else Stamp.PLAY
    for update in updates:
        change.log(
            _action(update),
            round=played.number,
            table=update.new.number,
            before=_logged(update.old),
            after=_logged(update.new),
            reason=update.reason,
            renews=stamp,
        )


def _takes_live_results(played: Round) -> bool:
    """Whether this is the current round with tables still out, whose results leave all settled ranks alone."""
    later = Round.objects.filter(event_id=played.event_id, number__gt=played.number, published_at__isnull=False)
    return played.tables.filter(finished=False).exists() and not later.exists()


def _action(update: _Update) -> Action:
    if update.new.verdict is None:
        return Action.VOID_RESULT
    return Action.CORRECT_RESULT if update.old.finished else Action.RECORD_RESULT


def _logged(table: TableInfo) -> dict[str, object] | None:
    return {"result": logged_result(table.verdict)} if table.verdict else None
