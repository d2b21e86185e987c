"""Who wins a prize. The console, the big screen and the certificates all list them from here."""

from dataclasses import replace

from tournament.standings.queries.group_standings import by_group
from tournament.standings.queries.standings import Standings, standings_of
from tournament.state.snapshot import Snapshot

UNIT_PRIZES = 3
"""How many units get a certificate, unless the organizer asks for more."""


def prize_lists(snapshot: Snapshot) -> list[Standings]:
    """Return the winners' rows, best first: one list, or one for each group if the event ends in groups."""
    standings = standings_of(snapshot)
    winners = replace(standings, rows=[row for row in standings.rows if row.team in standings.prize_of])
    if not winners.rows:
        return []
    return by_group(winners) if winners.prizes_by_group else [winners]
