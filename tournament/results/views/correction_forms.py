"""The forms of a table's page: for one game, and for a series."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from scoring.messages import BadInput, gettext_noop
from scoring.rules import TwoSidedRules
from scoring.verdicts import Sheet
from tournament.results.queries.history import sheet_before_ruling
from tournament.results.queries.reports import judge_of_round
from tournament.results.views.series import from_rows, game_of_table
from tournament.results.views.slips import corrected_sheet, slip_of
from tournament.state.records import TableInfo
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in, reason_field

DECISIONS = ("offender", "decider")


def correction_form(
    data: QueryDict | None, snapshot: Snapshot, table: TableInfo, offender: str | None
) -> "CorrectionForm":
    """`offender` is the one to offer in place of the stored one."""
    is_series = judge_of_round(snapshot, table.round).best_of(table) > 1
    return (SeriesForm if is_series else CorrectionForm)(data, snapshot, table, offender)


class CorrectionForm(forms.Form):
    reason = reason_field()

    def __init__(self, data: QueryDict | None, snapshot: Snapshot, table: TableInfo, offender: str | None) -> None:
        super().__init__(data)
        self.table, self.judge = table, judge_of_round(snapshot, table.round)
        self.revision_seen = table.revision if data is None else number_in(data, "revision") or 0
        # Whoever has not seen the stored result is shown it before being asked why it should change.
        self.fields["reason"].required = table.finished and self.revision_seen == table.revision
        self.labels = {team: f"{team} {snapshot.teams[team].at(table).label}" for team in table.teams}
        self.initial = {}
        self._add_fields()
        if offender:
            self.initial = {**self.initial, "offender": offender, "decider": None}

    def note_shown(self, stored: TableInfo) -> None:
        """Let the form replace `stored`, now that the page shows it beside the entry. Nothing else may allow that."""
        self.revision_seen = stored.revision
        self.fields["reason"].required = stored.finished

    def marks(self, prefix: str = "") -> list[forms.BoundField]:
        return [self[f"{prefix}mark{team}"] for team in self.table.teams]

    def decisions(self, prefix: str = "") -> list[forms.BoundField]:
        return [self[prefix + key] for key in DECISIONS if prefix + key in self.fields]

    def sheet(self) -> Sheet | None:
        marks, decisions = self._typed_marks(), self._chosen()
        ruled = self.table.verdict and self.table.verdict.ruled
        if ruled and not any(decisions.values()) and marks == slip_of(self.judge, self.table):
            return sheet_before_ruling(self.table)  # The marks are where play stopped, which need not be its end.
        return corrected_sheet(self.judge, self.table, marks, decisions)

    def _add_fields(self) -> None:
        self._add_marks(self.table)
        self._add_decisions(self.table)

    def _add_marks(self, shown: TableInfo, prefix: str = "") -> None:
        for team, mark in zip(shown.teams, slip_of(self.judge, shown), strict=True):
            self.fields[f"{prefix}mark{team}"] = forms.CharField(
                label=self.labels[team], initial=mark, required=False, max_length=20
            )

    def _add_decisions(self, shown: TableInfo, prefix: str = "") -> None:
        rules, sheet = self.judge.rules, shown.verdict.sheet if shown.verdict else {}
        choices = [("", _("Neither side")), *self.labels.items()]
        self.initial = {**self.initial, **{prefix + key: sheet.get(key) for key in DECISIONS}}
        if self.judge.game.sides == 2:
            self.fields[f"{prefix}offender"] = forms.ChoiceField(
                label=_("Ruled against"),
                choices=choices,
                required=False,
                help_text=_(
                    "Above, enter what each side had reached when play stopped. "
                    "The ruling then makes the other side win."
                ),
            )
        if isinstance(rules, TwoSidedRules) and not rules.draws:
            self.fields[f"{prefix}decider"] = forms.ChoiceField(
                label=_(rules.decider.words.question),
                choices=choices,
                required=False,
                help_text=_("Only if the table would otherwise be drawn."),
            )

    def _typed_marks(self, prefix: str = "") -> list[str]:
        return [self.cleaned_data[field.name] for field in self.marks(prefix)]

    def _chosen(self, prefix: str = "") -> dict[str, str]:
        return {key: self.cleaned_data.get(prefix + key, "") for key in DECISIONS}


class SeriesForm(CorrectionForm):
    """A row for each game. The decisions with no prefix are those of the whole series."""

    def games(self) -> list[dict[str, Any]]:
        return [
            {
                "marks": self.marks(prefix),
                "decisions": self.decisions(prefix),
                "unfolded": any(field.value() for field in self.decisions(prefix)) or "decider" in self.errors,
                "in_play": bool(game.verdict and not game.finished),
            }
            for prefix, game in self._rows().items()
        ]

    def sheet(self) -> Sheet | None:
        rows = [(self._typed_marks(prefix), self._chosen(prefix)) for prefix in self._rows()]
        games = from_rows(self.judge, self.table, rows)
        named = {key: team for key, team in self._chosen().items() if team}
        if not games and not named and not self.table.verdict:
            raise BadInput(gettext_noop("Enter at least one game."))
        series, rules = self.judge.series_at(self.table)
        if not named and games and "absent" in games[0] and games == games[:1] * series.shortest(rules):
            return games[0]
        return {"games": games, **named}

    def _add_fields(self) -> None:
        for prefix, game in self._rows().items():
            self._add_marks(game if game.finished else replace(game, verdict=None), prefix)
            self._add_decisions(game, prefix)
        self._add_decisions(self.table)
        self.fields["offender"].label = _("Whole series ruled against")
        self.fields["offender"].help_text = _("The other side then wins it outright, whatever the games so far.")
        if "decider" in self.fields:
            self.fields["decider"].help_text = _("Only if the series would otherwise be drawn.")

    def _rows(self) -> dict[str, TableInfo]:
        """Each game by the prefix of its fields. A forfeit of the table stands in every game that it is worth."""
        series, rules = self.judge.series_at(self.table)
        forfeited = series.shortest(rules) if self.table.verdict and "absent" in self.table.verdict.sheet else 0
        return {
            f"game{number}-": self.table if number <= forfeited else game_of_table(self.table, number)
            for number in range(1, series.length + 1)
        }
