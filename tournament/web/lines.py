"""Tables and standings joined to their teams, as the shared templates in `parts/` show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from scoring.pairing import Reason, draw_digest
from scoring.standings import Row
from scoring.verdicts import Earned
from tournament.queries.facts import RoundInfo, TableInfo, TeamInfo
from tournament.queries.snapshot import Snapshot
from tournament.queries.standings import Standings, standings_of
from tournament.web.forms import number_in
from tournament.web.listing import listing


@dataclass(frozen=True)
class Side:
    team: TeamInfo
    earned: Earned | None
    row: Row | None = None
    """In a draft, the standing that the team was paired on."""


@dataclass(frozen=True)
class TableLine:
    table: TableInfo | None
    """None for a bye."""
    sides: Sequence[Side]
    reasons: Sequence[Reason]


@dataclass(frozen=True)
class StandingLine:
    row: Row
    team: TeamInfo
    values: Sequence[int | float | None]
    wins_prize: bool
    last_prize: bool


def table_line(snapshot: Snapshot, table: TableInfo, reasons: Sequence[Reason] = ()) -> TableLine:
    earned = table.verdict.sides if table.verdict else {}
    return TableLine(table, [Side(snapshot.teams[team], earned.get(team)) for team in table.teams], reasons)


def line_of_team(snapshot: Snapshot, played: RoundInfo, team: int) -> TableLine | None:
    """A team's table or bye in a round, if it is in that round."""
    if table := played.table_of.get(team):
        return table_line(snapshot, table, played.reasons.get(table.teams[0], ()))
    if team in played.byes:
        earned = played.bye_earns if played.published else None
        return TableLine(None, [Side(snapshot.teams[team], earned)], played.reasons.get(team, ()))
    return None


def round_context(request: HttpRequest, snapshot: Snapshot, played: RoundInfo) -> dict[str, Any]:
    """For `parts/tables.html`."""
    groups = [*(table.teams for table in played.tables), *((team,) for team in played.byes)]
    shown = listing(request, snapshot, groups, lambda teams: teams)
    lines = [line_of_team(snapshot, played, teams[0]) for teams in shown.page]
    return {"round": played, "listing": shown, "lines": lines}


def standings_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """For `parts/standings.html`."""
    standings = standings_of(snapshot, number_in(request.GET, "after"))
    shown = listing(request, snapshot, standings.rows, lambda row: [row.team])
    lines = [standing_line(snapshot, standings, row) for row in shown.page]
    return {"standings": standings, "listing": shown, "lines": lines}


def standing_line(snapshot: Snapshot, standings: Standings, row: Row) -> StandingLine:
    winners = standings.prize_winners
    last_winner = standings.rows[winners - 1] if winners else None
    return StandingLine(
        row,
        snapshot.teams[row.team],
        [tiebreak.shown(value) for tiebreak, value in zip(standings.tiebreaks, row.values, strict=True)],
        wins_prize=last_winner is not None and row.rank <= last_winner.rank,
        last_prize=row is last_winner and winners < len(standings.rows),
    )


def draw_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """For `parts/draw.html`."""
    drawn = sorted((team for team in snapshot.teams.values() if team.lot), key=lambda team: team.lot or 0)
    shown, seed = listing(request, snapshot, drawn, lambda team: [team.number]), snapshot.event.seed
    lines = [(team, draw_digest(seed, team.number) if seed else "") for team in shown.page]
    return {"listing": shown, "lines": lines}
