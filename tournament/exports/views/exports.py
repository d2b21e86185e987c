"""The book of results, with a progress bar while it is made."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournament.exports.queries.jobs import find_job
from tournament.exports.services import EXPORT_MEET, export_event
from tournament.state.snapshot import Snapshot
from tournament.web.organizer import actor_of, organizer_view, page


@organizer_view
def export(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    if request.method == "POST":
        return redirect("organizer:job", snapshot.event.slug, export_event(snapshot.event, actor_of(request)).pk)
    explanation = _("One Excel workbook with the standings, every round and the rules, as they are now.")
    return page(
        request, snapshot, "organizer/form.html", title=_("Download the book of results"), explanation=explanation
    )


@organizer_view
def job(request: HttpRequest, snapshot: Snapshot, job_id: int) -> HttpResponse:
    found = find_job(snapshot.event, job_id)
    again = "organizer:meet-book" if found.name == EXPORT_MEET else "organizer:export"
    return page(request, snapshot, "exports/job.html", job=found, again=again)
