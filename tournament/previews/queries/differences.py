"""How ranks and prizes differ between two states of an event, for every kind of preview."""

from typing import NamedTuple

from scoring.prizes import Prize
from tournament.standings.queries.standings import standings_of, unit_standings
from tournament.standings.queries.winners import UNIT_PRIZES
from tournament.state.snapshot import Snapshot


class Move(NamedTuple):
    team: int
    before: int
    after: int


class PrizeChange(NamedTuple):
    team: int
    before: Prize | None
    after: Prize | None


class UnitMove(NamedTuple):
    unit: str
    before: int | None
    after: int | None

    @property
    def changes_a_prize(self) -> bool:
        return any(rank and rank <= UNIT_PRIZES for rank in (self.before, self.after))


def moves(before: Snapshot, after: Snapshot) -> list[Move]:
    """List the teams whose rank changes, in their new order."""
    old = standings_of(before).by_team
    return [
        Move(row.team, old[row.team].rank, row.rank)
        for row in standings_of(after).rows
        if row.rank != old[row.team].rank
    ]


def prize_changes(before: Snapshot, after: Snapshot) -> list[PrizeChange]:
    old, new = standings_of(before).prize_of, standings_of(after).prize_of
    changes = (PrizeChange(team, old.get(team), new.get(team)) for team in {**new, **old})
    return [change for change in changes if _won(change.before) != _won(change.after)]


def unit_moves(before: Snapshot, after: Snapshot) -> list[UnitMove]:
    """List the units whose rank changes, in their new order."""
    old, new = ({row.unit: row.rank for row in unit_standings(one)} for one in (before, after))
    return [UnitMove(unit, old.get(unit), new.get(unit)) for unit in new | old if old.get(unit) != new.get(unit)]


def _won(prize: Prize | None) -> str | int | None:
    """A move within one named prize changes nothing that is handed out."""
    return None if prize is None else prize.tier or prize.place
