"""An entry as it comes through the public form, which asks more of it than of one that an organizer types."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.models import SignUp, Status
from tournament.signup.queries.sign_ups import listed_units, unit_key, unit_of_waiting
from tournament.state.snapshot import Snapshot
from tournament.teams.rosters.cells import phones_in
from tournament.teams.services.entries import Person, TeamEntry, name_key, players_key, reserves_beside
from tournament.teams.services.teams import entry_of

# A mainland mobile, a landline with its area code, or a number abroad.
_PHONE = re.compile(r"1[3-9]\d{9}|0\d{9,11}|\+(?!86)[1-9]\d{7,14}", re.ASCII)


class NameAlreadyEntered(InvalidState):
    """A player's name is already entered. The sender may answer that this is another person."""


def cleaned_application(entry: TeamEntry, team_size: int, snapshot: Snapshot) -> TeamEntry:
    entry = entry.cleaned(team_size, reserves_beside(team_size, snapshot))
    players = tuple(
        Person(player.name, _phone(player.phone, f"phone{place}")) for place, player in enumerate(entry.players, 1)
    )
    entry = replace(entry, players=players, leader_phone=_phone(entry.leader_phone, "leader_phone"))
    if entry.leader and team_size < snapshot.team_size:
        raise BadInput(_("Somebody who enters alone has no leader."), field="leader")
    if not entry.phones:
        raise BadInput(_("Give at least one phone number, so that the organizer can reach you."), field="phone1")
    return entry


def size_of(stored: TeamEntry, snapshot: Snapshot) -> int:
    """Return how many players a stored entry must have. An individual stays one, whatever the rules have become."""
    return 1 if len(stored.players) == 1 else snapshot.team_size


def _phone(typed: str, field: str) -> str:
    numbers = phones_in(unicodedata.normalize("NFKC", typed))
    if numbers == []:
        return ""
    if not numbers or len(numbers) > 1 or not _PHONE.fullmatch(numbers[0]):
        text = _("“%(given)s” is not a phone number. Give 11 digits, or include the area code or + and the country's.")
        raise BadInput(text, given=excerpt(typed), field=field)
    return numbers[0]


def has_phone(entry: TeamEntry, typed: str) -> bool:
    """Say whether this is one of the entry's phone numbers, however it is spaced."""
    numbers = phones_in(unicodedata.normalize("NFKC", typed))
    return any(numbers == [phone] for phone in entry.phones)


def with_known_unit(entry: TeamEntry, snapshot: Snapshot, waiting: Sequence[SignUp]) -> TeamEntry:
    """Spells the unit as the event does already, so that a stray space opens no second quota."""
    listed = [unit.name for unit in listed_units(snapshot.event)]
    if not entry.unit and (listed or snapshot.rules.teams_per_unit):
        raise BadInput(_("Say which unit you play for."), field="unit")
    in_use = [*(team.unit for team in snapshot.teams.values()), *map(unit_of_waiting, waiting)]
    wanted = unit_key(entry.unit)
    known = next((name for name in dict.fromkeys(listed or in_use) if unit_key(name) == wanted), None)
    if listed and known is None:
        raise BadInput(_("“%(given)s” is not on the list of units."), given=excerpt(entry.unit), field="unit")
    return replace(entry, unit=known or entry.unit)


def refuse_repeat(
    entry: TeamEntry, snapshot: Snapshot, waiting: Sequence[SignUp], *, namesakes: bool, own: SignUp | None = None
) -> None:
    """Refuse a team already entered. It goes by typed names alone, so it cannot be used to test a phone number."""
    cancelled = SignUp.objects.filter(event=snapshot.event, cancelled_at__isnull=False, team__isnull=False)
    gone = set(cancelled.exclude(team__status=Status.ACTIVE).values_list("team_id", flat=True))
    ignored = gone | {own.team_id} if own else gone
    others: list[tuple[Sequence[str], str]] = [
        (team.players, team.unit) for team in snapshot.teams.values() if team.id not in ignored
    ]
    others += [(other.names, other.unit) for other in (entry_in(one, snapshot) for one in waiting if one != own)]
    others += [([one.name], one.unit) for one in snapshot.event.individuals.all() if not own or one != own.individual]
    kept = entry_in(own, snapshot).names if own else []
    wanted = players_key(entry.names)
    if wanted == players_key(kept):
        return
    for names, unit in others:
        # One name alone is often two people, unless the unit is the same too.
        if players_key(names) == wanted and (len(names) > 1 or unit_key(unit) == unit_key(entry.unit)):
            text = _("%(names)s already signed up. To change anything, use your private link or ask the organizer.")
            raise InvalidState(text, names=entry.label)
    taken = {name_key(name) for names, _unit in others for name in names} - set(players_key(kept))
    for name in [] if namesakes else entry.names:
        if name_key(name) in taken or wanted.count(name_key(name)) > 1:
            text = _("%(name)s is entered already. If this is another person of that name, say so and send it again.")
            raise NameAlreadyEntered(text, name=name, field="namesakes")


def entry_in(sign_up: SignUp, snapshot: Snapshot) -> TeamEntry:
    """Return a sign-up's entry, with phone numbers. It has no players once it is neither entered nor waiting."""
    if stored := sign_up.waiting_entry:
        return TeamEntry(**{**stored, "players": tuple(Person(**player) for player in stored["players"])})
    if one := sign_up.individual:
        return TeamEntry((Person(one.name, one.phone),), one.unit)
    team = snapshot.teams.get(sign_up.team.number) if sign_up.team else None
    return entry_of(team) if team else TeamEntry(())
