"""Partners by lot: individuals wait on a list until a draw makes teams of them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from scoring.limits import MAX_TEAMS
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from scoring.pairing import draw_order
from tournament.core.refusals import InvalidState
from tournament.models import Event, Individual
from tournament.pairing.services.draw import seed_or_random
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction_with_snapshot
from tournament.state.snapshot import Snapshot
from tournament.teams.queries import fingerprint_of_waiting, without_partners
from tournament.teams.services.entries import Person, TeamEntry, cleaned_entries, name_key, same_unit
from tournament.teams.services.teams import EnteredTeams, add_with_warnings


def enter_individuals(
    event: Event, actor: Actor, entries: Sequence[TeamEntry], reason: str = "", *, seen: str | None = None
) -> list[Message]:
    """Put entries of one player each on the list, and return warnings. `seen` is the list's fingerprint on a page."""
    entries = cleaned_entries(entries, 1)
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        waiting = without_partners(event)
        if seen not in (None, fingerprint_of_waiting(waiting)) and already_entered(entries, snapshot):
            raise InvalidState(_("%(names)s is on the list already."), names=entries[0].label)
        warnings = [warning for _index, warning in namesakes_of(entries, snapshot)]
        add_individuals(change, snapshot, entries)
        return warnings


def add_individuals(change: Change, snapshot: Snapshot, entries: Sequence[TeamEntry]) -> list[Individual]:
    """Store entries of one player each that have been cleaned."""
    if snapshot.team_size == 1:
        raise BadInput(_("In this game everyone plays alone, so there are no partners to draw."))
    if change.event.individuals.count() + len(entries) > (most := MAX_TEAMS * snapshot.team_size):
        raise BadInput(_("At most %(limit)s people can be given partners by lot."), limit=most)
    for entry in entries:
        change.log(Action.ENTER_INDIVIDUAL, names=entry.label, after={"unit": entry.unit})
    return Individual.objects.bulk_create(
        Individual(event=change.event, name=entry.players[0].name, phone=entry.players[0].phone, unit=entry.unit)
        for entry in entries
    )


def remove_individuals(event: Event, actor: Actor, ids: Collection[int], reason: str = "") -> None:
    """Take people who still wait for partners off the list, with their phone numbers."""
    if not (wanted := set(ids)):
        raise BadInput(_("Choose at least one person."), field="ids")
    with event_transaction_with_snapshot(event, actor, reason) as (change, _snapshot):
        chosen = [one for one in without_partners(event) if one.pk in wanted]
        if len(chosen) < len(wanted):
            raise InvalidState(_("Somebody you chose no longer waits for a partner. Look at the list again."))
        for one in chosen:
            change.log(Action.REMOVE_INDIVIDUAL, names=one.name, before={"unit": one.unit})
            one.delete()


def draw_partners(
    event: Event,
    actor: Actor,
    seed: str = "",
    reason: str = "",
    *,
    entries: Sequence[TeamEntry] | None = None,
    seen: str | None = None,
) -> EnteredTeams:
    """Number these entries from 1, or else all who wait, and make teams of neighbours in the order drawn.

    `seen` is the fingerprint of the list that the hall was shown, whose numbers the draw rests on.
    """
    seed = seed_or_random(seed)
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        size = snapshot.team_size
        people = (
            without_partners(event)
            if entries is None
            else add_individuals(change, snapshot, cleaned_entries(entries, 1))
        )
        if seen not in (None, fingerprint_of_waiting(people)):
            raise InvalidState(_("The list has changed since that page was shown, so nothing was drawn."))
        if not people:
            raise InvalidState(_("Nobody is waiting for a partner."))
        if over := len(people) % size:
            raise BadInput(
                _("%(count)s people do not make teams of %(size)s. Add %(short)s, or take %(over)s off the list."),
                count=len(people),
                size=size,
                short=size - over,
                over=over,
                field="players",
            )
        order = draw_order(seed, range(1, len(people) + 1))
        change.log(Action.DRAW_PARTNERS, after={"seed": seed, "order": order})
        drawn = [people[number - 1] for number in order]
        entered = add_with_warnings(
            change, snapshot, [_team(drawn[at : at + size]) for at in range(0, len(drawn), size)]
        )
        team_ids = dict(event.teams.values_list("number", "id"))
        for place, (number, one) in enumerate(zip(order, drawn, strict=True)):
            one.team_id, one.seed, one.number = team_ids[entered.numbers[place // size]], seed, number
        Individual.objects.bulk_update(drawn, ["team", "seed", "number"], batch_size=200)
        return entered


def already_entered(entries: Sequence[TeamEntry], snapshot: Snapshot) -> set[int]:
    """Return the indexes of entries that are somebody on the list or in a team. Each of those matches only one."""
    units, found = _units_by_name(snapshot), set()
    for index, entry in enumerate(entries):
        known = units[name_key(entry.label)]
        if (unit := next((unit for unit in known if same_unit(unit, entry.unit)), None)) is not None:
            known.remove(unit)
            found.add(index)
    return found


def namesakes_of(entries: Sequence[TeamEntry], snapshot: Snapshot) -> Iterator[tuple[int, Message]]:
    """Warn of each entry whose name another bears, with its index."""
    units = _units_by_name(snapshot)
    for index, entry in enumerate(entries):
        if units[name_key(entry.label)]:
            text = _("Somebody called %(name)s is entered already. If they are two people, all is well.")
            yield index, Message(text, name=entry.label)
        units[name_key(entry.label)].append(entry.unit)


def _units_by_name(snapshot: Snapshot) -> defaultdict[str, list[str]]:
    units = defaultdict(list)
    individuals = list(snapshot.event.individuals.values_list("name", "unit", "team"))
    for name, unit, _team_id in individuals:
        units[name_key(name)].append(unit)
    drawn = {(team_id, name) for name, _unit, team_id in individuals}
    for team in snapshot.teams.values():
        for name in (name for name in team.players if (team.id, name) not in drawn):
            units[name_key(name)].append(team.unit)
    return units


def _team(people: Sequence[Individual]) -> TeamEntry:
    """Partners from different units play for none."""
    shared = len({name_key(one.unit) for one in people}) == 1
    return TeamEntry([Person(one.name, one.phone) for one in people], people[0].unit if shared else "")
