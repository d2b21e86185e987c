"""Taking an event away as an archive, bringing one in, and erasing its phone numbers."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.backups.services.archive_import import import_archive
from tournament.backups.services.erasing import erase_phones
from tournament.events.services.events import new_slug
from tournament.models import User
from tournament.state.snapshot import Snapshot
from tournament.web.forms import posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page


class ImportForm(forms.Form):
    file = forms.FileField(label=_("Event archive"), widget=forms.FileInput({"accept": ".json"}))
    # Filled in beforehand, so that the form sent twice makes one event.
    slug = forms.CharField(label=_("The event's address"), help_text=_("The last part of its public link."))


@login_required
def import_event(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None, initial={"slug": new_slug()})
    if form.is_valid():
        with refusals_on(form):
            event = import_archive(cast(User, request.user), form.cleaned_data["slug"], form.cleaned_data["file"])
            text = gettext("The event is imported. Its links are new: print the QR cards and posters again.")
            messages.success(request, text)
            return redirect("organizer:console", event.slug)
    return render(request, "backups/import.html", {"form": form}, status=400 if form.errors else 200)


@organizer_view
def archive(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return render(request, "backups/archive.html", {"snapshot": snapshot, "event": snapshot.event})


@organizer_view
def erase(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form = forms.Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            count = erase_phones(snapshot.event, actor_of(request))
            messages.success(request, gettext("Phone numbers erased: %(count)s.") % {"count": count})
            return redirect("organizer:settings", snapshot.event.slug)
    explanation = gettext(
        "Once the event is finished, this erases the phone number of every player and of everyone on the waiting "
        "list, for good. They are erased from its backups too, on the USB stick as soon as that is plugged in. "
        "Names and results stay."
    )
    title = gettext("Erase the phone numbers")
    return page(
        request,
        snapshot,
        "backups/erase_phones.html",
        title=title,
        explanation=explanation,
        form=form,
        destructive=True,
    )
