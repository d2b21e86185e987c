"""The forms of the import page: where the roster comes from, and how it is to be read."""

import csv
import io
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from itertools import islice
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict

from scoring.messages import BadInput, excerpt, gettext_noop, pgettext
from tournament.core.words import gettext
from tournament.core.words import gettext_lazy as _
from tournament.teams.rosters import free_text
from tournament.teams.rosters.detection import column_sample
from tournament.teams.rosters.grid import Grid, Merge
from tournament.teams.rosters.headings import headings
from tournament.teams.rosters.layout import Layout, LayoutCorrection, Role

HEADER_ROWS_OFFERED = 30
ROLE_NAMES = {
    Role.PLAYER: _("Players' names"),
    Role.PHONE: _("Phone"),
    Role.UNIT: _("Unit"),
    Role.TEAM_NAME: _("Team name", pgettext("singles", "Alias")),
    Role.TEAM_NUMBER: _("Team number", pgettext("singles", "Player number")),
    Role.GROUP: _("Group"),
    Role.IGNORE: _("Leave out"),
}
PARTS_OF_A_LINE = {
    Role.UNIT: _("Looks like a unit"),
    Role.TEAM_NAME: _("Looks like a team's name", pgettext("singles", "Looks like an alias")),
    Role.PLAYER: _("Names and phones"),
    Role.IGNORE: _("Other words"),
}


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("Choose a file"),
        required=False,
        allow_empty_file=True,
        help_text=_("Excel, WPS or CSV: a form as a unit sent it, or an export from a sign-up service."),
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
    layout: Layout
    text: str

    def to_mend(self) -> str:
        """Return text for the organizer to edit.

        What was pasted, or the worksheet as lines that keep their row numbers.
        """
        grid = self.grids[self.layout.sheet]
        if self.text or grid.free_text:
            return self.text
        # Text has no merged cells, so one that spans rows is repeated down them. A title is not repeated across.
        downwards = replace(grid, merges=tuple(merge._replace(right=merge.left) for merge in grid.merges))
        lines = io.StringIO()
        csv.writer(lines, lineterminator="\n").writerows(
            [downwards.shown(row, column) for column in range(grid.width)] for row in range(1, len(grid.rows) + 1)
        )
        return lines.getvalue()

    def packed(self) -> str:
        grids = [(grid.name, grid.rows, grid.merges, grid.free_text) for grid in self.grids]
        return signing.dumps([grids, astuple(self.layout), self.text], salt="roster", compress=True)

    @classmethod
    def unpack(cls, packed: str) -> "PreviewedRoster":
        try:
            sheets, (sheet, header_row, roles, fill_units), text = signing.loads(packed, salt="roster")
        except signing.BadSignature:
            raise BadInput(gettext_noop("That preview has expired. Choose the file or paste the list again.")) from None
        grids = [
            Grid(name, tuple(map(tuple, rows)), tuple(Merge(*merge) for merge in merges), free_text)
            for name, rows, merges, free_text in sheets
        ]
        return cls(grids, Layout(sheet, header_row, tuple(map(Role, roles)), fill_units), text)


@dataclass(frozen=True)
class ColumnLine:
    heading: str
    examples: Sequence[str]
    role: forms.BoundField


class LayoutForm(forms.Form):
    def __init__(self, shown: PreviewedRoster, data: QueryDict | None = None) -> None:
        from openpyxl.utils import get_column_letter  # Only now, as openpyxl takes 20 MB.

        super().__init__(data)
        self.shown, layout = shown, shown.layout
        self.grid = shown.grids[layout.sheet]
        sheets = [(index, grid.name) for index, grid in enumerate(shown.grids)]
        self._add_choice("sheet", _("Sheet"), sheets, layout.sheet)
        self._add_choice("header_row", _("Header row"), self._header_rows(), layout.header_row)
        self.fields["fill_units"] = forms.BooleanField(
            label=_("An empty unit means the same as above"), required=False, initial=layout.fill_units
        )
        for column, role in enumerate(layout.roles):
            if self.grid.free_text:  # The reader sorted its words into columns, which the writer never saw.
                label = str(PARTS_OF_A_LINE[free_text.ROLES[column]])
            else:
                label = gettext("Column %(letter)s") % {"letter": get_column_letter(column + 1)}
            self._add_choice(f"role{column}", label, list(ROLE_NAMES.items()), role)

    def _add_choice(self, name: str, label: Any, choices: list[tuple[Any, Any]], initial: int | Role) -> None:
        self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=type(initial), initial=initial)

    def _header_rows(self) -> list[tuple[int, str]]:
        rows = {*islice(self.grid.rows_below(0), HEADER_ROWS_OFFERED), self.shown.layout.header_row} - {0}
        wording = gettext("Row %(row)s: %(text)s")
        return [
            (0, gettext("None: the teams start at the top", pgettext("singles", "None: the players start at the top")))
        ] + [
            (row, wording % {"row": row, "text": excerpt(" ".join(filter(None, self.grid.row(row))), 20)})
            for row in sorted(rows)
        ]

    def columns(self) -> list[ColumnLine]:
        header_row = self.shown.layout.header_row
        return [
            ColumnLine(
                "" if self.grid.free_text else excerpt(heading),
                [excerpt(cell, 16) for cell in column_sample(self.grid, header_row, column)[:2]],
                self[f"role{column}"],
            )
            for column, heading in enumerate(headings(self.grid, header_row))
        ]

    def correction(self) -> LayoutCorrection:
        """Return the organizer's choices.

        Those that depend on a changed worksheet or header row are detected afresh.
        """
        given, layout = self.cleaned_data, self.shown.layout
        if given["sheet"] != layout.sheet:
            return LayoutCorrection(given["sheet"])
        if given["header_row"] != layout.header_row:
            return LayoutCorrection(layout.sheet, given["header_row"])
        roles = tuple(given[f"role{column}"] for column in range(len(layout.roles)))
        return LayoutCorrection(layout.sheet, layout.header_row, roles, given["fill_units"])
