"""The groups that a roster names: one spelling for each, and which entries are for another division."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.models import Event, Meet
from tournament.state.access import hall_mates
from tournament.state.cache import snapshot_of
from tournament.state.halls import short_name
from tournament.state.snapshot import Snapshot
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.roster import Roster
from tournament.teams.services.entries import TeamEntry, name_key, players_key
from tournament.teams.services.group_names import group_key, usual_spellings


def spelt_alike(entries: Mapping[int, TeamEntry], snapshot: Snapshot) -> dict[int, TeamEntry]:
    usual = usual_spellings((entry.group for entry in entries.values()), snapshot.stages[0].group_names)
    return {index: replace(entry, group=usual[entry.group]) for index, entry in entries.items()}


def for_this_division(
    roster: Roster, entries: Mapping[int, TeamEntry], snapshot: Snapshot, inquiry: Inquiry
) -> Iterator[tuple[int, TeamEntry]]:
    """A division's own name is no group in it. Another's teams are skipped if they cannot simply be moved there.

    That is after a draw, and for the form of a unit that has entered there, as the form may replace those entries.
    """
    event = snapshot.event
    if not (others := hall_mates(event)):
        yield from entries.items()
        return
    meet, listed = Meet.objects.get(slug=event.meet_id), roster.teams
    divisions = {group_key(short_name(meet, one)): one for one in (*others, event)}
    wanted = {index: divisions.get(group_key(entry.group)) for index, entry in entries.items()}
    named = {(name_key(entries[index].unit), division) for index, division in wanted.items() if division}
    corrected: set[tuple[str, Event]] = set()
    for unit, sheets, other in _forms_entered_in(others, roster):
        corrected.add((name_key(unit), other))
        if (name_key(unit), other) not in named and (name_key(unit), event) in named:
            text = _("%(unit)s has entries in “%(division)s” too. If this form replaces them, import it there as well.")
            inquiry.about(sheets[0]).warn([1], Message(text, unit=unit, division=short_name(meet, other)))
    # An empty group changes none, so those who wait here for another division are called back by name.
    leaving = (team for team in snapshot.teams.values() if divisions.get(group_key(team.group)) in others)
    waiting = {name_key(name) for team in leaving for name in team.players}
    for index, entry in entries.items():
        division = wanted[index]
        if division is event:
            yield index, replace(entry, group="") if waiting.isdisjoint(players_key(entry.names)) else entry
        elif division and (division.drawn_at or event.drawn_at or (name_key(entry.unit), division) in corrected):
            text = _("%(names)s: skipped here. Import this list in “%(division)s” too.")
            message = Message(text, names=entry.label, division=short_name(meet, division))
            inquiry.about(listed[index].sheet).warn([listed[index].row], message)
        else:
            yield index, entry


def _forms_entered_in(divisions: Sequence[Event], roster: Roster) -> Iterator[tuple[str, list[int], Event]]:
    """Yield the unit and the sheets of each form, with each of these divisions in which that unit has a team."""
    for division in divisions:
        entered = {name_key(team.unit) for team in snapshot_of(division.slug).teams.values() if team.active}
        yield from ((unit, sheets, division) for unit, sheets in roster.forms().items() if name_key(unit) in entered)
