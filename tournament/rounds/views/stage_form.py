"""The form for a later stage, whether it is to start now or is only planned."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict

from django import forms
from django.http import QueryDict

from scoring.fields import write_fields
from scoring.formats import FORMATS, reads_rule
from scoring.limits import MAX_NAME_LENGTH
from scoring.messages import pgettext
from scoring.stages import StageRequest, Take
from tournament.core.words import gettext
from tournament.core.words import gettext_lazy as _
from tournament.events.views.rules_form import StageRulesForm
from tournament.state.snapshot import Snapshot
from tournament.web.forms import NumbersField

USUAL_QUALIFIERS = 8
_BYES = {"-", "—", "bye", "轮空"}
_VERSUS = {"v", "vs", "对"}


class StageForm(StageRulesForm):
    LAYOUT = ("sections", "bracket", "seed", "take", "mix_groups")

    teams = forms.IntegerField(
        label=_("Teams that go through", pgettext("singles", "Players who go through")),
        help_text=_("In all. Each group sends as many as all can, and the best of the next-placed fill up."),
    )
    carry_points = forms.BooleanField(
        label=_("Carry the points over"),
        required=False,
        help_text=_(
            "If not, every team starts again from nothing.",
            pgettext("singles", "If not, every player starts again from nothing."),
        ),
    )
    take = forms.ChoiceField(
        label=_("Who goes through from groups"),
        required=False,
        choices=[(Take.BY_GROUP.value, _("By place in the group")), (Take.OVERALL.value, _("The best overall"))],
    )
    mix_groups = forms.NullBooleanField(
        label=_("Do those from different groups meet?"),
        required=False,
        widget=forms.Select(
            choices=[
                ("", _("Yes, unless the groups are men's and women's")),
                ("True", _("Yes, mix them all")),
                ("False", _("No, each group plays on by itself")),
            ]
        ),
    )
    groups = forms.IntegerField(
        label=_("Number of new groups"), required=False, help_text=_("Dealt in a snake by seed: A, B, C, C, B, A.")
    )
    seed = forms.CharField(
        label=_("Seed for a draw from pots"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        help_text=_("With one, each pot of seeds is drawn into the groups in place of the snake."),
    )
    sections = NumbersField(
        label=_("Sections"),
        required=False,
        max_length=200,
        help_text=_("4 4 has the top four play for places 1 to 4, and the next four for 5 to 8."),
    )
    bracket = forms.CharField(
        label=_("Your own bracket"),
        required=False,
        max_length=50_000,
        help_text=_("From top to bottom, such as A1 B2 B1 A2. Seeds' numbers work too, and - is a bye."),
    )

    def __init__(self, data: QueryDict | None, snapshot: Snapshot, teams: int, planned: StageRequest | None) -> None:
        # A later stage is most often a final, so the formats that put teams out come first.
        formats = sorted(snapshot.game.formats, key=lambda one: (not one.eliminates, not one.scheduled))
        self.start = planned or StageRequest(teams, {"format": formats[0].key})
        super().__init__(data, snapshot.game, write_fields(snapshot.rules) | dict(self.start.rules), formats)
        self.initial.update({key: value for key, value in asdict(self.start).items() if key in self.declared_fields})
        self.initial["sections"] = " ".join(map(str, self.start.sections))
        self.initial["bracket"] = " ".join(str(line or "-") for line in self.start.bracket)
        self.fields["bracket"].widget.attrs["placeholder"] = gettext("Left empty, it is seeded as usual")
        if snapshot.game.sides > 2:
            del self.fields["bracket"]

    def layout(self) -> list[forms.BoundField]:
        return [self[name] for name in self.LAYOUT if name in self.fields]

    def layout_unfolded(self) -> bool:
        return any(field.errors or field.value() not in (None, "", Take.BY_GROUP) for field in self.layout())

    def request(self) -> StageRequest:
        given, rules = self.cleaned_data, {**self.start.rules, **self.overrides}
        chosen = FORMATS[rules["format"]]
        return StageRequest(
            teams=given["teams"],
            rules={key: value for key, value in rules.items() if reads_rule(chosen, key)},
            carry_points=given["carry_points"],
            take=Take(given["take"] or Take.BY_GROUP),
            groups=given["groups"],
            seed=given["seed"],
            sections=given["sections"] or (),
            bracket=_lines(given.get("bracket", "")),
            mix_groups=given["mix_groups"],
        )


def usual_qualifiers(group_sizes: Sequence[int], sides: int) -> int:
    """Return two from each group, or else the top eight, or half of a small field."""
    if len(group_sizes) > 1:
        return 2 * len(group_sizes)
    return max(sides, min(USUAL_QUALIFIERS, sum(group_sizes) // 2) // sides * sides)


def _lines(typed: str) -> list[str | int | None]:
    words = re.findall(r"[^\s,;:、]+", unicodedata.normalize("NFKC", typed))
    return [
        None if word.casefold() in _BYES else int(word) if word.isdecimal() and len(word) < 6 else word
        for word in words
        if word.casefold() not in _VERSUS
    ]
