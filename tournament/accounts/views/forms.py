from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournament.core.refusals import Throttled
from tournament.core.words import translate
from tournament.web.forms import refusals_on


def _username_field(**options: Any) -> forms.CharField:
    attrs = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
    return forms.CharField(label=_("User name"), widget=forms.TextInput(attrs), **options)


def _password_field(label: StrOrPromise, *, new: bool = False, **options: Any) -> forms.CharField:
    attrs = {"autocomplete": "new-password" if new else "current-password"}
    return forms.CharField(label=label, strip=False, widget=forms.PasswordInput(attrs, render_value=new), **options)


class LoginForm(forms.Form):
    username = _username_field()
    password = _password_field(_("Password"))


class NewPasswordForm(forms.Form):
    password = _password_field(_("New password"), new=True, help_text=_("At least 8 characters."))
    password_again = _password_field(_("The same again"), new=True)

    def clean_password_again(self) -> str:
        again: str = self.cleaned_data["password_again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError(_("The two passwords differ."))
        return again


class ChangePasswordForm(NewPasswordForm):
    old_password = _password_field(_("Current password"))
    field_order = ["old_password"]


class NewAccountForm(NewPasswordForm):
    username = _username_field(help_text=_("Your own name is best: the log shows it beside what you do."))
    password = _password_field(_("Password"), new=True, help_text=_("At least 8 characters."))
    field_order = ["username"]


@contextmanager
def password_refusals_on(form: forms.Form) -> Iterator[None]:
    """As `refusals_on`, but marks a throttled try so that `form_page` answers it with 429."""
    with refusals_on(form):
        try:
            yield
        except Throttled as refusal:
            form.add_error(None, forms.ValidationError(translate(refusal.message), code="throttled"))


def form_page(request: HttpRequest, template: str, form: forms.Form, **context: Any) -> HttpResponse:
    status = 429 if form.has_error("__all__", "throttled") else 400 if form.errors else 200
    return render(request, f"accounts/{template}.html", {"form": form, **context}, status=status)
