"""Answers a team's two questions: why this opponent, and why this rank."""

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.pairing.reasons import ReasonCode
from scoring.standings.comparison import compare
from tournament.models import Status
from tournament.queries.facts import RoundInfo
from tournament.queries.snapshot import Snapshot
from tournament.queries.standings import Standings


def why_seated(snapshot: Snapshot, played: RoundInfo, team: int) -> list[Message]:
    """Why a team has its table or its bye, from the order that the round was paired on."""
    table = played.table_of.get(team)
    reasons = played.reasons.get(table.teams[0] if table else team, ())
    told = [reason.message() for reason in reasons]
    if table is None or any(reason.code is ReasonCode.BY_HAND for reason in reasons):
        return told
    place_of = snapshot.settled.get(("places", played.id), lambda: _places(played))
    if not all(seated in place_of for seated in table.teams):
        return told
    places = [
        Message(_("team %(team)s was in place %(place)s"), team=seated, place=place_of[seated])
        for seated in table.teams
    ]
    order = (
        _("Round 1 is paired in the order of the draw: %(places)s.")
        if played.number == 1
        else _("The teams still playing were paired in order of rank: %(places)s.")
    )
    return [Message(order, places=places), *(told or [Message(_("Neighbours in that order play each other."))])]


def neighbour_of(standings: Standings, team: int) -> int | None:
    """The team listed just above, or for the leader the one just below."""
    place = standings.rows.index(standings.by_team[team])
    if len(standings.rows) < 2:
        return None
    return standings.rows[place - 1 if place else 1].team


def why_ranked(snapshot: Snapshot, standings: Standings, team: int, other: int) -> Message:
    disqualified = [each for each in (team, other) if snapshot.teams[each].status is Status.DISQUALIFIED]
    return compare(standings.by_team[team], standings.by_team[other], standings.tiebreaks, disqualified)


def _places(played: RoundInfo) -> dict[int, int]:
    return {team: place for place, team in enumerate(played.ranking, start=1)}
