"""The forms of the import page: where the roster comes from, and what the organizer has said about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django import forms
from django.core import signing
from django.http import QueryDict

from scoring.messages import BadInput, gettext_noop
from tournament.core.words import gettext_lazy as _
from tournament.teams.rosters.grid import Grid, grid_as_json, grid_from_json
from tournament.teams.rosters.inquiry import ANSWER_KEY


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class SourceForm(forms.Form):
    file = forms.Field(
        label=_("Choose files"),
        required=False,
        widget=FilesInput,
        help_text=_("Excel, WPS, Word or CSV. Choose all the units' forms at once, or drop them on this page."),
    )
    text = forms.CharField(
        label=_("Or paste the list"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8}),
        help_text=_("Cells copied from a spreadsheet, a WeChat sign-up chain, or just names."),
    )


@dataclass(frozen=True)
class PreviewedRoster:
    """A roster as it was previewed. It travels in the page, so that the server keeps nothing until the import."""

    grids: Sequence[Grid]
    answers: Mapping[str, str]
    text: str

    def corrected(self, sent: QueryDict) -> "PreviewedRoster":
        """Add what the preview sent: its fields, named by their keys, and the answer button that was pressed."""
        given = {key: str(sent[key]) for key in sent if ANSWER_KEY.fullmatch(key)}
        if "answer" in sent:
            key, _equals, answer = str(sent["answer"]).partition("=")
            given[key] = answer
        # An empty menu leaves the choice to the reader again, but a cell may be emptied.
        answers = {key: value for key, value in {**self.answers, **given}.items() if value or ".cell." in key}
        return replace(self, answers=answers)

    def packed(self) -> str:
        return signing.dumps(
            [list(map(grid_as_json, self.grids)), self.answers, self.text], salt="roster sheets", compress=True
        )

    @classmethod
    def unpack(cls, packed: str) -> "PreviewedRoster":
        try:
            sheets, answers, text = signing.loads(packed, salt="roster sheets")
        except signing.BadSignature:
            raise BadInput(gettext_noop("That preview has expired. Choose the file or paste the list again.")) from None
        return cls(tuple(map(grid_from_json, sheets)), answers, text)
