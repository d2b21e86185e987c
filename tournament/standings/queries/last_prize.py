"""The place that gets challenged: the last prize, when the next team has as many points."""

from dataclasses import dataclass

from scoring.messages import Message
from tournament.standings.queries.rank_explanations import why_ranked
from tournament.standings.queries.ruling_text import ties
from tournament.standings.queries.standings import Standings
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class CloseCall:
    rank: int
    teams: tuple[int, int]
    """The last prize winner, and the team after it."""
    why: Message


def close_call(snapshot: Snapshot, standings: Standings) -> CloseCall | None:
    """Only for one field of teams: groups have a prize line each."""
    line = standings.prize_winners
    if standings.prizes_by_group or not 0 < line < len(standings.rows):
        return None
    last, after = standings.rows[line - 1], standings.rows[line]
    if not any({last.team, after.team} <= {row.team for row in tie.rows} for tie in ties(snapshot)):
        return None
    if snapshot.stage.format.eliminates and last.rank != after.rank and snapshot.stage.seeded:
        return None  # Seeds that were earned decide, as announced.
    return CloseCall(last.rank, (last.team, after.team), why_ranked(snapshot, standings, after.team, last.team))
