"""A match of a team event at the records desk: its line-ups, a whole team's absence, and its decider."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournament.matches.services import decide_match, send_line_up
from tournament.matches.views import LineUpForm
from tournament.results.services.results import Submission, record_results
from tournament.standings.views.rows import table_line
from tournament.state.snapshot import Snapshot
from tournament.web.forms import ReasonForm, number_in, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page


@organizer_view
def one_match(request: HttpRequest, snapshot: Snapshot, number: int, match: int) -> HttpResponse:
    played, event, actor = snapshot.round(number, drafts=True), snapshot.event, actor_of(request)
    shown, sender = played.match(match), number_in(request.POST, "line_up")
    line_ups = [LineUpForm(posted(request) if team == sender else None, snapshot, played, team) for team in shown.teams]
    form = ReasonForm(None if sender else posted(request))
    form.fields["reason"].required = False
    for line_up in line_ups:
        if line_up.is_valid():
            with refusals_on(line_up):
                send_line_up(event, actor, number, line_up.team.number, line_up.boards())
                messages.success(request, _("The line-up is saved."))
                return redirect(request.path)
    if form.is_valid():
        with refusals_on(form):
            reason = form.cleaned_data["reason"]
            if absent := number_in(request.POST, "absent"):
                forfeits = [
                    Submission(table.number, table.revision, {"absent": [absent]}, reason, shown.teams)
                    for table in shown.tables
                    if not table.verdict
                ]
                record_results(event, actor, number, forfeits)
            else:
                decide_match(event, actor, number, match, number_in(request.POST, "winner") or 0, reason)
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
        sent_form=next((one for one in line_ups if one.is_bound), None),
    )
