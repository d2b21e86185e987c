"""Checking a seating that a person made, and storing any seating."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import Any

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.models import Seat, Table
from tournament.queries.facts import TableInfo
from tournament.queries.pairings import Plan, Seating
from tournament.queries.snapshot import Snapshot


def check_placed_once(snapshot: Snapshot, placed: Sequence[int], due: Iterable[int], field: str | None = None) -> None:
    times = Counter(placed)
    if unknown := [team for team in times if team not in snapshot.teams]:
        raise BadInput(_("There is no team %(team)s."), team=unknown, field=field)
    if twice := [team for team, placings in times.items() if placings > 1]:
        raise BadInput(_("Team %(teams)s appears more than once."), teams=twice, field=field)
    if missing := sorted(team for team in due if team not in times):
        raise BadInput(_("Team %(teams)s is left out. Place it, or withdraw it first."), teams=missing, field=field)


def check_seating(snapshot: Snapshot, seating: Seating, due: Iterable[int], *, published: bool = False) -> None:
    """A published round may hold teams that have left since, as it records what really happened."""
    if not seating.tables:
        raise BadInput(_("A round needs at least one table."))
    for table in seating.tables:
        if len(table) != snapshot.game.sides:
            raise BadInput(
                _("A table seats %(sides)s teams, but one has %(count)s: %(teams)s."),
                sides=snapshot.game.sides,
                count=len(table),
                teams=table,
            )
    check_placed_once(snapshot, seating.teams, due)
    if not published and (gone := [team for team in seating.teams if not snapshot.teams[team].active]):
        raise BadInput(_("Team %(teams)s is no longer playing. Reinstate it first."), teams=gone)


def store_plan(snapshot: Snapshot, round_id: int, plan: Plan, taken: Collection[int] = ()) -> dict[str, Any]:
    """Seat the plan's tables at the lowest numbers not `taken`, and return them as the log shows them."""
    free = (number for number in count(1) if number not in taken)
    tables = Table.objects.bulk_create(Table(round_id=round_id, number=next(free)) for _teams in plan.seating.tables)
    seated = list(zip(tables, plan.seating.tables, strict=True))
    Seat.objects.bulk_create(
        Seat(
            round_id=round_id,
            table=table,
            team_id=snapshot.teams[team].id,
            position=position,
            reasons=[reason.to_json() for reason in plan.reasons.get(team, ())] or None,
        )
        for table, teams in [*seated, (None, plan.seating.byes)]
        for position, team in enumerate(teams)
    )
    return {"tables": {str(table.number): list(teams) for table, teams in seated}, "byes": list(plan.seating.byes)}


def logged_seating(tables: Iterable[TableInfo], byes: Iterable[int]) -> dict[str, Any]:
    return {"tables": {str(table.number): list(table.teams) for table in tables}, "byes": list(byes)}
