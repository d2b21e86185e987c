"""What goes on each print-out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from scoring.limits import MAX_TEAMS
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.models import Status
from tournament.network import link_for_others
from tournament.queries.certificates import certificates_of
from tournament.queries.facts import RoundInfo, TableInfo, TeamInfo
from tournament.queries.search import pinyin_order
from tournament.queries.snapshot import Snapshot
from tournament.queries.standings import standings_of
from tournament.refusals import NotFound
from tournament.sheets.workbooks.standings_page import standings_title
from tournament.web.forms import number_in
from tournament.web.lines import line_of_team, standing_line, table_line


@dataclass(frozen=True)
class Contents:
    items: Sequence[object] = ()
    """The rows, slips or cards. A long run of them is printed in batches."""
    context: Mapping[str, object] = field(default_factory=dict)
    link: str = ""
    """Where one of its QR codes leads, if it has any."""


class Place(NamedTuple):
    player: str
    team: TeamInfo
    table: TableInfo | None

    @property
    def initial(self) -> str:
        return pinyin_order(self.player)[0][:1].upper()


class Card(NamedTuple):
    holder: object
    link: str


def tables(request: HttpRequest, snapshot: Snapshot) -> Contents:
    played = _chosen_round(request, snapshot)
    lines = [table_line(snapshot, table) for table in played.tables]
    byes = [line_of_team(snapshot, played, team) for team in played.byes]
    return Contents([*lines, *byes], {"round": played, "sides": range(snapshot.game.sides)})


def names(request: HttpRequest, snapshot: Snapshot) -> Contents:
    played = _chosen_round(request, snapshot)
    teams = [snapshot.teams[number] for number in sorted(played.teams)]
    places = [Place(player, team, played.table_of.get(team.number)) for team in teams for player in team.players]
    return Contents(sorted(places, key=lambda place: pinyin_order(place.player)), {"round": played})


def slips(request: HttpRequest, snapshot: Snapshot) -> Contents:
    played, only = _chosen_round(request, snapshot), number_in(request.GET, "table")
    chosen = played.tables if only is None else [played.table(only)]
    context = {"round": played, "game_part": f"games/{snapshot.game.key}/printed_slip.html"}
    return Contents([table_line(snapshot, table) for table in chosen], context)


def signs(request: HttpRequest, snapshot: Snapshot) -> Contents:
    in_use = [table.number for played in snapshot.rounds for table in played.tables]
    needed = max(1, len(snapshot.active) // snapshot.game.sides, *in_use)
    asked, most = number_in(request.GET, "tables"), MAX_TEAMS // snapshot.game.sides
    if asked is not None and not 1 <= asked <= most:
        raise BadInput(_("Signs can be printed for 1 to %(most)s tables."), most=most)
    return Contents(range(1, (asked or needed) + 1), {"most": most})


def check_in(request: HttpRequest, snapshot: Snapshot) -> Contents:
    teams = [team for team in snapshot.teams.values() if team.status is not Status.DISQUALIFIED]
    if request.GET.get("order") == "unit":
        teams.sort(key=lambda team: (not team.unit, pinyin_order(team.unit)))
    return Contents(teams, {"places": range(snapshot.team_size)})


def referee_cards(request: HttpRequest, snapshot: Snapshot) -> Contents:
    referees = snapshot.event.referees.filter(revoked_at=None).order_by("id")
    chosen = [referee for referee in referees if number_in(request.GET, "referee") in (None, referee.pk)]
    if request.GET.get("referee") and not chosen:
        raise NotFound(_("This event has no such referee's card, or it has been revoked."))
    return _cards([Card(referee, _link(request, "referee:home", referee.token)) for referee in chosen])


def team_cards(request: HttpRequest, snapshot: Snapshot) -> Contents:
    only = number_in(request.GET, "team")
    teams = snapshot.teams.values() if only is None else [snapshot.team(only)]
    # A snapshot holds no private link.
    tokens = dict(snapshot.event.teams.values_list("id", "token"))
    return _cards([Card(team, _link(request, "referee:team", tokens[team.id])) for team in teams if team.id in tokens])


def hall_poster(request: HttpRequest, snapshot: Snapshot) -> Contents:
    link = _link(request, "public:round", snapshot.event.slug)
    return Contents([link], {"hall_only": not settings.PUBLIC_URL}, link)


def sign_up_poster(request: HttpRequest, snapshot: Snapshot) -> Contents:
    link = _link(request, "signup:form", snapshot.event.slug)
    return Contents([link], {"hall_only": not settings.PUBLIC_URL}, link)


def standings(request: HttpRequest, snapshot: Snapshot) -> Contents:
    ranked = standings_of(snapshot, number_in(request.GET, "after"))
    lines = [standing_line(snapshot, ranked, row) for row in ranked.rows]
    return Contents(lines, {"standings": ranked, "heading": standings_title(ranked)})


def certificates(request: HttpRequest, snapshot: Snapshot) -> Contents:
    return Contents(certificates_of(snapshot, each_player=request.GET.get("each") == "player"))


def _chosen_round(request: HttpRequest, snapshot: Snapshot) -> RoundInfo:
    """Always a published one: a draft on the wall would send people to the wrong tables."""
    number = number_in(request.GET, "round")
    return snapshot.round(len(snapshot.rounds) if number is None else number)


def _link(request: HttpRequest, route: str, argument: str) -> str:
    return link_for_others(request, reverse(route, args=[argument]))


def _cards(cards: Sequence[Card]) -> Contents:
    return Contents(cards, link=cards[0].link if cards else "")
