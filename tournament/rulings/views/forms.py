"""The kinds of ruling that an event offers, and the form for each."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from scoring.messages import gettext_noop, pgettext
from scoring.standings import POINTS
from tournament.core.words import gettext, translate
from tournament.models import RulingKind
from tournament.rulings.services import Decision
from tournament.standings.queries.ruling_text import ties
from tournament.state.snapshot import Snapshot
from tournament.web.forms import NumbersField, reason_field

TABLE = "table"
DISQUALIFY, REINSTATE = "disqualify", "reinstate"

_OTHER_LABELS = {
    TABLE: gettext_noop("Table ruled against a team", pgettext("singles", "Table ruled against a player")),
    DISQUALIFY: gettext_noop("Disqualification"),
    REINSTATE: gettext_noop("Reinstatement"),
}
_EXPLANATIONS: dict[str, str] = {
    RulingKind.WARNING: gettext_noop("A warning is kept on record, and changes no points."),
    RulingKind.PENALTY: gettext_noop(
        "Changes the team's total, and so its rank. Its opponents' figures stay.",
        pgettext("singles", "Changes the player's total, and so their rank. Their opponents' figures stay."),
    ),
    RulingKind.HEAD_START: gettext_noop(
        "For the team that was kept waiting, not the late one. It holds for this round's table."
    ),
    TABLE: gettext_noop("The other side wins the table. Choose the table, then check its result and give the reason."),
    RulingKind.ORDER: gettext_noop(
        "Overrides the tie-breaks, after a play-off hand for example. It holds while they stay level."
    ),
    RulingKind.NO_PRIZE: gettext_noop(
        "The team keeps its rank, and its prize goes to the next team.",
        pgettext("singles", "The player keeps their rank, and their prize goes to the next player."),
    ),
    RulingKind.NO_PLACE: gettext_noop(
        "The team keeps its rank, and the next team goes through in its place.",
        pgettext("singles", "The player keeps their rank, and the next player goes through in their place."),
    ),
    DISQUALIFY: gettext_noop(
        "The team ranks last and plays no more. It can be reinstated.",
        pgettext("singles", "The player ranks last and plays no more, but can be reinstated."),
    ),
    REINSTATE: gettext_noop(
        "Revokes a disqualification. The team has its rank back, and plays on unless it had withdrawn before.",
        pgettext(
            "singles",
            "Revokes a disqualification. The player has their rank back, and plays on unless they had withdrawn.",
        ),
    ),
}


@dataclass(frozen=True)
class Kind:
    key: str
    label: str
    explanation: str


def kinds_offered(snapshot: Snapshot) -> dict[str, Kind]:
    possible = {
        RulingKind.HEAD_START: snapshot.game.head_start is not None,
        TABLE: snapshot.game.sides == 2,
        RulingKind.ORDER: not snapshot.stage.format.eliminates or bool(ties(snapshot)),
    }
    return {
        key: Kind(
            key, gettext(_OTHER_LABELS[key]) if key in _OTHER_LABELS else str(RulingKind(key).label), gettext(why)
        )
        for key, why in _EXPLANATIONS.items()
        if possible.get(key, True)
    }


class RulingForm(forms.Form):
    def __init__(self, data: QueryDict | None, snapshot: Snapshot, kind: str, **options: Any) -> None:
        super().__init__(data, **options)
        if kind == RulingKind.ORDER:
            self.fields["teams"] = NumbersField(
                label=gettext("Team numbers, best first", pgettext("singles", "Player numbers, best first")),
                max_length=50_000,
            )
        elif kind == RulingKind.HEAD_START:
            self.fields["mark"] = forms.CharField(label=gettext("Starts from"), max_length=20)
            if snapshot.is_team_event:
                hint = gettext("Leave it empty for every table of the match.")
                self.fields["table"] = forms.IntegerField(label=gettext("Table no."), required=False, help_text=hint)
        elif kind == RulingKind.PENALTY:
            hint = gettext("Negative to deduct, such as -2.")
            self.fields[POINTS] = forms.FloatField(label=gettext("Points"), required=False, help_text=hint)
            if figure := snapshot.game.figure:
                self.fields[figure.key] = forms.IntegerField(
                    label=translate(figure.label), required=False, help_text=hint
                )
        self.fields["reason"] = reason_field(required=True, help_text=gettext("Only organizers see the reason."))

    def decision(self, kind: RulingKind, team: int | None) -> Decision:
        values = {key: value for key, value in self.cleaned_data.items() if key not in ("teams", "reason")}
        return Decision(kind, self.cleaned_data.get("teams") or ([team] if team else []), values)
