"""The line-up form, which a team's leader and the records desk share."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from tournament.core.words import gettext
from tournament.matches.queries import Boards, line_ups_are_out, next_line_up, sent_line_ups
from tournament.matches.services import send_line_up
from tournament.standings.views.rows import table_line
from tournament.state.access import team_by_token
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor
from tournament.state.records import MatchInfo, RoundInfo
from tournament.state.snapshot import Snapshot
from tournament.web.forms import posted, refusals_on


class LineUpForm(forms.Form):
    round = forms.IntegerField(widget=forms.HiddenInput)
    """So that a page left open since the round before does not name this round's players."""

    def __init__(self, data: QueryDict | None, snapshot: Snapshot, played: RoundInfo, team: int) -> None:
        super().__init__(data, prefix=str(team), initial={"round": played.number})
        self.team, self.tables = snapshot.teams[team], played.table_of[team].tables
        self.sent = sent_line_ups(played).get(team)
        self.places, choices = range(snapshot.side_size), list(enumerate(self.team.players, start=1))
        for table, positions in zip(self.tables, next_line_up(snapshot, played, team), strict=True):
            widget = forms.Select({"aria-label": gettext("Table %(table)s") % {"table": table.number}})
            for place, position in enumerate(positions):
                self.fields[f"{table.board}-{place}"] = forms.TypedChoiceField(
                    choices=choices, coerce=int, initial=position, widget=widget, show_hidden_initial=True
                )

    def is_edited(self) -> bool:
        """Whether it differs from what its page showed, which a leader may have overtaken since."""
        return any(name != "round" for name in self.changed_data)

    def lines(self) -> list[tuple[int, list[forms.BoundField]]]:
        return [(table.number, [self[f"{table.board}-{place}"] for place in self.places]) for table in self.tables]

    def boards(self) -> Boards:
        return [[self.cleaned_data[f"{table.board}-{place}"] for place in self.places] for table in self.tables]


@never_cache
def own_line_up(request: HttpRequest, token: str) -> HttpResponse:
    own = team_by_token(token)
    snapshot = snapshot_of(own.event.slug)
    played, team = snapshot.current, snapshot.team(own.number)
    context = {"snapshot": snapshot, "event": snapshot.event, "team": team, "token": token, "round": played}
    if not played or not isinstance(match := played.table_of.get(team.number), MatchInfo):
        return render(request, "matches/own_line_up.html", context)
    form = LineUpForm(posted(request), snapshot, played, team.number)
    if form.is_valid():
        with refusals_on(form):
            actor = Actor(gettext("The card of number %(team)s") % {"team": team.number})
            send_line_up(snapshot.event, actor, form.cleaned_data["round"], team.number, form.boards(), by_team=True)
            return redirect(request.path)
    opponent = next(snapshot.teams[other] for other in match.teams if other != team.number)
    out = line_ups_are_out(snapshot, match) and table_line(snapshot, match)
    shown = {**context, "form": form, "opponent": opponent, "line": out}
    return render(request, "matches/own_line_up.html", shown, status=400 if form.errors else 200)
