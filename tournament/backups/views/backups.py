"""The installation's backups."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournament.backups.queries import backups
from tournament.backups.services import making, restoring
from tournament.models import User
from tournament.web.forms import posted, refusals_on


class SecondFolderForm(forms.Form):
    folder = forms.CharField(
        label=_("Folder"),
        required=False,
        help_text=_("On the computer that runs Touyou, such as E:\\ or /Volumes/USB. Leave it empty for none."),
    )


@login_required
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = SecondFolderForm(posted(request), initial={"folder": backups.second_folder()})
    if form.is_valid():
        making.check_may_restore(user)
        with refusals_on(form):
            making.choose_second_folder(user, form.cleaned_data["folder"])
            messages.success(request, gettext("Saved."))
            return redirect("backups:backups")
    context: dict[str, Any] = {"made_here": backups.backups_are_supported()}
    if backups.backups_are_supported():
        context |= {
            "form": form,
            "backups": backups.all_backups(),
            "main_folder": backups.main_folder(),
            "second_folder": backups.second_folder(),
            "may_restore": backups.may_restore(user),
            "first_organizer": backups.first_organizer(),
        }
    return render(request, "backups/backups.html", context, status=400 if form.errors else 200)


@login_required
@require_POST
def back_up_now(request: HttpRequest) -> HttpResponse:
    making.back_up_now()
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
            restoring.restore_backup(user, name)
            messages.success(request, gettext("The backup is restored. What it replaced is kept as a backup too."))
            return redirect("backups:backups")
    context = {"backup": backup, "form": form}
    return render(request, "backups/restore.html", context, status=400 if form.errors else 200)
