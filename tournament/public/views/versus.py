"""The team that a team's page compares it with: its neighbour in the standings, or whoever `?versus=` finds."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest

from scoring.messages import Message
from tournament.standings.queries.rank_explanations import neighbour_of, why_ranked
from tournament.standings.queries.standings import Standings, standings_of
from tournament.state.records import TeamInfo
from tournament.state.search import LONGEST_QUERY, find_teams
from tournament.state.snapshot import Snapshot

MOST_CHOICES = 12


@dataclass(frozen=True)
class Versus:
    query: str
    other: TeamInfo | None = None
    answer: Message | None = None
    lead: int = 0
    """By how many ranks the page's own team is ahead."""
    choices: Sequence[TeamInfo] = ()
    """When the query fits several teams."""


def versus(request: HttpRequest, snapshot: Snapshot, standings: Standings, team: int) -> Versus:
    query = request.GET.get("versus", "").strip()[:LONGEST_QUERY]
    found = sorted(find_teams(snapshot, query) - {team}) if query else []
    if query and len(found) != 1:
        return Versus(query, choices=[snapshot.teams[number] for number in found[:MOST_CHOICES]])
    other = found[0] if found else neighbour_of(standings, team)
    if other is None:
        return Versus(query)
    if other not in standings.by_team:
        standings = standings_of(snapshot, snapshot.complete_rounds)
    lead = standings.by_team[other].rank - standings.by_team[team].rank
    return Versus(query, snapshot.teams[other], why_ranked(snapshot, standings, team, other), lead)
