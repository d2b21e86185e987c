"""One table: its result and every earlier version, to be corrected or voided."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournament.queries.facts import TableInfo
from tournament.queries.log_wording import worded
from tournament.queries.snapshot import Snapshot
from tournament.services.results import Conflict, Submission, record_result
from tournament.web.forms import number_in, numbers_in, posted, reason_field, refusals_on
from tournament.web.lines import table_line
from tournament.web.organizer.base import actor_of, organizer_view, page
from tournament.web.organizer.slips import sheet_from_slip, slip_of


class CorrectionForm(forms.Form):
    reason = reason_field()

    def __init__(self, data: QueryDict | None, snapshot: Snapshot, table: TableInfo) -> None:
        super().__init__(data)
        self.table = table
        self.fields["reason"].required = table.finished
        for team, mark in zip(table.teams, slip_of(table), strict=True):
            label = f"{team} {snapshot.teams[team].label}"
            self.fields[f"mark{team}"] = forms.CharField(label=label, initial=mark, required=False, max_length=20)

    def marks(self) -> list[forms.BoundField]:
        return [self[f"mark{team}"] for team in self.table.teams]


@organizer_view
def one_table(request: HttpRequest, snapshot: Snapshot, number: int, table: int) -> HttpResponse:
    stored = snapshot.round(number).table(table)
    form = CorrectionForm(posted(request), snapshot, stored)
    proposed = None
    if form.is_valid():
        with refusals_on(form):
            try:
                return _save(request, snapshot, form)
            except Conflict as conflict:
                stored, proposed = conflict.current, table_line(snapshot, conflict.proposed)
                raise
    history = snapshot.event.log.filter(subject__round=number, subject__table=table).order_by("-id")
    return page(
        request,
        snapshot,
        "table",
        table=stored,
        stored=table_line(snapshot, stored, snapshot.round(number).reasons.get(stored.teams[0], ())),
        proposed=proposed,
        form=form,
        entries=[worded(entry, snapshot) for entry in history],
    )


def _save(request: HttpRequest, snapshot: Snapshot, form: CorrectionForm) -> HttpResponse:
    table, marks = form.table, [form.cleaned_data[field.name] for field in form.marks()]
    sheet = None if "void" in request.POST else sheet_from_slip(snapshot.game, table, marks)
    revision, teams = number_in(request.POST, "revision") or 0, numbers_in(request.POST, "teams") or None
    submission = Submission(table.number, revision, sheet, form.cleaned_data["reason"], teams)
    saved = record_result(snapshot.event, actor_of(request), table.round, submission)
    if saved.revision == table.revision:
        messages.warning(request, _("That is the result already stored, so nothing changed."))
    elif saved.verdict is None:
        messages.success(request, _("The result is void. The table is out again."))
    else:
        messages.success(request, _("Saved. The standings follow; published rounds stay as they were."))
    return redirect("organizer:table", snapshot.event.slug, table.round, table.number)
