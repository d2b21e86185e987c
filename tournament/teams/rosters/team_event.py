"""Noticing that a roster which was read as single entries is that of a team event."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import mode

from scoring.rules.two_sided import MAX_BOARDS, MAX_RESERVES
from tournament.teams.rosters.grid import Grid
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.reading import read_roster
from tournament.teams.rosters.roster import Roster, Size

USUAL_BOARDS = 3
_SAYS_SO = re.compile("团体赛|團體賽|team event", re.IGNORECASE)
_HINTS = re.compile(rf"{_SAYS_SO.pattern}|[领領] *[队隊]|替 *[补補]|leader|reserve|substitute", re.IGNORECASE)


def team_event_size(grids: Sequence[Grid], roster: Roster, side: int) -> Size | None:
    """Return the size of its teams, if the units field equally many and the roster has another sign of a team event.

    A leader alone is none, as the form of any contest names one.
    """
    text = "\n".join(cell for grid in grids for row in ((grid.file, grid.name), *grid.rows) for cell in row)
    entries = Counter((team.unit, team.name) for team in roster.teams if team.unit)
    boards = mode(entries.values()) if entries else USUAL_BOARDS
    if not 1 < boards <= MAX_BOARDS or not _HINTS.search(text):
        return None
    players = boards * side
    teams = read_roster(grids, Size(players, side, MAX_RESERVES), Inquiry({}, accept=True)).teams
    if not teams or len(teams) < 0.8 * len(entries):
        return None
    reserves = max(len(team.players) for team in teams) - players
    has_reserves = any(len(team.players) > players and entries[team.unit, team.name] <= boards for team in teams)
    row_is_a_team = len({(entry.sheet, entry.row) for entry in roster.teams}) <= len(teams)
    return Size(players, side, reserves) if has_reserves or row_is_a_team or _SAYS_SO.search(text) else None
