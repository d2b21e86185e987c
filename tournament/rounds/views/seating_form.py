"""A seating typed as team numbers: whole tables, or two teams that change places."""

from typing import Any

from django import forms

from scoring.messages import pgettext
from scoring.pairing.plans import Seating
from tournament.core.words import gettext_lazy as _
from tournament.web.forms import read_numbers, reason_field


class SeatingField(forms.CharField):
    def clean(self, value: Any) -> Seating:
        lines = [numbers for line in super().clean(value).splitlines() if (numbers := read_numbers(line))]
        return Seating([line for line in lines if len(line) > 1], [line[0] for line in lines if len(line) == 1])


class SeatingForm(forms.Form):
    tables = SeatingField(
        label=_("Tables"),
        widget=forms.Textarea({"rows": 5, "placeholder": "3 5\n4 6"}),
        help_text=_(
            "One table a line: its teams' numbers, with a space between. A number on its own is a bye.",
            pgettext(
                "singles", "One table a line: its players' numbers, with a space between. A number on its own is a bye."
            ),
        ),
    )
    reason = reason_field()


class SwapForm(forms.Form):
    prefix = "swap"

    first = forms.IntegerField(label=_("Team number", pgettext("singles", "Player number")))
    second = forms.IntegerField(label=_("The other team's number", pgettext("singles", "The other player's number")))
    reason = reason_field()
