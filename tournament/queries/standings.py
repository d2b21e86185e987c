"""The standings of an event, now or after an earlier round."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.standings import Record, Row, TieBreak, rank
from tournament.models import Status
from tournament.queries.facts import RoundInfo
from tournament.queries.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class Standings:
    rows: Sequence[Row]
    tiebreaks: Sequence[TieBreak]
    rounds: Sequence[RoundInfo]
    """The rounds that are counted."""
    final: bool
    prizes: int
    prize_winners: int
    """The rows above the prize line: none before play, and more than `prizes` if the last place is shared."""

    @cached_property
    def by_team(self) -> dict[int, Row]:
        return {row.team: row for row in self.rows}


class Move(NamedTuple):
    team: int
    before: int
    after: int


def standings_of(snapshot: Snapshot, after: int | None = None) -> Standings:
    published = len(snapshot.rounds)
    counted = published if after is None else after
    if not 0 <= counted <= published:
        raise BadInput(_("Round %(round)s has not been played, so there are no standings after it."), round=after)
    unchanging = counted < published or counted <= snapshot.complete_rounds
    memo = snapshot.settled if unchanging else snapshot.live
    return memo.get(("standings", counted), lambda: _standings(snapshot, snapshot.rounds[:counted]))


def moves(before: Snapshot, after: Snapshot) -> list[Move]:
    """The ranks that differ between two states of an event, in their new order."""
    old = standings_of(before).by_team
    return [
        Move(row.team, old[row.team].rank, row.rank)
        for row in standings_of(after).rows
        if row.rank != old[row.team].rank
    ]


def _standings(snapshot: Snapshot, rounds: Sequence[RoundInfo]) -> Standings:
    results = [played.played for played in rounds]
    records = [
        Record(number, team.lot, [result.get(number) for result in results], team.status is Status.DISQUALIFIED)
        for number, team in snapshot.teams.items()
    ]
    tiebreaks = snapshot.game.tiebreaks_of(snapshot.rules)
    final = snapshot.finished and len(rounds) == len(snapshot.rounds)
    rows, prizes = rank(records, tiebreaks), snapshot.rules.prizes
    winners = sum(row.rank <= prizes and snapshot.teams[row.team].status is not Status.DISQUALIFIED for row in rows)
    return Standings(rows, tiebreaks, rounds, final, prizes, winners if rounds else 0)
