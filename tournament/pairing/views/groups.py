"""Putting teams into groups, by lot or by hand."""

from collections.abc import Iterable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.limits import MAX_NAME_LENGTH
from tournament.pairing.services import groups
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot
from tournament.web.forms import EditForm, posted, refusals_on
from tournament.web.listing import listing
from tournament.web.organizer import actor_of, organizer_view, page


class ByLotForm(forms.Form):
    count = forms.IntegerField(
        label=_("Number of groups"),
        help_text=_("Lot 1 goes to group A, lot 2 to group B, and round again. Enter 1 to do away with groups."),
    )
    spread_units = forms.BooleanField(
        label=_("Spread each unit over the groups"),
        required=False,
        initial=True,
        help_text=_("Neighbouring lots change places where needed. Seeds still go to different groups."),
    )


class ByHandForm(EditForm):
    def __init__(self, data: QueryDict | None, teams: Iterable[TeamInfo]) -> None:
        super().__init__(data)
        self.teams = {f"group{team.number}": team for team in teams}
        for name, team in self.teams.items():
            widget = forms.TextInput({"list": "groups", "aria-label": team.label, "autocomplete": "off"})
            self.fields[name] = forms.CharField(
                required=False, max_length=MAX_NAME_LENGTH, initial=team.group, widget=widget
            )

    def lines(self) -> list[tuple[TeamInfo, forms.BoundField]]:
        return [(team, self[name]) for name, team in self.teams.items()]

    def moves(self) -> dict[int, str]:
        return {self.teams[name].number: group for name, group in self.edits().items()}


def ungrouped(snapshot: Snapshot) -> list[int]:
    """The teams that are playing and have no group, while others have one."""
    without = [team for team in snapshot.active if not snapshot.teams[team].group]
    return without if len(without) < len(snapshot.active) and snapshot.stage.number == 1 else []


@organizer_view
def the_groups(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    shown = listing(request, snapshot, list(snapshot.teams.values()), lambda team: [team.number])
    dealing = "count" in request.POST
    by_lot = ByLotForm(posted(request) if dealing else None)
    by_hand = ByHandForm(None if dealing else posted(request), shown.page)
    if by_lot.is_valid():
        with refusals_on(by_lot):
            groups.draw_groups(snapshot.event, actor_of(request), **by_lot.cleaned_data)
            return _saved(request)
    if by_hand.is_valid():
        with refusals_on(by_hand):
            groups.set_groups(snapshot.event, actor_of(request), by_hand.moves())
            return _saved(request)
    members = {
        name: [snapshot.teams[team] for team in teams if snapshot.teams[team].active]
        for name, teams in snapshot.stages[0].groups.items()
        if name
    }
    return page(
        request,
        snapshot,
        "pairing/groups.html",
        by_lot=by_lot,
        by_hand=by_hand,
        listing=shown,
        groups=list(members.items()),
        ungrouped=ungrouped(snapshot),
        settled={team for played in snapshot.rounds for team in played.teams},
    )


def _saved(request: HttpRequest) -> HttpResponse:
    messages.success(request, gettext("The groups are saved."))
    return redirect(request.get_full_path())
