"""The list of teams, and one team."""

from dataclasses import asdict, replace
from typing import cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.limits import MAX_NAME_LENGTH
from scoring.messages import BadInput, gettext_noop, pgettext
from tournament.core.refusals import InvalidState
from tournament.core.words import gettext, join_sentences
from tournament.core.words import gettext_lazy as _
from tournament.models import Event, Status
from tournament.pairing.queries.free_seats import free_seats
from tournament.standings.queries.advancement import advancement_of
from tournament.standings.views.rows import line_of_team
from tournament.state.cache import snapshot_of
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.queries import leaders_phones_of, phones_of
from tournament.teams.services import teams
from tournament.teams.services.entries import Person, TeamEntry, reserves_beside
from tournament.teams.services.substitutions import first_round_of_substitute, substitute
from tournament.web.forms import EditForm, number_in, posted, reason_field, refusals_on
from tournament.web.listing import listing
from tournament.web.organizer import actor_of, organizer_view, page, warn


class TeamForm(EditForm):
    unit = forms.CharField(
        label=_("Unit"), required=False, max_length=MAX_NAME_LENGTH, widget=forms.TextInput({"list": "units"})
    )
    name = forms.CharField(
        label=_("Team name, if it has one", pgettext("singles", "Alias, if any")),
        required=False,
        max_length=MAX_NAME_LENGTH,
    )
    group = forms.CharField(
        label=_("Group"), required=False, max_length=MAX_NAME_LENGTH, widget=forms.TextInput({"list": "groups"})
    )
    leader = forms.CharField(label=_("Leader, if any"), required=False, max_length=MAX_NAME_LENGTH)
    leader_phone = forms.CharField(label=_("Phone"), required=False, max_length=MAX_NAME_LENGTH, widget=forms.TelInput)
    fixed_table = forms.IntegerField(
        label=_("Fixed table"),
        required=False,
        help_text=_(
            "For a team that cannot move: it plays at this table in every round paired from now on.",
            pgettext(
                "singles", "For a player who cannot move: they play at this table in every round paired from now on."
            ),
        ),
    )
    reason = reason_field(help_text=_("Needed if you correct a name, now that play has begun."))

    def __init__(
        self,
        data: QueryDict | None,
        snapshot: Snapshot,
        team: TeamInfo | None = None,
        *,
        entry: TeamEntry | None = None,
        size: int | None = None,
    ) -> None:
        entry = teams.entry_of(team) if team else entry
        super().__init__(data, initial=(asdict(entry) if entry else {}) | {"fixed_table": team and team.fixed_table})
        size, given = size or snapshot.team_size, entry.players if entry else ()
        self.groups = snapshot.stages[0].group_names
        self.places = range(1, max(size + reserves_beside(size, snapshot), len(given)) + 1)
        self.play_has_begun = bool(snapshot.rounds)
        self.is_team_event = snapshot.is_team_event and size > 1
        if not self.is_team_event and not (entry and entry.leader):
            del self.fields["leader"], self.fields["leader_phone"]
        self.units = sorted({team.unit for team in snapshot.teams.values()} - {""})
        for place in self.places:
            player = given[place - 1] if place <= len(given) else Person("")
            if place > size:
                label = gettext("Reserve %(place)s") % {"place": place - size}
            else:
                label = gettext("Player %(place)s") % {"place": place} if size > 1 else gettext("Player")
            # Where there are players to spare, any of them may be dropped.
            self.fields[f"player{place}"] = forms.CharField(
                label=label, max_length=MAX_NAME_LENGTH, initial=player.name, required=max(len(given), place) <= size
            )
            self.fields[f"phone{place}"] = forms.CharField(
                label=_("Phone"),
                required=False,
                max_length=MAX_NAME_LENGTH,
                initial=player.phone,
                widget=forms.TelInput,
            )
        self.former = [f"former{place}" for place, _name in enumerate(team.former_players if team else ())]
        for key, name in zip(self.former, team.former_players if team else (), strict=True):
            self.fields[key] = forms.CharField(label=_("Played earlier"), max_length=MAX_NAME_LENGTH, initial=name)

    def former_players(self) -> list[forms.BoundField]:
        return [self[key] for key in self.former]

    def players(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"player{place}"], self[f"phone{place}"]) for place in self.places]

    def revised(self, old: TeamEntry) -> TeamEntry:
        """Return an entry with the fields that were edited, and no others, replaced."""
        edits = self.edits()
        shown = sum(bool(self.data.get(name.html_initial_name)) for name, _phone in self.players())
        if (
            shown
            and old.players
            and shown != len(old.players)
            and any(key.startswith(("player", "phone")) for key in edits)
        ):
            raise InvalidState(gettext_noop("The players have changed since this page was opened. Open it again."))
        players = []
        for place in self.places:
            before = old.players[place - 1] if place <= len(old.players) else Person("")
            player = Person(edits.get(f"player{place}", before.name), edits.get(f"phone{place}", before.phone))
            if player.name or (player.phone and not before.name):  # Emptying a name drops that player.
                players.append(player)
        adds = any(edits.get(f"player{place}") for place in self.places[len(old.players) :])
        if self.play_has_begun and adds and len(players) == len(old.players):  # It would pass for a corrected spelling.
            raise BadInput(gettext_noop("To put one player in another's place, bring in a substitute."))
        details = {key: edits[key] for key in ("unit", "name", "group", "leader", "leader_phone") if key in edits}
        if details.get("leader") == "":
            details.setdefault("leader_phone", "")
        return replace(old, players=players, **details)

    def entry(self) -> TeamEntry:
        """Return a new entry, as it was typed."""
        return self.revised(TeamEntry(()))


class SubstitutionForm(forms.Form):
    position = forms.TypedChoiceField(label=_("Who leaves"), coerce=int, widget=forms.RadioSelect)
    name = forms.CharField(label=_("Substitute's name"), max_length=MAX_NAME_LENGTH)
    phone = forms.CharField(label=_("Phone"), required=False, max_length=MAX_NAME_LENGTH, widget=forms.TelInput)
    reason = reason_field(required=True)

    def __init__(self, data: QueryDict | None, team: TeamInfo) -> None:
        super().__init__(data, auto_id="substitute_%s", initial={"position": 1} if len(team.players) == 1 else {})
        cast(forms.ChoiceField, self.fields["position"]).choices = list(enumerate(team.players, start=1))


class StatusForm(forms.Form):
    status = forms.TypedChoiceField(choices=Status.choices, coerce=Status, widget=forms.HiddenInput)
    reason = reason_field()


def offer_of_seat(event: Event, team: int) -> str | None:
    """Return the page that fills a free seat, if a team that has just come could take one, or has just left one."""
    snapshot = snapshot_of(event.slug)
    current = snapshot.current
    if not current or current.complete:
        return None
    offered = any(team == seat.leaver or team in seat.takers for seat in free_seats(snapshot, current))
    return reverse("organizer:latecomer", args=[event.slug, current.number]) if offered else None


@organizer_view
def all_teams(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    shown = listing(request, snapshot, list(snapshot.teams.values()), lambda team: [team.number])
    phones = phones_of(snapshot.event, [team.number for team in shown.page])
    leaders = leaders_phones_of(snapshot.event) if any(team.leader for team in shown.page) else {}
    lines = [(team, list(filter(None, [leaders.get(team.number), *phones[team.number]]))) for team in shown.page]
    return page(
        request, snapshot, "teams/teams.html", listing=shown, lines=lines, groups=snapshot.stages[0].group_names
    )


@organizer_view
def new_team(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form = TeamForm(posted(request), snapshot)
    if form.is_valid():
        with refusals_on(form):
            entry, last_seen = form.entry(), number_in(request.POST, "last_seen")
            entered = teams.enter_teams(snapshot.event, actor_of(request), [entry], last_seen=last_seen)
            done = gettext(
                "%(names)s entered as team %(team)s.", pgettext("singles", "%(names)s entered as player %(team)s.")
            )
            names = snapshot_of(snapshot.event.slug).team(entered.numbers[0]).label
            messages.success(request, done % {"names": names, "team": entered.numbers[0]})
            warn(request, (warning for _team, warning in entered.warnings))
            if offer := offer_of_seat(snapshot.event, entered.numbers[0]):
                return redirect(offer)
            return redirect(
                "organizer:new-team" if "another" in request.POST else "organizer:teams", snapshot.event.slug
            )
    return page(request, snapshot, "teams/new_team.html", form=form, last_seen=max(snapshot.teams, default=0))


@organizer_view
def one_team(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    team = snapshot.team(number)
    form = TeamForm(posted(request), snapshot, team)
    if form.is_valid():
        with refusals_on(form):
            reason = form.cleaned_data["reason"]
            table = {name: value for name, value in form.edits().items() if name == "fixed_table"}
            former = [form.edits().get(field.name, field.initial) for field in form.former_players()]
            warnings = teams.edit_team(
                snapshot.event, actor_of(request), number, reason, revise=form.revised, former_players=former, **table
            )
            names = snapshot_of(snapshot.event.slug).team(number).label
            messages.success(
                request,
                gettext("Team %(team)s saved: %(names)s.", pgettext("singles", "Player %(team)s saved: %(names)s."))
                % {"team": number, "names": names},
            )
            warn(request, warnings)
            return redirect("organizer:teams", snapshot.event.slug)
    played = [(played, line_of_team(snapshot, played, number)) for played in snapshot.rounds]
    return page(
        request,
        snapshot,
        "teams/team.html",
        team=team,
        form=form,
        advancement=advancement_of(snapshot, number),
        played=played,
        substitution=SubstitutionForm(None, team),
        first_round=first_round_of_substitute(snapshot, number),
    )


@require_POST
@organizer_view
def substitution(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    form = SubstitutionForm(request.POST, snapshot.team(number))
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            person = Person(given["name"], given["phone"])
            warnings = substitute(snapshot.event, actor_of(request), number, given["position"], person, given["reason"])
            told = {"name": person.name, "round": first_round_of_substitute(snapshot, number)}
            messages.success(request, gettext("%(name)s plays from round %(round)s on.") % told)
            warn(request, warnings)
            return redirect("organizer:team", snapshot.event.slug, number)
    back = reverse("organizer:team", args=[snapshot.event.slug, number])
    return page(request, snapshot, "organizer/form.html", title=_("Bring in a substitute"), form=form, back=back)


@require_POST
@organizer_view
def change_status(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    form = StatusForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            status, reason = form.cleaned_data["status"], form.cleaned_data["reason"]
            warnings = teams.edit_team(snapshot.event, actor_of(request), number, reason, status=status)
            told = {"team": number, "names": snapshot.team(number).label, "status": status.label}
            messages.success(
                request,
                gettext(
                    "Team %(team)s, %(names)s: %(status)s.",
                    pgettext("singles", "Player %(team)s, %(names)s: %(status)s."),
                )
                % told,
            )
            warn(request, warnings)
            if offer := offer_of_seat(snapshot.event, number):
                return redirect(offer)
            return redirect("organizer:teams", snapshot.event.slug)
    return page(
        request,
        snapshot,
        "organizer/form.html",
        title=gettext("Team %(team)s", pgettext("singles", "Player %(team)s")) % {"team": number},
        button=_("Save"),
        form=form,
    )


@require_POST
@organizer_view
def remove(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    teams.remove_teams(snapshot.event, actor_of(request), [number])
    messages.success(request, gettext("%(names)s removed.") % {"names": snapshot.team(number).label})
    return redirect("organizer:teams", snapshot.event.slug)


@organizer_view
def remove_all(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    form, back = forms.Form(posted(request)), reverse("organizer:teams", args=[snapshot.event.slug])
    if form.is_valid():
        with refusals_on(form):
            teams.remove_teams(snapshot.event, actor_of(request), None)
            return redirect(back)
    explanation = gettext(
        "This removes all %(teams)s teams, so that you can import the right list.",
        pgettext("singles", "This removes all %(teams)s players, so that you can import the right list."),
    )
    draw = gettext("The draw is undone too.") if snapshot.event.drawn_at else ""
    return page(
        request,
        snapshot,
        "organizer/form.html",
        title=gettext("Remove all teams", pgettext("singles", "Remove all players")),
        explanation=join_sentences(f"{explanation % {'teams': len(snapshot.teams)}} {draw}"),
        form=form,
        destructive=True,
        back=back,
    )
