"""One table: its result and every earlier version, to be corrected or voided."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.messages import BadInput, Refusal, gettext_noop
from tournament.core.words import translate
from tournament.events.queries.log_text import worded
from tournament.previews.queries.consequences import Consequences
from tournament.previews.views import Confirmation
from tournament.results.queries.hands import courses_of
from tournament.results.queries.history import log_of_table, result_history, sheet_before_ruling
from tournament.results.services.results import ResultConflict, Submission, preview_result, record_result
from tournament.results.views.correction_forms import CorrectionForm, correction_form
from tournament.results.views.series import game_of_table
from tournament.standings.queries.ruling_text import head_starts
from tournament.standings.views.rows import table_line
from tournament.state.records import TableInfo
from tournament.state.snapshot import Snapshot
from tournament.web.forms import ReasonForm, number_in, numbers_in, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page


@organizer_view
def one_table(request: HttpRequest, snapshot: Snapshot, number: int, table: int) -> HttpResponse:
    stored = snapshot.round(number).table(table)
    form = correction_form(posted(request), snapshot, stored, request.GET.get("offender"))
    proposed = confirmation = None
    if form.is_valid():
        with refusals_on(form):
            submission = _submission(request, form)
            try:
                proposed, consequences = preview_result(snapshot.event, number, submission)
            except ResultConflict as conflict:
                stored, proposed = conflict.current, conflict.proposed
                confirmation = Confirmation.of_result(snapshot, proposed)
                form.note_shown(stored)
                raise
            _check_reason_for_games(stored, proposed, submission.reason)
            confirmation = Confirmation.of_result(snapshot, proposed, consequences)
            if _is_routine(stored, proposed, consequences) or confirmation.given(request.POST):
                return _save(request, snapshot, stored, submission)
    own_log, earlier_log = log_of_table(snapshot.event, stored)
    return page(
        request,
        snapshot,
        "results/table.html",
        table=stored,
        stored=table_line(snapshot, stored, snapshot.round(number).reasons.get(stored.teams[0], ())),
        proposed=proposed and table_line(snapshot, proposed),
        confirmation=confirmation,
        head_starts=head_starts(snapshot, stored),
        courses=courses_of(form.judge, stored),
        form=form,
        last=proposed and next(iter(result_history(stored)), None),
        entries=[worded(entry, snapshot) for entry in own_log],
        earlier_entries=[worded(entry, snapshot) for entry in earlier_log],
    )


@organizer_view
def revoke(request: HttpRequest, snapshot: Snapshot, number: int, table: int) -> HttpResponse:
    """Revoke a ruling against a team, or a forfeit."""
    stored, form = snapshot.round(number).table(table), ReasonForm(posted(request))
    try:
        submission = Submission(table, stored.revision, sheet_before_ruling(stored), teams=stored.teams)
        proposed, consequences = preview_result(snapshot.event, number, submission)
    except Refusal as refusal:
        messages.error(request, translate(refusal.message))
        return redirect("organizer:table", snapshot.event.slug, number, table)
    confirmation = Confirmation.of_result(snapshot, proposed, consequences)
    if form.is_valid() and confirmation.given(request.POST):
        with refusals_on(form):
            seen = replace(submission, revision=number_in(request.POST, "revision") or 0)
            record_result(snapshot.event, actor_of(request), number, replace(seen, reason=form.cleaned_data["reason"]))
            messages.success(request, _("Revoked. The table is as it was before."))
            return redirect("organizer:rulings", snapshot.event.slug)
    lines = {"stored": table_line(snapshot, stored), "proposed": table_line(snapshot, proposed)}
    return page(request, snapshot, "results/revoke.html", table=stored, form=form, confirmation=confirmation, **lines)


def _check_reason_for_games(stored: TableInfo, proposed: TableInfo, reason: str) -> None:
    """A finished game is a result, though its series is not yet."""
    for number, game in enumerate(stored.verdict.games if stored.verdict else (), start=1):
        if game.finished and game != game_of_table(proposed, number).verdict and not reason:
            text = gettext_noop("Game %(game)s already has a result, so changing it needs a reason.")
            raise BadInput(text, game=number, field="reason")


def _is_routine(stored: TableInfo, proposed: TableInfo, consequences: Consequences) -> bool:
    """Whether a result needs no confirming. A table's first does so only if later play depends on it."""
    ruled = proposed.verdict and proposed.verdict.ruled
    return not (stored.revision and consequences.paired_on) and not stored.finished and not ruled


def _submission(request: HttpRequest, form: CorrectionForm) -> Submission:
    teams = numbers_in(request.POST, "teams") or None
    sheet = None if "void" in request.POST else form.sheet()
    return Submission(form.table.number, form.revision_seen, sheet, form.cleaned_data["reason"], teams)


def _save(request: HttpRequest, snapshot: Snapshot, table: TableInfo, submission: Submission) -> HttpResponse:
    saved = record_result(snapshot.event, actor_of(request), table.round, submission)
    if saved.revision == table.revision:
        messages.warning(request, _("That is the result already stored, so nothing changed."))
    elif saved.verdict is None:
        messages.success(request, _("The result is void. The table is out again."))
    else:
        messages.success(request, _("Saved. The standings follow; published rounds stay as they were."))
    return redirect("organizer:table", snapshot.event.slug, table.round, table.number)
