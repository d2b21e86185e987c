"""A team as it is typed or imported: what makes it invalid, and what only deserves a warning."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat

from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from tournament.core.text import clean_line
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class Person:
    name: str
    phone: str = ""


@dataclass(frozen=True)
class TeamEntry:
    players: Sequence[Person]
    unit: str = ""
    name: str = ""
    group: str = ""
    leader: str = ""
    leader_phone: str = ""

    @classmethod
    def of(cls, team: TeamInfo, phones: Sequence[str] = (), leader_phone: str = "") -> "TeamEntry":
        """Return an entered team, with only those phone numbers that are given."""
        players = tuple(map(Person, team.players, phones or repeat("")))
        return cls(players, team.unit, team.name, team.group, team.leader, leader_phone)

    @property
    def phones(self) -> list[str]:
        """Those that are given, the leader's first."""
        return list(filter(None, (self.leader_phone, *(player.phone for player in self.players))))

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def label(self) -> str:
        return " / ".join(self.names)

    def cleaned(self, team_size: int, reserves: int = 0) -> "TeamEntry":
        if reserves and not team_size <= len(self.players) <= team_size + reserves:
            text = _("An entry has from %(least)s to %(most)s players, but this one has %(given)s.")
            raise BadInput(text, least=team_size, most=team_size + reserves, given=len(self.players), field="players")
        if not reserves and len(self.players) != team_size:
            raise BadInput(
                _(
                    "A team has %(size)s players, but this one has %(given)s.",
                    pgettext("singles", "An entry is one player, but this one has %(given)s."),
                ),
                size=team_size,
                given=len(self.players),
                field="players",
            )
        if self.leader_phone.strip() and not self.leader.strip():
            raise BadInput(_("There is a phone number but no name."), field="leader")
        return TeamEntry(
            players=tuple(
                Person(
                    clean_line(player.name, _("A player's name"), "players", required=True),
                    clean_line(player.phone, _("Phone"), "players"),
                )
                for player in self.players
            ),
            unit=clean_line(self.unit, _("Unit"), "unit"),
            name=clean_line(self.name, _("Team name", pgettext("singles", "Alias")), "name"),
            group=clean_line(self.group, _("Group"), "group"),
            leader=clean_line(self.leader, _("Leader"), "leader"),
            leader_phone=clean_line(self.leader_phone, _("Phone"), "leader_phone"),
        )


def cleaned_entries(entries: Sequence[TeamEntry], team_size: int, reserves: int = 0) -> list[TeamEntry]:
    if not entries:
        raise BadInput(_("Give at least one team.", pgettext("singles", "Give at least one player.")))
    cleaned = []
    for position, entry in enumerate(entries, start=1):
        try:
            cleaned.append(entry.cleaned(team_size, reserves))
        except BadInput as refusal:
            if len(entries) == 1:
                raise
            raise BadInput(_("Entry %(position)s: %(problem)s"), position=position, problem=refusal.message) from None
    return cleaned


def reserves_beside(players: int, snapshot: Snapshot) -> int:
    """Return how many reserves an entry of so many players may have. Somebody who enters alone has none."""
    return snapshot.rules.most_reserves if players > 1 else 0


def name_key(name: str) -> str:
    """Return a key that is equal for spellings that differ only in spaces and case."""
    return "".join(name.split()).casefold()


def same_unit(one: str, other: str) -> bool:
    """Say whether two units may be one. A missing unit may be any."""
    return not one or not other or name_key(one) == name_key(other)


def players_key(names: Iterable[str]) -> tuple[str, ...]:
    """Return a key that is equal for the same players in any order."""
    return tuple(sorted(map(name_key, names)))


def entry_key(names: Iterable[str], unit: str) -> tuple[tuple[str, ...], str]:
    """Return a key that is equal for the same players of the same unit, as in two events."""
    return players_key(names), name_key(unit)


def warnings_about(
    entries: Sequence[TeamEntry], snapshot: Snapshot, instead_of: TeamInfo | None = None
) -> Iterator[tuple[int, Message]]:
    """What an organizer should know before adding these entries, each with the index of the one it concerns."""
    others = [team for team in snapshot.teams.values() if team is not instead_of]
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for team in others:
        for name in team.players:
            holders[name_key(name)].append(team.label)
    for index, entry in enumerate(entries):
        for name in entry.names:
            if holders[name_key(name)]:
                text = _(
                    "%(name)s is also in the team %(team)s. If they are two people, all is well.",
                    pgettext("singles", "%(name)s is already on the list. If they are two people, all is well."),
                )
                yield index, Message(text, name=name, team=holders[name_key(name)][0])
            holders[name_key(name)].append(entry.label)
    yield from limit_warnings([entry.unit for entry in entries], snapshot, instead_of)


def limit_warnings(
    units: Sequence[str], snapshot: Snapshot, instead_of: TeamInfo | None = None
) -> Iterator[tuple[int, Message]]:
    """The limits that one more playing team from each of these units would pass, each with that team's index."""
    from_unit = Counter(team.unit for team in snapshot.teams.values() if team.active and team is not instead_of)
    total, most, per_unit = from_unit.total(), snapshot.rules.max_teams, snapshot.rules.teams_per_unit
    for index, unit in enumerate(units):
        from_unit[unit] += 1
        if unit and per_unit and from_unit[unit] > per_unit:
            text = _(
                "This makes %(count)s teams from %(unit)s; the rules allow %(most)s.",
                pgettext("singles", "This makes %(count)s players from %(unit)s; the rules allow %(most)s."),
            )
            yield index, Message(text, count=from_unit[unit], unit=unit, most=per_unit)
        # Once for the whole list, at the first entry that is too many.
        if most and total + index == max(most, total):
            text = _(
                "This makes %(count)s teams; the rules allow %(most)s.",
                pgettext("singles", "This makes %(count)s players; the rules allow %(most)s."),
            )
            yield index, Message(text, count=total + len(units), most=most)
