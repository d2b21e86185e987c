"""The forms for the organizer's own words."""

from dataclasses import asdict

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring.messages import pgettext
from tournament.core.words import gettext
from tournament.core.words import gettext_lazy as _
from tournament.events.queries.wording import Blank, certificate_wording_of, rules_text_of
from tournament.events.services import wording
from tournament.state.snapshot import Snapshot
from tournament.web.forms import EditForm, posted, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page

BLANK_LABELS = {
    Blank.NAMES: _("Players"),
    Blank.UNIT: _("Unit"),
    Blank.TEAM: _("Team name", pgettext("singles", "Alias")),
    Blank.PLACE: _("Rank"),
    Blank.EVENT: _("The event's name"),
    Blank.HOST: _("Organizing body"),
    Blank.VENUE: _("Venue"),
    Blank.DATE: _("Date"),
}


class RulesTextForm(EditForm):
    text = forms.CharField(
        label=_("Your own text"),
        help_text=_("Such as the timetable, prizes, conduct and whom to ask. It is shown as typed, with line breaks."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 14}),
    )


class CertificateForm(EditForm):
    title = forms.CharField(
        label=_("Certificate's heading"), help_text=_("Leave it empty on paper that has one printed."), required=False
    )
    text = forms.CharField(label=_("Certificate's text"), required=False, widget=forms.Textarea({"rows": 5}))
    footer = forms.CharField(label=_("Certificate's closing lines"), required=False, widget=forms.Textarea({"rows": 3}))


@organizer_view
def rules_text(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form = RulesTextForm(posted(request), initial={"text": rules_text_of(snapshot.event)})
    if form.is_valid():
        with refusals_on(form):
            if form.has_changed():
                wording.write_rules_text(
                    snapshot.event, actor_of(request), **form.cleaned_data, seen=form["text"].initial
                )
            messages.success(request, gettext("Saved. The rules page shows it now."))
            return redirect(request.path)
    return page(request, snapshot, "events/rules_text.html", form=form)


@organizer_view
def certificate(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event, actor = snapshot.event, actor_of(request)
    if "reset" in request.POST:
        wording.reset_certificates(event, actor)
        return redirect(request.path)
    form = CertificateForm(posted(request), initial=asdict(certificate_wording_of(event)))
    if form.is_valid():
        with refusals_on(form):
            wording.word_certificates(event, actor, **form.edits())
            messages.success(request, gettext("The wording of the certificates is saved."))
            return redirect("printing:certificates" if snapshot.finished else "printing:index", event.slug)
    offered = [blank for blank in BLANK_LABELS if blank is not Blank.TEAM or snapshot.team_size > 1]
    blanks = [(blank.spelling, BLANK_LABELS[blank]) for blank in offered]
    return page(request, snapshot, "events/certificate.html", form=form, blanks=blanks)
