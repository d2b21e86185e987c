"""Tables and standings joined to their teams, as the shared templates in `parts/` show them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

from django.http import HttpRequest

from scoring.messages import Message
from scoring.pairing import Reason, draw_digest
from scoring.prizes import Prize
from scoring.standings import Row, TieBreak
from scoring.verdicts import Earned
from tournament.pairing.queries.seat_explanations import how_paired
from tournament.standings.queries.captions import seat_name
from tournament.standings.queries.next_stage import qualification_in
from tournament.standings.queries.standings import Standings
from tournament.state.records import RoundInfo, TableInfo, TeamInfo
from tournament.state.round_names import group_name, group_of, series_name, table_name
from tournament.state.series_text import game_lines
from tournament.state.snapshot import Snapshot
from tournament.web.listing import listing

Rows = Mapping[int, Row]
_NO_ROWS: Rows = MappingProxyType({})


@dataclass(frozen=True)
class Side:
    team: TeamInfo
    earned: Earned | None
    row: Row | None = None
    """In a draft, the standing that the team was paired on."""
    seat: str = ""
    """North-south or east-west, where the rules share them out."""


@dataclass(frozen=True)
class TableLine:
    table: TableInfo | None
    """None for a bye."""
    sides: Sequence[Side]
    reasons: Sequence[Reason]
    captions: Sequence[Message] = ()
    """Its group, and in a knock-out what it plays for."""
    boards: Sequence["TableLine"] = ()
    """For a team event's match, its tables."""

    @property
    def games(self) -> list[str]:
        return game_lines(self.table.verdict, self.table.teams) if self.table else []

    def games_for(self, team: int) -> list[str]:
        """The same with a team's own marks first."""
        return game_lines(self.table.verdict, sorted(self.table.teams, key=team.__ne__)) if self.table else []


@dataclass(frozen=True)
class StandingLine:
    row: Row
    team: TeamInfo
    total: int | float | None
    """For the first column of the standings."""
    values: Sequence[int | float | None]
    """One for each of the others."""
    tiebreaks: Sequence[tuple[TieBreak, int | float | None]]
    """Those of its own stage."""
    group: str
    wins_prize: bool
    last_prize: bool
    prize: Prize | None
    through: Message | None
    """Says that it goes on to the next stage."""
    last_through: bool


def table_line(
    snapshot: Snapshot, table: TableInfo, reasons: Sequence[Reason] = (), rows: Rows = _NO_ROWS
) -> TableLine:
    earned = table.verdict.sides if table.verdict else {}
    sides = [
        Side(snapshot.teams[team].at(table), earned.get(team), rows.get(team), seat_name(table, team))
        for team in table.teams
    ]
    if table.round > len(snapshot.rounds) + bool(snapshot.draft):
        return TableLine(table, sides, reasons, [])  # A phone may report a table whose round was taken back.
    captions = _group_caption(snapshot, snapshot.round(table.round, drafts=True), table.teams[0])
    names = filter(None, [table_name(snapshot, table), series_name(snapshot, table)])
    boards = [replace(table_line(snapshot, one), captions=()) for one in table.tables if one is not table]
    return TableLine(table, sides, reasons, [*captions, *names], boards)


def line_of_team(snapshot: Snapshot, played: RoundInfo, team: int, rows: Rows = _NO_ROWS) -> TableLine | None:
    """A team's table or bye in a round, if it is in that round."""
    if table := played.table_of.get(team):
        return table_line(snapshot, table, played.reasons.get(table.teams[0], ()), rows)
    if team in played.byes:
        earned = played.bye_earns if played.published else None
        return TableLine(
            None,
            [Side(snapshot.teams[team].in_round(played.number), earned, rows.get(team))],
            played.reasons.get(team, ()),
            _group_caption(snapshot, played, team),
        )
    return None


def round_context(request: HttpRequest, snapshot: Snapshot, played: RoundInfo, rows: Rows = _NO_ROWS) -> dict[str, Any]:
    """Build the context of `parts/tables.html`. A draft gives the `rows` of the standings that it was paired on."""
    parties = played.seating.parties
    names = snapshot.stage_of(played).group_names
    if (chosen := request.GET.get("group")) in names:
        parties = [teams for teams in parties if group_of(snapshot, played, teams[0]) == chosen]
    shown = listing(request, snapshot, parties, lambda teams: teams)
    lines = [line_of_team(snapshot, played, teams[0], rows) for teams in shown.page]
    return {
        "round": played,
        "stage": snapshot.stage_of(played),
        "how_paired": how_paired(snapshot, played),
        "groups": names,
        "listing": shown,
        "lines": lines,
    }


def standing_line(snapshot: Snapshot, standings: Standings, row: Row) -> StandingLine:
    """Where the standings decide who goes on, they mark that in place of prizes."""
    qualification, figures = qualification_in(snapshot, standings), standings.figures(row)
    winners, prizes = (0, {}) if qualification.through else (standings.prize_winners, standings.prize_of)
    last_winner = standings.rows[winners - 1] if winners else None
    return StandingLine(
        row,
        snapshot.teams[row.team],
        figures.get(standings.rank_by.key),
        [figures.get(tiebreak.key) for tiebreak in standings.tiebreaks],
        [(tiebreak, figures[tiebreak.key]) for tiebreak in standings.tiebreaks_of(row.team)],
        standings.group_of(row.team),
        wins_prize=row.team in prizes,
        last_prize=row is last_winner and winners < len(standings.rows) and not standings.prizes_by_group,
        prize=prizes.get(row.team),
        through=qualification.through.get(row.team),
        last_through=qualification.line_under.get(standings.group) == row.team,
    )


def draw_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """Build the context of `parts/draw.html`."""
    drawn = sorted((team for team in snapshot.teams.values() if team.lot), key=lambda team: team.lot or 0)
    shown, seed = listing(request, snapshot, drawn, lambda team: [team.number]), snapshot.event.seed
    lines = [(team, draw_digest(seed, team.number) if seed else "") for team in shown.page]
    return {"listing": shown, "lines": lines}


def _group_caption(snapshot: Snapshot, played: RoundInfo, team: int) -> list[Message]:
    group = group_of(snapshot, played, team)
    return [group_name(group)] if group else []
