"""The forms for the organizer's own words."""

from dataclasses import asdict

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from scoring.messages import pgettext
from tournament.core.words import gettext
from tournament.core.words import gettext_lazy as _
from tournament.events.queries.wording import NOT_FOR_UNITS, Blank, certificate_wording_of, rules_text_of
from tournament.events.services import wording
from tournament.plans.queries import programme_wording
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


class ProgrammeForm(EditForm):
    timetable = forms.CharField(
        label=_("Timetable"),
        help_text=_("A line for each item, its time first, such as “8:00-8:20 Check-in”. Empty it to follow the plan."),
        required=False,
        widget=forms.Textarea({"rows": 10}),
    )
    officials = forms.CharField(
        label=_("Officials"),
        help_text=_("A line for each post: the post, a colon and the names. A line with no colon is a heading."),
        required=False,
        widget=forms.Textarea({"rows": 10}),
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
def programme(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form = ProgrammeForm(posted(request), initial=asdict(programme_wording(snapshot)))
    printed = reverse("printing:programme", args=[snapshot.event.slug])
    if form.is_valid():
        with refusals_on(form):
            wording.word_programme(snapshot.event, actor_of(request), **form.edits())
            return redirect(printed)
    title = gettext("Timetable and officials")
    return page(request, snapshot, "organizer/form.html", form=form, title=title, button=gettext("Save"), back=printed)


@organizer_view
def certificate(request: HttpRequest, snapshot: Snapshot, for_units: bool = False) -> HttpResponse:
    event, actor = snapshot.event, actor_of(request)
    if "reset" in request.POST:
        wording.reset_certificates(event, actor, for_units=for_units)
        return redirect(request.path)
    form = CertificateForm(posted(request), initial=asdict(certificate_wording_of(event, for_units=for_units)))
    if form.is_valid():
        with refusals_on(form):
            wording.word_certificates(event, actor, form.edits(), for_units=for_units)
            messages.success(request, gettext("The wording of the certificates is saved."))
            route = "printing:certificates" if snapshot.finished else "printing:index"
            return redirect(reverse(route, args=[event.slug], query={"each": "unit"} if for_units else None))
    left_out = NOT_FOR_UNITS if for_units else () if snapshot.team_size > 1 else (Blank.TEAM,)
    blanks = [(blank.spelling, label) for blank, label in BLANK_LABELS.items() if blank not in left_out]
    return page(request, snapshot, "events/certificate.html", form=form, blanks=blanks, for_units=for_units)
