"""A unit's corrected form: how it differs from what the unit has entered, and putting it in their place."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.models import Status
from tournament.state.changes import Change
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.services.entries import Person, TeamEntry, name_key, players_key
from tournament.teams.services.substitutions import substitute_player
from tournament.teams.services.teams import delete_teams, entry_of, rewrite_team, set_status


@dataclass(frozen=True)
class Revision:
    """An entered team and what the form makes of it. It keeps its number, lot and private link."""

    team: TeamInfo
    old: TeamEntry
    new: TeamEntry
    index: int
    """Its place among the roster's teams."""


@dataclass(frozen=True)
class Difference:
    unit: str
    added: Sequence[TeamEntry]
    changed: Sequence[Revision]
    removed: Sequence[TeamInfo]
    kept: int

    @property
    def key(self) -> str:
        """What it is asked about under. An answer holds only for the very difference that was shown."""
        shown = (
            [(each.team.number, each.old, each.new) for each in self.changed],
            [(t.number, t.players) for t in self.removed],
        )
        return "ask.replace." + hashlib.sha256(repr((self.unit, shown)).encode()).hexdigest()[:12]

    def lines(self) -> list[Message]:
        lines = [
            Message(_("Goes: no. %(number)s, %(names)s"), number=team.number, names=team.label) for team in self.removed
        ]
        for each in self.changed:
            text = _("Changes: no. %(number)s, from %(old)s to %(new)s")
            old, new = _described(each.old, each.new), _described(each.new, each.old)
            lines.append(Message(text, number=each.team.number, old=old, new=new))
        return lines + [Message(_("Comes: %(names)s"), names=entry.label) for entry in self.added]


def _described(entry: TeamEntry, other: TeamEntry) -> str:
    """Return the players' names, and whatever else differs from the other entry."""
    new_phones = {player.name for player in entry.players if player not in other.players and player.name in other.names}
    names = " / ".join(f"{one.name} {one.phone * (one.name in new_phones)}".strip() for one in entry.players)
    rest = [own for own, others in ((entry.name, other.name), (entry.group, other.group)) if own != others]
    if (entry.leader, entry.leader_phone) != (other.leader, other.leader_phone) and entry.leader:
        rest.append(f"({entry.leader} {entry.leader_phone}".strip() + ")")
    return " ".join(filter(None, [names, *rest]))


def difference_of(
    unit: str,
    listed: Mapping[int, TeamEntry],
    entered: Sequence[TeamInfo],
    entry_as_stored: Callable[[TeamInfo], TeamEntry],
) -> Difference:
    """Match a unit's listed teams to its entered ones: first those of the same players, then those that share one."""
    free = {team.number: team for team in entered}
    matches: dict[int, TeamInfo] = {}
    for keys in (lambda names: [players_key(names)], lambda names: list(map(name_key, names))):
        holders = {
            key: team for team in free.values() for key in keys(team.players) if team.active or isinstance(key, tuple)
        }
        for index, entry in listed.items():
            found = (holders[key] for key in keys(entry.names) if key in holders and holders[key].number in free)
            if index not in matches and (team := next(found, None)):
                matches[index] = free.pop(team.number)
    revisions = [_revision(team, entry_as_stored(team), listed[index], index) for index, team in matches.items()]
    changed = [revision for revision in revisions if revision.old != revision.new]
    matched = {players_key(listed[index].names) for index in matches}
    added = list(dict.fromkeys(entry for entry in listed.values() if players_key(entry.names) not in matched))
    return Difference(
        unit, added, changed, [team for team in free.values() if team.active], len(revisions) - len(changed)
    )


def _revision(team: TeamInfo, old: TeamEntry, listed: TeamEntry, index: int) -> Revision:
    """What a form leaves empty stays as it was entered."""
    known = {name_key(player.name): player for player in old.players}
    players = []
    for player in listed.players:
        before = known.get(name_key(player.name), player)
        players.append(Person(before.name, player.phone or before.phone))
    # A pair's order means nothing, but that of a team event's players is their first line-up.
    same = set(players) == set(old.players) and not team.goes_by_name
    new = replace(
        old,
        players=old.players if same else tuple(players),
        name=listed.name or old.name,
        group=listed.group or old.group,
        leader=listed.leader or old.leader,
        leader_phone=listed.leader_phone or (old.leader_phone if listed.leader in ("", old.leader) else ""),
    )
    return Revision(team, old, new, index)


def apply_difference(change: Change, snapshot: Snapshot, difference: Difference) -> list[Message]:
    """Change and take out the unit's entered teams, and return warnings. Once paired, a team is only withdrawn."""
    warnings = []
    for revision in difference.changed:
        _revise(change, snapshot, revision.team, revision.old, revision.new)
    numbers = [team.number for team in difference.removed]
    if snapshot.rounds or snapshot.draft:
        warnings += set_status(change, snapshot, numbers, Status.WITHDRAWN)
    elif numbers:
        delete_teams(change, snapshot, numbers)
    return warnings


def _revise(change: Change, snapshot: Snapshot, team: TeamInfo, old: TeamEntry, new: TeamEntry) -> None:
    """Once play has begun a new name is a substitute, so that past rounds keep who played them."""
    if snapshot.rounds:
        vacated = [position for position, name in enumerate(old.names, 1) if name not in new.names]
        for position, person in zip(vacated, [one for one in new.players if one.name not in old.names], strict=False):
            substitute_player(change, snapshot, team, position, person)
            old = entry_of(team)
            team = replace(team, players=tuple(old.names))
        new = replace(new, players=old.players) if set(new.players) == set(old.players) else new
    if new != old:
        rewrite_team(change, snapshot, team, old, new)
