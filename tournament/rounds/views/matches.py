"""A match of a team event at the records desk: its line-ups, its decider, and what is done to all its tables."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.messages import gettext_noop
from scoring.verdicts import Sheet
from tournament.core.fingerprints import fingerprint
from tournament.core.refusals import InvalidState
from tournament.matches.services import decide_match, send_line_up
from tournament.matches.views import LineUpForm
from tournament.previews.queries.consequences import of_decider, of_result
from tournament.previews.views import Confirmation
from tournament.results.queries.history import sheet_before_ruling
from tournament.results.services.results import Submission, preview_result, record_results
from tournament.standings.views.rows import table_line
from tournament.state.records import MatchInfo, RoundInfo, TableInfo
from tournament.state.snapshot import Snapshot
from tournament.web.forms import ReasonForm, number_in, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page


@organizer_view
def one_match(request: HttpRequest, snapshot: Snapshot, number: int, match: int) -> HttpResponse:
    played, event, actor = snapshot.round(number, drafts=True), snapshot.event, actor_of(request)
    shown, sender = played.match(match), number_in(request.POST, "line_up")
    line_ups = [_line_up_form(request, snapshot, played, team, sender) for team in shown.teams]
    sent = [one for one in line_ups if one.is_bound]
    form = forms.Form(None if sender else posted(request))
    for line_up in filter(LineUpForm.is_valid, sent):
        with refusals_on(line_up):
            send_line_up(event, actor, number, line_up.team.number, line_up.boards())
            messages.success(request, _("The line-up of %(team)s is saved.") % {"team": line_up.team.label})
    if sent and not any(one.errors for one in sent):
        return redirect(request.path)
    if form.is_valid():
        with refusals_on(form):
            if absent := number_in(request.POST, "absent"):
                forfeits = [
                    Submission(table.number, table.revision, {"absent": [absent]}, teams=shown.teams)
                    for table in shown.tables
                    if not table.verdict
                ]
                record_results(event, actor, number, forfeits)
            else:
                decide_match(event, actor, number, match, number_in(request.POST, "winner") or 0)
            return redirect(request.path)
    return page(
        request,
        snapshot,
        "matches/match.html",
        round=played,
        match=shown,
        line=table_line(snapshot, shown),
        line_ups=line_ups,
        has_begun=any(table.verdict for table in shown.tables),
        has_blank_tables=played.published and not all(table.verdict for table in shown.tables),
        form=form,
        sent_form=bool(sent),
    )


def _line_up_form(
    request: HttpRequest, snapshot: Snapshot, played: RoundInfo, team: int, sender: int | None
) -> LineUpForm:
    """Either side's button also saves what was typed for the other."""
    form = LineUpForm(posted(request), snapshot, played, team)
    return form if team == sender or (sender and form.is_edited()) else LineUpForm(None, snapshot, played, team)


class _Step(NamedTuple):
    """Something to do to a whole match: give each table another sheet, or name another winner of its decider."""

    label: str
    sheet_for: Callable[[TableInfo], Sheet | None] | None = None
    winner: int = 0


@organizer_view
def change_match(request: HttpRequest, snapshot: Snapshot, number: int, match: int) -> HttpResponse:
    """Rules on, voids or decides anew a whole match, once its consequences are confirmed."""
    shown, event, actor = snapshot.round(number).match(match), snapshot.event, actor_of(request)
    steps, form, confirmation = dict(_steps(snapshot, shown)), ReasonForm(posted(request)), None
    choices = [(key, step.label) for key, step in steps.items()]
    form.fields["step"] = forms.ChoiceField(label=_("What to do"), choices=choices, widget=forms.RadioSelect)
    form.order_fields(["step"])
    seen, back = fingerprint((shown.id, shown.revision)), reverse("organizer:match", args=[event.slug, number, match])
    if form.is_valid():
        with refusals_on(form):
            if request.POST.get("seen") != seen:
                raise InvalidState(gettext_noop("This match has changed since the page was shown. Look it over again."))
            key, reason = form.cleaned_data["step"], form.cleaned_data["reason"]
            save: Callable[[], object]
            if sheet_for := steps[key].sheet_for:
                results = [
                    Submission(one.number, one.revision, sheet_for(one), reason, one.teams) for one in shown.tables
                ]
                consequences = of_result(snapshot, *(preview_result(event, number, one)[0] for one in results))
                save = partial(record_results, event, actor, number, results)
            else:
                consequences = of_decider(snapshot, shown, steps[key].winner)
                save = partial(decide_match, event, actor, number, match, steps[key].winner, reason)
            confirmation = Confirmation(snapshot, consequences, key, shown.number, of_table=True)
            if confirmation.given(request.POST):
                save()
                messages.success(request, _("Saved. The standings follow; published rounds stay as they were."))
                return redirect(back)
    return page(
        request,
        snapshot,
        "matches/change.html",
        title=_("Change the whole match"),
        line=table_line(snapshot, shown),
        form=form,
        seen=seen,
        confirmation=confirmation,
        button=_("Confirm and save") if confirmation else _("Save"),
        destructive=True,
        back=back,
    )


def _steps(snapshot: Snapshot, match: MatchInfo) -> Iterator[tuple[str, _Step]]:
    for team in match.teams:
        named = {"team": f"{team} {snapshot.teams[team].label}"}
        yield f"against-{team}", _Step(_("Rule every table against %(team)s") % named, partial(_ruled_against, team))
        if match.verdict and match.verdict.decided_by and match.verdict.winner != team:
            yield f"winner-{team}", _Step(_("Name %(team)s the winner of the decider instead") % named, winner=team)
    yield "absent", _Step(_("Both sides are absent from every table"), lambda table: {"absent": list(table.teams)})
    if any(map(_is_sanctioned, match.tables)):
        yield "revoke", _Step(_("Revoke the ruling or forfeit at every table that has one"), _without_sanction)
    if any(table.verdict for table in match.tables):
        yield "void", _Step(_("Void the result of every table"), lambda _table: None)


def _ruled_against(team: int, table: TableInfo) -> Sheet:
    """A table that was begun is ruled against the team, and any other is forfeited by it."""
    sheet = table.verdict.as_played if table.verdict else {"absent": []}
    return {"absent": sorted({*sheet["absent"], team})} if "absent" in sheet else {**sheet, "offender": team}


def _is_sanctioned(table: TableInfo) -> bool:
    return table.verdict is not None and any(one.game is None for one in table.verdict.sanctions())


def _without_sanction(table: TableInfo) -> Sheet | None:
    if _is_sanctioned(table):
        return sheet_before_ruling(table)
    return table.verdict.sheet if table.verdict else None
