"""Where a one-time link leads. Opening it changes nothing, as WeChat opens links to preview them."""

from django import forms
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.accounts.services import accounts
from tournament.accounts.views.forms import NewAccountForm, NewPasswordForm, form_page
from tournament.core.refusals import NotFound
from tournament.core.words import translate
from tournament.models import Event, Invitation, User
from tournament.state.access import manages
from tournament.web.forms import posted, refusals_on


@never_cache
def follow(request: HttpRequest, token: str) -> HttpResponse:
    try:
        invitation = accounts.open_invitation(token)
    except NotFound as refusal:
        return render(request, "accounts/dead_link.html", {"text": translate(refusal.message)}, status=404)
    if invitation.user:
        return _set_password(request, invitation, invitation.user)
    events = list(invitation.events.order_by("pk"))
    if events and isinstance(request.user, User):
        return _join(request, invitation, events, request.user)
    return _create_account(request, invitation, events)


def _create_account(request: HttpRequest, invitation: Invitation, events: list[Event]) -> HttpResponse:
    form = NewAccountForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            user = accounts.create_account(invitation, form.cleaned_data["username"], form.cleaned_data["password"])
            auth.login(request, user)
            return redirect("organizer:console", events[0].slug) if events else redirect("organizer:new-event")
    return form_page(request, "invited" if events else "first", form, events=events)


def _join(request: HttpRequest, invitation: Invitation, events: list[Event], user: User) -> HttpResponse:
    console = redirect("organizer:console", events[0].slug)
    if all(manages(user, event) for event in events):
        messages.info(request, _("You already organize this event, so the link is still unused."))
        return console
    form = forms.Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            accounts.accept_invitation(invitation, user)
            return console
    return form_page(request, "invited", form, events=events)


def _set_password(request: HttpRequest, invitation: Invitation, user: User) -> HttpResponse:
    form = NewPasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            accounts.reset_password(invitation, user, form.cleaned_data["password"])
            auth.login(request, user)
            messages.success(request, _("Your password is changed."))
            return redirect("home")
    return form_page(request, "password", form, account=user)
