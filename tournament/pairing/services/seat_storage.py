"""Checking a seating that a person made, and storing any seating."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from scoring.messages import BadInput, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing.places import north_south, number_matches
from scoring.pairing.plans import Plan, Seating
from scoring.rules import TwoSidedRules
from tournament.core.bulk_insert import insert_rows
from tournament.matches.services import seat_standing_line_ups
from tournament.models import Seat, Table
from tournament.pairing.queries.due import pairing_order
from tournament.state.records import StageInfo, TableInfo
from tournament.state.snapshot import Snapshot


def check_placed_once(snapshot: Snapshot, placed: Sequence[int], due: Iterable[int], field: str | None = None) -> None:
    times = Counter(placed)
    if unknown := [team for team in times if team not in snapshot.teams]:
        raise BadInput(
            _("There is no team %(team)s.", pgettext("singles", "There is no player %(team)s.")),
            team=unknown,
            field=field,
        )
    if twice := [team for team, placings in times.items() if placings > 1]:
        raise BadInput(
            _(
                "Team %(teams)s appears more than once.",
                pgettext("singles", "Player %(teams)s appears more than once."),
            ),
            teams=twice,
            field=field,
        )
    if missing := sorted(team for team in due if team not in times):
        raise BadInput(
            _(
                "Team %(teams)s is left out. Place it, or withdraw it first.",
                pgettext("singles", "Player %(teams)s is left out. Place them, or withdraw them first."),
            ),
            teams=missing,
            field=field,
        )


def check_seating(
    snapshot: Snapshot, stage: StageInfo, seating: Seating, due: Iterable[int], *, published: bool = False
) -> None:
    """A published round may hold teams that have left since, as it records what really happened."""
    if not seating.tables:
        raise BadInput(_("A round needs at least one table."))
    for table in seating.tables:
        if len(table) != snapshot.game.sides:
            raise BadInput(
                _(
                    "A table seats %(sides)s teams, but one has %(count)s: %(teams)s.",
                    pgettext("singles", "A table seats %(sides)s players, but one has %(count)s: %(teams)s."),
                ),
                sides=snapshot.game.sides,
                count=len(table),
                teams=table,
            )
    check_placed_once(snapshot, seating.teams, due)
    scheduled = set(pairing_order(snapshot)) if stage.format.scheduled and not published else None
    gone = [team for team in seating.teams if not snapshot.teams[team].active and team not in (scheduled or ())]
    if gone and not published:
        raise BadInput(
            _(
                "Team %(teams)s is no longer playing. Reinstate it first.",
                pgettext("singles", "Player %(teams)s is no longer playing. Reinstate them first."),
            ),
            teams=gone,
        )
    if outside := sorted(set(seating.teams).difference(stage.entrants)):
        raise BadInput(
            _("Team %(teams)s is not in this stage.", pgettext("singles", "Player %(teams)s is not in this stage.")),
            teams=outside,
        )
    if scheduled is not None and (undue := sorted(set(seating.teams) - scheduled)):
        raise BadInput(
            _(
                "This stage's schedule has no place for team %(teams)s in this round.",
                pgettext("singles", "This stage's schedule has no place for player %(teams)s in this round."),
            ),
            teams=undue,
        )
    if mixed := next((table for table in seating.tables if stage.mixes_groups(table)), None):
        raise BadInput(
            _(
                "Teams %(teams)s are in different groups, which play apart.",
                pgettext("singles", "Players %(teams)s are in different groups, which play apart."),
            ),
            teams=mixed,
        )


def store_plan(
    snapshot: Snapshot, stage: StageInfo, round_id: int, plan: Plan, taken: Collection[int] = ()
) -> dict[str, Any]:
    """Seat the plan's tables at numbers not `taken`, and return them as the log shows them."""
    fixed = {team.number: team.fixed_table for team in snapshot.teams.values() if team.fixed_table}
    runs = number_matches(plan.seating.tables, stage.rules.tables_per_match, fixed, taken, stage.rules.first_table)
    sides = _sides_so_far(snapshot, stage, round_id)
    tables = [
        (number, teams, board, _north_south(teams, sides, run[0]))
        for run, teams in zip(runs, plan.seating.tables, strict=True)
        for board, number in enumerate(run, start=int(snapshot.is_team_event))
    ]
    insert_rows(
        Table, ["round", "number", "north_south"], ((round_id, number, side) for number, _teams, _board, side in tables)
    )
    ids = dict(Table.objects.filter(round=round_id).values_list("number", "id"))
    parties = [*((ids[number], teams, board) for number, teams, board, _side in tables), (None, plan.seating.byes, 0)]
    reasons = {team: json.dumps([one.to_json() for one in own]) for team, own in plan.reasons.items() if own}
    insert_rows(
        Seat,
        ["round", "table", "team", "position", "board", "slot", "reasons"],
        (
            (round_id, table_id, snapshot.teams[team].id, position, board, plan.slots.get(team), reasons.get(team))
            for table_id, teams, board in parties
            for position, team in enumerate(teams)
        ),
    )
    if snapshot.is_team_event:
        seat_standing_line_ups(snapshot, round_id, plan.seating.teams)
    logged = {str(number): list(teams) for number, teams, _board, _side in tables}
    return {"tables": logged, "byes": list(plan.seating.byes)}


def _north_south(teams: Sequence[int], sides: Mapping[int, Sequence[bool]] | None, table: int) -> int | None:
    return None if sides is None else teams.index(north_south(teams, sides, table))


def logged_seating(tables: Iterable[TableInfo], byes: Iterable[int]) -> dict[str, Any]:
    return {"tables": {str(table.number): list(table.teams) for table in tables}, "byes": list(byes)}


def _sides_so_far(snapshot: Snapshot, stage: StageInfo, except_round: int) -> dict[int, list[bool]] | None:
    """Whether each team sat north-south, round by round. None where the teams choose for themselves."""
    if not (isinstance(stage.rules, TwoSidedRules) and stage.rules.share_sides):
        return None
    sides: defaultdict[int, list[bool]] = defaultdict(list)
    for played in snapshot.rounds:
        for team, table in played.table_of.items():
            if table.north_south and played.id != except_round:
                sides[team].append(team == table.north_south)
    return sides
