"""The seats that a published round has for latecomers, and for those who sit it out."""

from collections import defaultdict
from dataclasses import dataclass

from scoring.messages import gettext_noop as _
from scoring.pairing.plans import Seating
from tournament.core.refusals import InvalidState
from tournament.state.records import RoundInfo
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
    """The teams that are playing in a round's stage, but have neither a table nor a bye in it."""
    entrants = snapshot.stage_of(played).group_of
    return [team for team in snapshot.active if team in entrants and team not in played.teams]


def free_seats(snapshot: Snapshot, played: RoundInfo) -> list[FreeSeat]:
    """Return the seats that somebody could take. Those of leavers come first, as they hold a table up."""
    stage, sides = snapshot.stage_of(played), snapshot.game.sides
    if stage.format.eliminates:
        return []
    late: defaultdict[str, list[int]] = defaultdict(list)
    resting: defaultdict[str, list[int]] = defaultdict(list)
    for team in latecomers(snapshot, played):
        late[stage.group_of[team]].append(team)
    for team in played.byes:
        if snapshot.teams[team].active:
            resting[stage.group_of[team]].append(team)

    seats = []
    # A schedule says who meets whom, so there one team cannot stand in for another for just a round.
    for table in () if stage.format.scheduled else played.still_out:
        leavers = [team for team in table.teams if not snapshot.teams[team].active]
        group = stage.group_of[table.teams[0]]
        if leavers and not table.verdict and len(takers := late[group] + resting[group]) >= len(leavers):
            seats += [FreeSeat(takers, leaver, table.number) for leaver in leavers]
    for group, takers in late.items():
        if takers and len(takers) + len(resting[group]) >= sides:
            seats.append(FreeSeat(takers, byes=tuple(resting[group][: sides - 1])))
    return seats


def seating_with(snapshot: Snapshot, played: RoundInfo, team: int, leaver: int | None) -> Seating:
    """Return the round with a team in a leaver's seat, or with none named at a new table. Refuse if it is not free."""
    seat = next((one for one in free_seats(snapshot, played) if one.leaver == leaver and team in one.takers), None)
    if seat is None:
        text = _("That seat is not free for %(names)s. Choose another, or leave round %(round)s as it is.")
        raise InvalidState(text, names=snapshot.team(team).label, round=played.number)
    tables = [[team if one == leaver else one for one in table.teams] for table in played.tables]
    if leaver is None:
        others = [*seat.byes, *(one for one in seat.takers if one != team)]
        tables.append([*others[: snapshot.game.sides - 1], team])
    return Seating(tables, [one for one in played.byes if one != team and one not in seat.byes])
