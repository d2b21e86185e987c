"""One table: its result and every earlier version, to be corrected or voided."""

from dataclasses import replace

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.messages import Refusal
from scoring.rules import TwoSidedRules
from scoring.verdicts import Sheet
from tournament.core.words import translate
from tournament.events.queries.log_text import worded
from tournament.previews.queries.consequences import Consequences
from tournament.previews.views import Confirmation
from tournament.results.queries.hands import marks_by_hand
from tournament.results.queries.history import log_of_table, result_history, sheet_before_ruling
from tournament.results.queries.reports import judge_of_round
from tournament.results.services.results import ResultConflict, Submission, preview_result, record_result
from tournament.results.views.slips import corrected_sheet, slip_of
from tournament.standings.queries.ruling_text import head_starts
from tournament.standings.views.rows import table_line
from tournament.state.records import TableInfo
from tournament.state.snapshot import Snapshot
from tournament.web.forms import ReasonForm, number_in, numbers_in, posted, reason_field, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page

DECISIONS = ("offender", "decider")


class CorrectionForm(forms.Form):
    reason = reason_field()

    def __init__(self, data: QueryDict | None, snapshot: Snapshot, table: TableInfo, offender: str | None) -> None:
        """`offender` is the one to offer in place of the stored one."""
        super().__init__(data)
        self.table, self.judge = table, judge_of_round(snapshot, table.round)
        self.revision_seen = table.revision if data is None else number_in(data, "revision") or 0
        # Whoever has not seen the stored result is shown it before being asked why it should change.
        self.fields["reason"].required = table.finished and self.revision_seen == table.revision
        labels = {team: f"{team} {snapshot.teams[team].at(table).label}" for team in table.teams}
        for team, mark in zip(table.teams, slip_of(self.judge, table), strict=True):
            self.fields[f"mark{team}"] = forms.CharField(
                label=labels[team], initial=mark, required=False, max_length=20
            )

        sheet, choices = table.verdict.sheet if table.verdict else {}, [("", _("Neither side")), *labels.items()]
        self.initial = {key: sheet.get(key) for key in DECISIONS}
        if offender:
            self.initial = {"offender": offender, "decider": None}
        if snapshot.game.sides == 2:
            self.fields["offender"] = forms.ChoiceField(label=_("Ruled against"), choices=choices, required=False)
            self.fields["offender"].help_text = _(
                "Above, enter what each side had reached when play stopped. The ruling then makes the other side win."
            )
        if isinstance(self.judge.rules, TwoSidedRules) and not self.judge.rules.draws:
            self.fields["decider"] = forms.ChoiceField(
                label=_(self.judge.rules.decider.words.question),
                choices=choices,
                required=False,
                help_text=_("Only if the table would otherwise be drawn."),
            )

    def note_shown(self, stored: TableInfo) -> None:
        """Let the form replace `stored`, now that the page shows it beside the entry. Nothing else may allow that."""
        self.revision_seen = stored.revision
        self.fields["reason"].required = stored.finished

    def marks(self) -> list[forms.BoundField]:
        return [self[f"mark{team}"] for team in self.table.teams]

    def decisions(self) -> list[forms.BoundField]:
        return [self[key] for key in DECISIONS if key in self.fields]

    def sheet(self) -> Sheet | None:
        marks = [self.cleaned_data[field.name] for field in self.marks()]
        decisions = {key: self.cleaned_data.get(key, "") for key in DECISIONS}
        ruled = self.table.verdict and self.table.verdict.ruled
        if ruled and not any(decisions.values()) and marks == slip_of(self.judge, self.table):
            return sheet_before_ruling(self.table)  # The marks are where play stopped, which need not be its end.
        return corrected_sheet(self.judge, self.table, marks, decisions)


@organizer_view
def one_table(request: HttpRequest, snapshot: Snapshot, number: int, table: int) -> HttpResponse:
    stored = snapshot.round(number).table(table)
    form = CorrectionForm(posted(request), snapshot, stored, request.GET.get("offender"))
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
        marks_by_hand=marks_by_hand(form.judge, stored),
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
