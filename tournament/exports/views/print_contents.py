"""What goes on each print-out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext

from scoring.limits import MAX_TEAMS
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.core.network import link_for_others
from tournament.core.refusals import NotFound
from tournament.core.words import translate
from tournament.exports.queries.certificates import certificates_of, lacks_host, unit_certificates
from tournament.exports.workbooks.text import width_of
from tournament.models import Meet, Status
from tournament.pairing.queries.seats_by_name import places_by_name
from tournament.standings.queries.captions import how_placed, remarks_on, seat_name, standings_title, unit_notes
from tournament.standings.queries.charts import charted_stages, charts_of
from tournament.standings.queries.group_standings import by_group
from tournament.standings.queries.ruling_text import head_starts
from tournament.standings.queries.stage_ranking import ranking_of
from tournament.standings.queries.standings import Standings, standings_of, unit_standings
from tournament.standings.queries.winners import UNIT_PRIZES
from tournament.standings.views.rows import StandingLine, standing_line
from tournament.state.access import hall_mates
from tournament.state.halls import table_range
from tournament.state.judging import Judge
from tournament.state.records import RoundInfo, TableInfo, TeamInfo
from tournament.state.round_names import group_name, group_of, series_name, stage_name, table_name
from tournament.state.search import unit_order
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in, numbers_in

WIDEST_CROSS_TABLE = 20
WIDEST_WORD = 17
"""In digits, of a name in a narrow column."""


@dataclass(frozen=True)
class PrintOutContents:
    items: Sequence[object] = ()
    """The rows, slips or cards. A long run of them is printed in batches."""
    context: Mapping[str, object] = field(default_factory=dict)
    link: str = ""
    """Where one of its QR codes leads, if it has any."""
    whole: bool = True
    """False for one card out of many."""


class PrintedSeat(NamedTuple):
    team: TeamInfo
    name: str
    """Such as north-south, where the rules share sides out."""
    head_start: str | None
    """The mark that a ruling lets it start from."""
    total: str
    """Its points before the round, on the list of tables."""


class PrintedSeating(NamedTuple):
    table: TableInfo | None
    """None for a bye."""
    sides: Sequence[PrintedSeat]
    caption: str
    """Its group, and in a knock-out what it plays for."""
    games: Sequence[int]
    """The numbers of a series' games."""


class PrintedRank(NamedTuple):
    heading: str
    """Each group's standings are a list of their own."""
    standings: Standings
    line: StandingLine
    remark: str
    in_bracket: str
    """How far it got, which stands in place of its figures where a bracket ranks it."""


class PrintedCard(NamedTuple):
    holder: object
    link: str


def tables(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    played = chosen_round(request, snapshot)
    totals = _totals_before(snapshot, played)
    lines = [_seating(snapshot, played, table.teams, table, totals) for table in played.tables]
    byes = [_seating(snapshot, played, [team], None, totals) for team in played.byes]
    context = {
        "round": played,
        "sides": range(snapshot.game.sides),
        "captioned": any(line.caption for line in lines),
        "ranks_by": snapshot.game.ranks_by(played.rules) if totals else None,
        "starred": any("*" in total for total in totals.values()),
    }
    return PrintOutContents([*lines, *byes], context)


def names(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    played = chosen_round(request, snapshot)
    places = places_by_name(snapshot, played)
    seats = [(place, seat_name(played.table_of.get(place.team.number), place.team.number)) for place in places]
    return PrintOutContents(seats, {"round": played, "long_words": has_long_words(place.player for place in places)})


def slips(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    played = chosen_round(request, snapshot)
    return PrintOutContents(chosen_tables(request, snapshot, played), {"round": played})


def line_ups(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    played = chosen_round(request, snapshot)
    forms = [
        (match, snapshot.teams[team], snapshot.teams[other])
        for match in played.team_matches
        for team, other in (match.teams, match.teams[::-1])
    ]
    return PrintOutContents(forms, {"round": played, "places": range(snapshot.side_size)})


def signs(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    in_use = [table.number for played in snapshot.rounds for table in played.tables]
    first, last = snapshot.rules.first_table, max([table_range(snapshot)[-1], *in_use])
    asked, most = number_in(request.GET, "tables"), MAX_TEAMS // snapshot.game.sides
    if asked is not None and not 1 <= asked <= most:
        raise BadInput(_("Signs can be printed for 1 to %(most)s tables."), most=most)
    return PrintOutContents(range(first, first + asked if asked else last + 1), {"most": most})


def check_in(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    teams = [team for team in snapshot.teams.values() if team.status is not Status.DISQUALIFIED]
    if request.GET.get("order") == "unit":
        teams.sort(key=lambda team: (not team.unit, unit_order(team.unit)))
    return PrintOutContents(teams, {"places": range(snapshot.team_size)})


def referee_cards(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    referees = snapshot.event.referees.filter(revoked_at=None).order_by("id")
    asked = set(numbers_in(request.GET, "referee"))
    chosen = [referee for referee in referees if not asked or referee.pk in asked]
    if asked and not chosen:
        raise NotFound(_("This event has no such referee's card, or it has been revoked."))
    cards = [PrintedCard(referee, _link(request, "referee:home", referee.token)) for referee in chosen]
    return _cards(cards, len(referees))


def team_cards(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    only = number_in(request.GET, "team")
    teams = snapshot.teams.values() if only is None else [snapshot.team(only)]
    # A snapshot holds no private link.
    tokens = dict(snapshot.event.teams.values_list("id", "token"))
    cards = [PrintedCard(team, _link(request, "referee:team", tokens[team.id])) for team in teams if team.id in tokens]
    return _cards(cards, len(tokens))


def hall_poster(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    """Divisions that share a hall have one poster, and `?meet` asks for it in any other event of a meet."""
    event = snapshot.event
    meet = Meet.objects.filter(slug=event.meet_id).first() if "meet" in request.GET or hall_mates(event) else None
    link = _link(request, "meets:front", meet.slug) if meet else _link(request, "public:round", event.slug)
    return PrintOutContents([link], {"hall_only": not settings.PUBLIC_URL, "meet": meet}, link)


def sign_up_poster(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    link = _link(request, "signup:form", snapshot.event.slug)
    return PrintOutContents([link], {"hall_only": not settings.PUBLIC_URL}, link)


def standings(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    after, stage = number_in(request.GET, "after"), number_in(request.GET, "stage")
    ranked = standings_of(snapshot, after, stage=stage, group=request.GET.get("group"))
    entries = [entry for group in by_group(ranked) for entry in _printed_ranks(snapshot, group)]
    return PrintOutContents(entries, {"standings": ranked})


def units(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    heading = gettext("Unit standings") if snapshot.finished else gettext("Unit standings (provisional)")
    context = {"heading": heading, "figure": snapshot.game.figure, "notes": unit_notes(snapshot)}
    return PrintOutContents(unit_standings(snapshot), context)


def charts(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    """Return the cross tables and brackets to print, the latest stage first."""
    found = [chart for stage in reversed(charted_stages(snapshot)) for chart in charts_of(snapshot, stage)]
    return PrintOutContents(found, {"widest": WIDEST_CROSS_TABLE})


def certificates(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    each, places = request.GET.get("each"), number_in(request.GET, "places") or UNIT_PRIZES
    for_units = each == "unit" or not snapshot.rules.prize_places
    context = {"lacks_host": lacks_host(snapshot.event, for_units=for_units), "for_units": for_units}
    if for_units:
        return PrintOutContents(unit_certificates(snapshot, places), {**context, "places": places})
    return PrintOutContents(certificates_of(snapshot, each_player=each == "player"), context)


def chosen_round(request: HttpRequest, snapshot: Snapshot) -> RoundInfo:
    """Return the round asked for, or the latest. Never a draft, which would send people to the wrong tables."""
    number = number_in(request.GET, "round")
    return snapshot.round(len(snapshot.rounds) if number is None else number)


def chosen_tables(request: HttpRequest, snapshot: Snapshot, played: RoundInfo) -> list[PrintedSeating]:
    only = number_in(request.GET, "table")
    chosen = played.tables if only is None else [played.table(only)]
    return [_seating(snapshot, played, table.teams, table) for table in chosen]


def has_long_words(names: Iterable[str]) -> bool:
    """Whether a narrow column would have to break one of the names within a word."""
    return any(width_of(word, bold=True) > WIDEST_WORD for name in names for word in re.split("[ ·-]", name))


def _totals_before(snapshot: Snapshot, played: RoundInfo) -> dict[int, str]:
    """Return what ranks each team first as the round begins. A star marks one that waits for an earlier result."""
    stage = snapshot.stage_of(played)
    ranking = ranking_of(snapshot, stage, played.number - 1)
    if stage.format.eliminates or not ranking.rounds:
        return {}
    waiting = {team for earlier in ranking.rounds for table in earlier.uncounted for team in table.teams}
    return {row.team: f"{row.shown_total}{'*' * (row.team in waiting)}" for row in ranking.rows}


def _seating(
    snapshot: Snapshot,
    played: RoundInfo,
    teams: Sequence[int],
    table: TableInfo | None,
    totals: Mapping[int, str] | None = None,
) -> PrintedSeating:
    group = group_of(snapshot, played, teams[0])
    names = [group_name(group) if group else None, table_name(snapshot, table) if table else None]
    starts = head_starts(snapshot, table) if table else {}
    seats = [
        PrintedSeat(
            snapshot.teams[team].in_round(played.number, table.board if table else 0),
            seat_name(table, team),
            starts.get(team),
            totals.get(team, "") if totals else "",
        )
        for team in teams
    ]
    games = Judge(snapshot.game, played.rules).best_of(table) if table else 1
    caption = " · ".join(translate(name) for name in [*names, table and series_name(snapshot, table)] if name)
    return PrintedSeating(table, seats, caption, range(1, games + 1) if games > 1 else ())


def _printed_ranks(snapshot: Snapshot, ranked: Standings) -> list[PrintedRank]:
    heading, remarks = standings_title(ranked), remarks_on(snapshot, ranked)
    several_stages = len(ranked.tiebreaks_in) > 1
    placed = how_placed(snapshot, ranked)

    def entry(line: StandingLine) -> PrintedRank:
        team, stage = line.row.team, ranked.stage_of[line.row.team]
        wins = translate(line.through) if line.through else line.prize and line.prize.tier
        reached = placed.get(team, translate(stage_name(stage)) if several_stages else "")
        in_bracket = reached if stage.format.eliminates else ""
        remark = " · ".join(filter(None, [wins, "" if in_bracket else reached, remarks.get(team)]))
        return PrintedRank(heading, ranked, line, remark, in_bracket)

    return [entry(standing_line(snapshot, ranked, row)) for row in ranked.rows]


def _link(request: HttpRequest, route: str, argument: str) -> str:
    return link_for_others(request, reverse(route, args=[argument]))


def _cards(cards: Sequence[PrintedCard], out_of: int) -> PrintOutContents:
    return PrintOutContents(cards, link=cards[0].link if cards else "", whole=len(cards) == out_of)
