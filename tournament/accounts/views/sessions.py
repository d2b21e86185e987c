"""Signing in and out, and changing one's password."""

from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.accounts.services import accounts, logins
from tournament.accounts.views.forms import ChangePasswordForm, LoginForm, form_page, password_refusals_on
from tournament.models import User
from tournament.web.forms import posted


@never_cache
def login(request: HttpRequest) -> HttpResponse:
    form = LoginForm(posted(request))
    if form.is_valid():
        with password_refusals_on(form):
            auth.login(request, logins.check_login(**form.cleaned_data))
            wanted = request.GET.get("next", "")
            ours = url_has_allowed_host_and_scheme(wanted, request.get_host())
            return HttpResponseRedirect(wanted) if ours else redirect("home")
    return form_page(request, "login", form, no_accounts=not User.objects.exists())


def logout(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        auth.logout(request)
    return redirect("home")


@login_required
@never_cache
def password(request: HttpRequest) -> HttpResponse:
    user, form = cast(User, request.user), ChangePasswordForm(posted(request))
    if form.is_valid():
        with password_refusals_on(form):
            accounts.change_password(user, form.cleaned_data["old_password"], form.cleaned_data["password"])
            auth.update_session_auth_hash(request, user)
            messages.success(request, _("Your password is changed."))
            return redirect("home")
    return form_page(request, "password", form, account=user)
