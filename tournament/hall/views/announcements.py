"""Posting announcements and taking them down."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from tournament.hall.services.announcements import post_announcement, remove_announcement
from tournament.models.hall import MAX_ANNOUNCEMENT_LENGTH
from tournament.state.snapshot import Snapshot
from tournament.web.forms import posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("New announcement"),
        help_text=_("It stays on the big screen and on phones until you take it down. Shorter text is shown larger."),
        widget=forms.Textarea({"rows": 3, "maxlength": MAX_ANNOUNCEMENT_LENGTH}),
    )


@organizer_view
def announcements(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form = AnnouncementForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            post_announcement(snapshot.event, actor_of(request), form.cleaned_data["text"])
            return redirect("organizer:announcements", snapshot.event.slug)
    return page(request, snapshot, "hall/announcements.html", form=form)


@require_POST
@organizer_view
def take_down(request: HttpRequest, snapshot: Snapshot, announcement_id: int) -> HttpResponse:
    remove_announcement(snapshot.event, actor_of(request), announcement_id)
    return redirect("organizer:announcements", snapshot.event.slug)
