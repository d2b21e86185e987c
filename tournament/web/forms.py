"""What all forms share: their look, and the way a service's refusal lands on them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from scoring.messages import BadInput, Refusal, excerpt, gettext_noop, pgettext
from tournament.core.text import MAX_REASON_LENGTH
from tournament.core.words import gettext, translate
from tournament.core.words import gettext_lazy as _


class StyledField(forms.BoundField):
    def build_widget_attrs(self, attrs: dict[str, Any], widget: forms.Widget | None = None) -> dict[str, Any]:
        widget = widget or self.field.widget
        if isinstance(widget, forms.CheckboxInput | forms.RadioSelect):
            style = "form-check-input"
        else:
            style = "form-select" if isinstance(widget, forms.Select) else "form-control"
        return {**super().build_widget_attrs(attrs, widget), "class": style + " is-invalid" * bool(self.errors)}


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = StyledField


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to. Unlike `request.POST or None`, an empty post counts as one."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Put a refusal beside the field at fault and carry on after the block, so that what was typed is shown again."""
    try:
        yield
    except Refusal as refusal:
        field = refusal.field or ""
        shown = field in form.fields and not form.fields[field].widget.is_hidden
        form.add_error(field if shown else None, translate(refusal.message))


class EditForm(forms.Form):
    """Remembers what it showed, so that saving from an old page does not undo what somebody else has changed since."""

    saved_meanwhile: Mapping[str, str] = {}

    def __getitem__(self, name: str) -> forms.BoundField:
        self.fields[name].show_hidden_initial = True
        return super().__getitem__(name)

    def clean(self) -> None:
        """Refuse, once, a long text that somebody else has changed since it was shown, and show theirs beside it."""
        for field in self:
            if field.widget_type == "textarea" and field.html_initial_name in self.data:
                shown, typed, saved = self.data[field.html_initial_name], field.data or "", field.initial or ""
                if shown.split() != saved.split() != typed.split() != shown.split():
                    self.saved_meanwhile = {**self.saved_meanwhile, field.name: saved}
                    self.data = {**dict(self.data.items()), field.html_initial_name: saved}
                    text = gettext(
                        "Not saved: somebody else has changed this since you opened it. Theirs is shown below. "
                        "Add what you want of it to yours, and save again."
                    )
                    self.add_error(field.name, text)

    def edits(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


def reason_field(*, required: bool = False, **options: Any) -> forms.CharField:
    options.setdefault("help_text", _("Kept in the log."))
    return forms.CharField(label=_("Reason"), required=required, max_length=MAX_REASON_LENGTH, **options)


class ReasonForm(forms.Form):
    reason = reason_field(required=True)


def numbers_in(data: QueryDict, name: str) -> list[int]:
    """Numbers that a page put in a link, a hidden field or its checkboxes."""
    given = [text for text in data.getlist(name) if text]
    for text in given:
        if not text.isdecimal() or len(text) > 15:
            raise BadInput(gettext_noop("“%(given)s” is not a number."), given=excerpt(text))
    return list(map(int, given))


def number_in(data: QueryDict, name: str) -> int | None:
    return next(iter(numbers_in(data, name)), None)


def read_numbers(text: str) -> list[int]:
    """Team numbers as people type them, with any usual separator and in either width."""
    words = re.findall(r"[^\s,;、。/-]+", unicodedata.normalize("NFKC", text))
    for word in words:
        if not word.isdecimal() or len(word) > 9:
            raise forms.ValidationError(
                gettext("“%(given)s” is not a team number.", pgettext("singles", "“%(given)s” is not a player number."))
                % {"given": excerpt(word)}
            )
    return list(map(int, words))


class NumbersField(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        return read_numbers(super().clean(value))
