"""The seats that a published round has for latecomers, and for those who sit it out."""

from collections import defaultdict
from dataclasses import dataclass

from scoring.messages import gettext_noop as _
from scoring.pairing.plans import Seating
from tournament.core.refusals import InvalidState
from tournament.state.records import RoundInfo, TableInfo
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class FreeSeat:
    """The seat of a team that has left, or one at a table that could be opened."""

    takers: list[int]
    """Who may have it, latecomers first."""
    leaver: int | None = None
    table: int | None = None
    byes: tuple[int, ...] = ()
    """For a new table, those who would give up their bye to play at it."""


def latecomers(snapshot: Snapshot, played: RoundInfo) -> list[int]:
    """The teams that are playing in a round's stage, but have neither a table nor a bye in it.

    In a schedule, one that sat in another round is not late: its group has finished, or it was replaced.
    """
    stage = snapshot.stage_of(played)
    rounds = snapshot.rounds_of(stage) if stage.format.scheduled else [played]
    placed = {team for one in rounds for team in one.teams}
    return [team for team in snapshot.active if team in stage.group_of and team not in placed]


def is_vacated(snapshot: Snapshot, table: TableInfo) -> bool:
    """Whether a table's result is just the forfeit that a round robin enters for a team that has left."""
    if not (table.verdict and snapshot.stage_of(snapshot.round(table.round)).format.forfeits_leavers):
        return False
    sides = table.verdict.sides
    return table.verdict.forfeited and all(sides[team].absent != snapshot.teams[team].active for team in sides)


def free_seats(snapshot: Snapshot, played: RoundInfo) -> list[FreeSeat]:
    """Return the seats that somebody could take. Those of leavers come first, as they hold a table up."""
    stage, sides = snapshot.stage_of(played), snapshot.game.sides
    scheduled = stage.format.scheduled
    if stage.format.eliminates or (scheduled and (played is not snapshot.current or played.complete)):
        return []
    late: defaultdict[str, list[int]] = defaultdict(list)
    resting: defaultdict[str, list[int]] = defaultdict(list)
    for team in latecomers(snapshot, played):
        late[stage.group_of[team]].append(team)
    for team in played.byes:
        if snapshot.teams[team].active:
            resting[stage.group_of[team]].append(team)

    seats = []
    for table in played.matches:
        leavers = [team for team in table.teams if not snapshot.teams[team].active]
        group = stage.group_of[table.teams[0]]
        # In a schedule the seat is taken for good, so not by a team that has one of its own.
        takers = late[group] + ([] if scheduled else resting[group])
        unplayed = all(not one.verdict or is_vacated(snapshot, one) for one in table.tables)
        if 0 < len(leavers) <= len(takers) and unplayed:
            seats += [FreeSeat(takers, leaver, table.number) for leaver in leavers]
    # After its first round, a schedule has no seat to add but the bye's.
    laid_out = scheduled and played is not snapshot.rounds_of(stage)[0]
    for group, takers in late.items():
        if takers and len(takers) + len(resting[group]) >= sides and (resting[group] or not laid_out):
            seats.append(FreeSeat(takers, byes=tuple(resting[group][: sides - 1])))
    return seats


def seating_with(snapshot: Snapshot, played: RoundInfo, team: int, leaver: int | None) -> Seating:
    """Return the round with a team in a leaver's seat, or with none named at a new table. Refuse if it is not free."""
    seat = next((one for one in free_seats(snapshot, played) if one.leaver == leaver and team in one.takers), None)
    if seat is None:
        text = _("That seat is not free for %(names)s. Choose another, or leave round %(round)s as it is.")
        raise InvalidState(text, names=snapshot.team(team).label, round=played.number)
    tables = [[team if one == leaver else one for one in table.teams] for table in played.matches]
    if leaver is None:
        others = [*seat.byes, *(one for one in seat.takers if one != team)]
        tables.append([*others[: snapshot.game.sides - 1], team])
    return Seating(tables, [one for one in played.byes if one != team and one not in seat.byes])
