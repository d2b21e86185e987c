"""An event's organizers, and the invitations to become one."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from scoring.messages import pgettext
from tournament.accounts.queries import cards_made_by, invitation_path, open_invitations, team_cards_affect_play
from tournament.accounts.services import organizers
from tournament.core.network import is_private_to_this_computer, link_for_others
from tournament.core.words import gettext, gettext_lazy, join_sentences, listed
from tournament.state.snapshot import Snapshot
from tournament.web.forms import posted, reason_field, refusals_on
from tournament.web.organizer import actor_of, organizer_view, page


class InviteForm(forms.Form):
    invitee = forms.CharField(label=gettext_lazy("Name of the person to invite"))


class RemoveForm(forms.Form):
    all_cards = forms.BooleanField(
        label=gettext_lazy("Replace the referees' cards that others made, too"),
        help_text=gettext_lazy("They could open every card's link, and could enter results with one that they kept."),
        required=False,
        initial=True,
    )
    team_cards = forms.BooleanField(
        label=gettext_lazy("Replace every team's card too", pgettext("singles", "Replace every player's card too")),
        help_text=gettext_lazy("With one that they kept, they could check in, report a result or set a line-up."),
        required=False,
    )
    reason = reason_field()


@organizer_view
def overview(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event, form = snapshot.event, InviteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            organizers.invite(event, actor_of(request), form.cleaned_data["invitee"])
            return redirect("organizer:organizers", event.slug)
    invitations = [(each, link_for_others(request, invitation_path(each))) for each in open_invitations(event)]
    return page(
        request,
        snapshot,
        "accounts/organizers.html",
        form=form,
        organizers=event.organizers.order_by("username"),
        invitations=invitations,
        unreachable=any(is_private_to_this_computer(link) for _invitation, link in invitations),
    )


@organizer_view
@require_POST
def revoke(request: HttpRequest, snapshot: Snapshot, invitation_id: int) -> HttpResponse:
    organizers.revoke_invitation(snapshot.event, actor_of(request), invitation_id)
    messages.success(request, gettext("The invitation is revoked, and its link no longer works."))
    return redirect("organizer:organizers", snapshot.event.slug)


@organizer_view
def remove(request: HttpRequest, snapshot: Snapshot, user_id: int) -> HttpResponse:
    event, form = snapshot.event, RemoveForm(posted(request), initial={"team_cards": team_cards_affect_play(snapshot)})
    leaver = organizers.find_organizer(event, user_id)
    name, back = {"name": leaver.username}, reverse("organizer:organizers", args=[event.slug])
    theirs = cards_made_by(event, leaver)
    if len(theirs) == event.referees.filter(revoked_at=None).count():
        del form.fields["all_cards"]
    if not snapshot.teams:
        del form.fields["team_cards"]
    if form.is_valid():
        with refusals_on(form):
            cards = organizers.remove_organizer(event, actor_of(request), user_id, **form.cleaned_data)
            messages.success(request, gettext("%(name)s no longer organizes this event.") % name)
            told = {"event": event, "stays": user_id != request.user.pk, "singles": snapshot.team_size == 1}
            if form.cleaned_data.get("team_cards"):
                messages.warning(request, render_to_string("accounts/new_team_cards.html", told))
            if cards:
                told["names"] = [card.name for card in cards]
                told["cards"] = urlencode({"referee": [card.pk for card in cards]}, doseq=True)
                messages.warning(request, render_to_string("accounts/new_cards.html", told))
            return redirect("home" if user_id == request.user.pk else back)
    title = gettext("Remove the organizer %(name)s") % name
    explanation = gettext(
        "%(name)s will no longer be able to manage this event. What they entered stays. "
        "Invitations not yet used are revoked too, as they have seen the links."
    )
    cards_named = {"cards": listed(card.name for card in theirs)}
    replaced = (
        gettext("The referees' cards that they made stop working, and new ones are made: %(cards)s.") % cards_named
    )
    explanation = join_sentences(f"{explanation % name} {replaced if theirs else ''}")
    context = {"title": title, "explanation": explanation, "button": gettext("Remove"), "back": back}
    return page(request, snapshot, "organizer/form.html", form=form, destructive=True, **context)
