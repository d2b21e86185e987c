"""The standings, the brackets, the cross tables and the units' standings, for organizers and public alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from scoring.messages import BadInput, gettext_noop
from scoring.standings import Row, TieBreak
from tournament.standings.queries.advancement import Advancement, advancement_in_bracket
from tournament.standings.queries.bracket_parts import bracket_parts
from tournament.standings.queries.captions import how_ranked, ranking_notes, rulings_on, unit_notes
from tournament.standings.queries.charts import charted_stages
from tournament.standings.queries.cross_tables import cross_table
from tournament.standings.queries.players import player_records
from tournament.standings.queries.standings import Standings, standings_of, unit_standings
from tournament.standings.views.rows import StandingLine, standing_line
from tournament.state.records import StageInfo
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in
from tournament.web.listing import PAGE_SIZE, listing

BRACKET_PARTS_PER_PAGE = 12
GROUPS_PER_PAGE = 8


@dataclass(frozen=True)
class MarkedLine:
    """A line of the standings, with all that a reader needs to understand its place."""

    standing: StandingLine
    rank_in_group: int | None
    advancement: Advancement | None
    tier: str
    rulings: Sequence[str]


@dataclass(frozen=True)
class Section:
    """The lines whose figures come from one stage."""

    stage: StageInfo
    rank_by: TieBreak
    tiebreaks: Sequence[TieBreak]
    lines: Sequence[MarkedLine]

    @property
    def by_bracket(self) -> bool:
        return self.stage.format.eliminates

    @property
    def how_ranked(self) -> str:
        return how_ranked(self.rank_by, self.tiebreaks)


def standings_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """Build what is shown by `parts/standings.html`."""
    after, stage = number_in(request.GET, "after"), number_in(request.GET, "stage")
    standings = standings_of(snapshot, after, stage=stage, group=request.GET.get("group"))
    shown = listing(request, snapshot, standings.rows, lambda row: [row.team])
    sections = sections_of(snapshot, standings, shown.page)
    return {
        **_navigation(snapshot),
        "standings": standings,
        "listing": shown,
        "sections": sections,
        "grouped": any(stage.group_names for stage in snapshot.stages),
        "rounds": snapshot.rounds_of(standings.stage) if standings.stage else snapshot.rounds,
        "explained": list({(one.rank_by, *one.tiebreaks): one for one in sections if not one.by_bracket}.values()),
        "ranking_notes": ranking_notes(snapshot, standings),
    }


def sections_of(snapshot: Snapshot, standings: Standings, rows: Iterable[Row]) -> list[Section]:
    """Build what is shown by `parts/standings_table.html`."""
    return [
        Section(
            stage,
            standings.rank_by_in[stage],
            standings.tiebreaks_in[stage],
            _marked(snapshot, standings, stage, list(own)),
        )
        for stage, own in groupby(rows, lambda row: standings.stage_of[row.team])
    ]


def charts_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """Build what is shown by `parts/charts.html`: a stage's brackets or cross tables, by default the latest begun."""
    navigation, number = _navigation(snapshot), number_in(request.GET, "stage")
    latest_first = sorted(navigation["charted"], key=lambda one: (one.number > len(snapshot.stages), -one.number))
    stage = next((one for one in latest_first if number in (None, one.number)), None)
    if stage is None:
        if number is not None and not 1 <= number <= len(snapshot.stages):
            raise BadInput(gettext_noop("There is no stage %(stage)s."), stage=number)
        return navigation
    if stage.format.eliminates:
        parts = bracket_parts(snapshot, stage)
        shown = listing(request, snapshot, parts, lambda part: part.teams, BRACKET_PARTS_PER_PAGE)
        return {**navigation, "stage": stage, "listing": shown, "parts": shown.page}
    groups = [(name, teams) for name, teams in snapshot.scheduled_teams(stage).items() if teams]
    page = listing(request, snapshot, groups, lambda group: group[1], GROUPS_PER_PAGE)
    crosses = [cross_table(snapshot, stage, name) for name, _teams in page.page]
    return {**navigation, "stage": stage, "listing": page, "crosses": crosses}


def units_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """Build what is shown by `parts/units.html`."""
    page = Paginator(unit_standings(snapshot), PAGE_SIZE).get_page(request.GET.get("page"))
    figure = snapshot.game.figure
    lines = [(row, figure and figure.shown(row.figure), [snapshot.teams[team] for team in row.teams]) for row in page]
    return {**_navigation(snapshot), "page": page, "lines": lines, "notes": unit_notes(snapshot)}


def players_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """Build what is shown by `matches/players.html`."""
    shown = listing(request, snapshot, player_records(snapshot), lambda record: [record.team.number])
    return {**_navigation(snapshot), "listing": shown}


def _navigation(snapshot: Snapshot) -> dict[str, Any]:
    """Build what is shown by `parts/standings_views.html`."""
    kinds = [stage.format.eliminates for stage in snapshot.stages if stage.format.scheduled]
    return {
        "charted": charted_stages(snapshot),
        "charts_share_a_name": len(set(kinds)) < len(kinds),
        "has_units": any(team.unit for team in snapshot.teams.values()),
    }


def _marked(snapshot: Snapshot, standings: Standings, stage: StageInfo, rows: Sequence[Row]) -> list[MarkedLine]:
    after = standings.rounds[-1].number if standings.rounds else 0
    begun = stage.seeded or snapshot.rounds
    advancements = advancement_in_bracket(snapshot, stage, after) if stage.format.eliminates and begun else {}
    rulings = rulings_on(snapshot, standings)
    lines = [standing_line(snapshot, standings, row) for row in rows]
    return [
        MarkedLine(
            line,
            rank_in_group=None if standings.group else standings.rank_in_group.get(row.team),
            advancement=advancements.get(row.team),
            tier=_tier(standings, line, advancements.get(row.team)),
            rulings=rulings.get(row.team, ()),
        )
        for row, line in zip(rows, lines, strict=True)
    ]


def _tier(standings: Standings, line: StandingLine, advancement: Advancement | None) -> str:
    """Not named while a team still plays for it in a bracket, or in a group that may lead on to another stage."""
    in_a_group = line.team.number in standings.rank_in_group
    premature = not standings.final and (advancement.playing if advancement else in_a_group)
    return line.prize.tier if line.prize and not premature else ""
