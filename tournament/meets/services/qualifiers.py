"""Sending a station's best to a final."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from scoring.standings import Row
from tournament.core.refusals import InvalidState
from tournament.meets.services.meets import own_event
from tournament.models import Event, RulingKind, User
from tournament.standings.queries.standings import passed_over, standings_of
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor, event_transaction_with_snapshot
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.services.entries import TeamEntry, cleaned_entries, entry_key, name_key, players_key
from tournament.teams.services.teams import EnteredTeams, add_with_warnings, entry_of


def enter_qualifiers(event: Event, user: User, source: str, top: int, reason: str = "") -> EnteredTeams:
    """Enter the best of another of the user's events. One that is entered already is listed, but not entered again."""
    station = snapshot_of(own_event(user, source, "event").slug)
    if not station.finished:
        raise InvalidState(_("“%(name)s” is not finished, so its ranks may yet change."), name=station.event.name)
    if not 1 <= top <= len(station.teams):
        raise BadInput(_("From 1 to %(most)s can go on (top)."), most=len(station.teams), field="top")
    rows = _eligible(station)
    chosen = [replace(entry_of(station.teams[row.team]), group="") for row in rows[:top]]
    with event_transaction_with_snapshot(event, Actor.organizer(user), reason) as (change, snapshot):
        entries = cleaned_entries(chosen, snapshot.team_size, snapshot.rules.most_reserves)
        known = _entered_already(entries, snapshot.teams.values(), snapshot)
        new = [entry for entry, team in zip(entries, known, strict=True) if not team]
        added = add_with_warnings(change, snapshot, new) if new else EnteredTeams([], [])
    fresh = iter(added.numbers)
    numbers = [team.number if team else next(fresh) for team in known]
    warnings = [
        (team.number, Message(_("%(names)s: entered already, so skipped."), names=team.label)) for team in known if team
    ]
    if level := [station.teams[row.team].label for row in rows[top:] if row.rank == rows[top - 1].rank]:
        text = _("Not entered, though level with the last who was: %(names)s.")
        warnings.append((numbers[-1], Message(text, names=level)))
    return EnteredTeams(numbers, [*warnings, *added.warnings])


def depths_to_fill(final: Snapshot, stations: Sequence[Snapshot], places: int) -> list[int]:
    """Return how far down each station's ranks its places reach. That of a team which is through already passes on."""
    through: list[TeamInfo] = []
    depths = []
    for station in stations:
        teams = [station.teams[row.team] for row in _eligible(station)]
        known = _entered_already([TeamEntry.of(team) for team in teams], through, final)
        new = [index for index, team in enumerate(known) if not team][:places]
        through += (teams[index] for index in new)
        depths.append(max(places, new[-1] + 1) if new else places)
    return depths


def _eligible(station: Snapshot) -> list[Row]:
    standings = standings_of(station)
    barred = passed_over(station, RulingKind.NO_PLACE).union(station.gone, standings.demoted)
    return [row for row in standings.rows if row.team not in barred]


def _entered_already(
    entries: Sequence[TeamEntry], teams: Collection[TeamInfo], snapshot: Snapshot
) -> list[TeamInfo | None]:
    """Return each entry's team, if it has one. In a team event, its unit and most of its players suffice."""
    exact = {entry_key(team.players, team.unit): team for team in teams}
    of_unit: defaultdict[str, list[TeamInfo]] = defaultdict(list)
    for team in teams if snapshot.is_team_event else ():
        of_unit[name_key(team.unit)].append(team)

    def entered(entry: TeamEntry) -> TeamInfo | None:
        names, unit = entry_key(entry.names, entry.unit)
        alike = (one for one in of_unit[unit] if 2 * len({*names} & {*players_key(one.players)}) > snapshot.team_size)
        return exact.get((names, unit)) or next(alike, None)

    return list(map(entered, entries))
