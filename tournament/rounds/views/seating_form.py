"""The forms that change a seating: whole tables, two teams that change places, or one that takes a free seat."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from scoring.messages import pgettext
from scoring.pairing.plans import Seating
from tournament.core.words import gettext, listed
from tournament.core.words import gettext_lazy as _
from tournament.pairing.queries.free_seats import FreeSeat
from tournament.state.snapshot import Snapshot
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


class FreeSeatForm(forms.Form):
    def __init__(self, data: QueryDict | None, snapshot: Snapshot, seats: Sequence[FreeSeat]) -> None:
        super().__init__(data)
        takers = dict.fromkeys(team for seat in seats for team in seat.takers)
        places = [(seat.leaver or "", _described(snapshot, seat)) for seat in seats]
        self.fields["team"] = forms.TypedChoiceField(
            label=_("Who takes the seat"),
            choices=[(team, f"{team} {snapshot.teams[team].label}") for team in takers],
            coerce=int,
        )
        self.fields["leaver"] = forms.TypedChoiceField(
            label=_("Which seat"),
            choices=places,
            initial=places[0][0] if places else None,
            coerce=int,
            empty_value=None,
            required=False,
            widget=forms.RadioSelect,
        )
        self.fields["reason"] = reason_field(required=True)


def _described(snapshot: Snapshot, seat: FreeSeat) -> str:
    if seat.leaver:
        named = {"table": seat.table, "names": snapshot.teams[seat.leaver].label}
        if snapshot.stage.format.forfeits_leavers:
            return gettext("Table %(table)s, in place of %(names)s, for the rest of the round robin") % named
        return gettext("Table %(table)s, in place of %(names)s, no longer playing") % named
    if seat.byes:
        names = listed(snapshot.teams[team].label for team in seat.byes)
        return gettext("A new table with %(names)s, who would lose the bye and its points") % {"names": names}
    return gettext("A new table, for latecomers only")
