"""The installation's backups."""

from typing import cast

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournament.accounts.services.accounts import open_invitation
from tournament.backups.queries import backups, choosing
from tournament.backups.services import erasing, making, restoring
from tournament.core.refusals import NotFound
from tournament.core.words import translate
from tournament.models import User
from tournament.state.access import first_organizer
from tournament.web.forms import posted, refusals_on
from tournament.web.organizer import actor_of


class SecondFolderForm(forms.Form):
    folder = forms.CharField(
        label=_("Folder"),
        required=False,
        help_text=_("On the computer that runs Touyou, such as E:\\ or /Volumes/USB. Leave it empty for none."),
    )


class StickForm(forms.Form):
    folder = forms.CharField(label=_("Folder"), help_text=_("The USB stick's path, such as E:\\ or /Volumes/USB."))


@login_required
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    making.check_may_back_up(user)
    form = SecondFolderForm(posted(request), initial={"folder": backups.second_folder()})
    if form.is_valid():
        making.check_may_restore(user)
        with refusals_on(form):
            making.choose_second_folder(user, form.cleaned_data["folder"])
            messages.success(request, gettext("Saved."))
            return redirect("backups:backups")
    context = {
        "form": form,
        "backups": backups.listed_for(user),
        "deleted": [one for one in backups.deleted_events() if not one.erasures] if backups.may_restore(user) else [],
        "main_folder": backups.main_folder(),
        "on_sqlite": backups.on_sqlite(),
        "may_restore": backups.may_restore(user),
        "first_organizer": first_organizer(),
    }
    return render(request, "backups/backups.html", context, status=400 if form.errors else 200)


@login_required
@require_POST
def back_up_now(request: HttpRequest) -> HttpResponse:
    making.back_up_now(cast(User, request.user))
    messages.success(request, gettext("The backup is made."))
    return redirect("backups:backups")


@login_required
@never_cache
def restore(request: HttpRequest, name: str) -> HttpResponse:
    user, form = cast(User, request.user), forms.Form(posted(request))
    making.check_may_restore(user)
    backup = restoring.find_backup(name)
    if form.is_valid():
        with refusals_on(form):
            if not restoring.restore_backup(user, name):
                text = gettext("The event is imported. Its links are new: print the QR cards and posters again.")
                messages.success(request, text)
                return redirect("home")
            messages.success(request, gettext("The backup is restored. What it replaced is kept as a backup too."))
            return redirect("backups:backups")
    context = {"backup": backup, "form": form}
    return render(request, "backups/restore.html", context, status=400 if form.errors else 200)


@login_required
@never_cache
def erase_deleted(request: HttpRequest, address: str) -> HttpResponse:
    making.check_may_restore(cast(User, request.user))
    events, form = erasing.find_deleted(address), forms.Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            erasing.erase_phones_of_deleted(events, actor_of(request))
            messages.success(request, gettext("Its phone numbers are erased from the backups."))
            return redirect("backups:backups")
    context = {"events": events, "form": form}
    return render(request, "backups/erase_deleted.html", context, status=400 if form.errors else 200)


@never_cache
def restore_at_first_start(request: HttpRequest, token: str) -> HttpResponse:
    """Restore from a stick. The link is the one that makes the first account, so it ends when there is one."""
    try:
        open_invitation(token)
    except NotFound as refusal:
        return render(request, "accounts/dead_link.html", {"text": translate(refusal.message)}, status=404)
    if User.objects.exists():
        return redirect("accounts:invitation", token)
    return _from_stick(request, back=reverse("accounts:invitation", args=[token]))


@login_required
@never_cache
def restore_from_stick(request: HttpRequest) -> HttpResponse:
    """For whoever made an account before thinking of the stick. Once there is an event, the Backups page does it."""
    user = cast(User, request.user)
    making.check_may_restore(user)
    if not backups.may_start_from_stick(user):
        return redirect("backups:backups")
    return _from_stick(request, back=reverse("home"))


def _from_stick(request: HttpRequest, back: str) -> HttpResponse:
    restoring.check_sqlite()
    given = posted(request) or request.GET
    typed = given.get("folder") or next(map(str, choosing.plugged_in_sticks()), "")
    form, found = StickForm({"folder": typed} if typed else None), []
    if form.is_valid():
        with refusals_on(form):
            folder = making.typed_folder(form.cleaned_data["folder"])
            found = choosing.offered_in(folder)
            if request.method == "POST":
                restoring.restore_from_folder(folder, given.get("backup", ""))
                auth.logout(request)
                messages.success(request, gettext("The backup is restored. Sign in with the account that you had."))
                messages.warning(request, gettext("Enter any results since that backup again, from the slips."))
                return redirect("accounts:login")
    context = {"form": form, "folder": typed, "backups": found, "back": back}
    return render(request, "backups/first_start.html", context, status=400 if form.errors else 200)
