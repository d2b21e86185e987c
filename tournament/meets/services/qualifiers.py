"""Sending a station's best to a final."""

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
from tournament.state.snapshot import Snapshot
from tournament.teams.services.entries import TeamEntry, cleaned_entries, entry_key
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
        known = {entry_key(team.players, team.unit): team.number for team in snapshot.teams.values()}
        new = [entry for entry in entries if _key(entry) not in known]
        added = add_with_warnings(change, snapshot, new) if new else EnteredTeams([], [])
    fresh = iter(added.numbers)
    numbers = [known.get(_key(entry)) or next(fresh) for entry in entries]
    warnings = [
        (known[_key(entry)], Message(_("%(names)s: entered already, so skipped."), names=entry.label))
        for entry in entries
        if _key(entry) in known
    ]
    if level := [station.teams[row.team].label for row in rows[top:] if row.rank == rows[top - 1].rank]:
        text = _("Not entered, though level with the last who was: %(names)s.")
        warnings.append((numbers[-1], Message(text, names=level)))
    return EnteredTeams(numbers, [*warnings, *added.warnings])


def _eligible(station: Snapshot) -> list[Row]:
    standings = standings_of(station)
    barred = passed_over(station, RulingKind.NO_PLACE).union(station.gone, standings.demoted)
    return [row for row in standings.rows if row.team not in barred]


def _key(entry: TeamEntry) -> tuple[tuple[str, ...], str]:
    return entry_key(entry.names, entry.unit)
