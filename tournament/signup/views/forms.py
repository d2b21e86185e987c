from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.messages import Refusal
from tournament.core.refusals import status_of
from tournament.signup.queries.sign_ups import unit_places
from tournament.signup.services.validation import NameAlreadyEntered, size_of
from tournament.state.snapshot import Snapshot
from tournament.teams.services.entries import TeamEntry
from tournament.teams.views.teams import TeamForm
from tournament.web.forms import refusals_on


class SignUpForm(TeamForm):
    reason = group = fixed_table = None  # type: ignore[assignment]
    key = forms.CharField(required=False, widget=forms.HiddenInput)
    namesakes = forms.BooleanField(label=_("This is another person with the same name"), required=False)

    def __init__(self, data: QueryDict | None, snapshot: Snapshot, entry: TeamEntry | None = None) -> None:
        super().__init__(data, snapshot, entry=entry, size=size_of(entry, snapshot) if entry else snapshot.entry_size)
        self.groups = []
        self.asks_about_namesakes = bool(data and data.get("namesakes"))
        self.refusal_status = 400
        units, own_unit = unit_places(snapshot), entry.unit if entry else ""
        if units:
            full = gettext("%(unit)s (full)")
            choices = {"": gettext("Choose your unit")}
            choices |= {unit.name: full % {"unit": unit.name} if unit.full else unit.name for unit in units}
            if own_unit:
                choices[own_unit] = own_unit
            self.fields["unit"].widget = forms.Select(choices=list(choices.items()))
        self.fields["unit"].required = bool(units or snapshot.rules.teams_per_unit) and (not entry or bool(own_unit))

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """As `refusals_on`, and keeps the refusal's status, so that a flood is answered with 429."""
        with refusals_on(self):
            try:
                yield
            except Refusal as refusal:
                self.refusal_status = status_of(refusal)
                self.asks_about_namesakes |= isinstance(refusal, NameAlreadyEntered)
                raise

    @property
    def status(self) -> int:
        return self.refusal_status if self.errors else 200
