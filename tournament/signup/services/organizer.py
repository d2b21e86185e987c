"""The organizer's side of sign-up: opening it, listing the units, and working through the waiting list."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from scoring.limits import MAX_TEAMS
from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.core.text import clean_line
from tournament.models import Admission, Event, SignUp, Stamp, Unit
from tournament.signup.queries.sign_ups import Places, admission_of, listed_units, to_the_minute, unit_key, waiting_list
from tournament.signup.services.entrant import give_places
from tournament.signup.services.validation import entry_in, size_of
from tournament.state.actions import Action
from tournament.state.changes import Actor, check_still, event_transaction, event_transaction_with_snapshot
from tournament.teams.services.entries import reserves_beside

MAX_NOTE_LENGTH = 500
MAX_UNITS = 1000
_YEARS = range(2000, 2200)


@dataclass(frozen=True)
class ListedUnit:
    name: str
    quota: int | None = None


def set_up_sign_up(event: Event, actor: Actor, reason: str = "", **settings: Any) -> None:
    """Change any of `sign_up_open`, `deadline` and `note`."""
    if "note" in settings:
        settings["note"] = clean_line(settings["note"], _("Note to entrants"), "note", limit=MAX_NOTE_LENGTH)
    if (deadline := settings.get("deadline")) and deadline.year not in _YEARS:
        raise BadInput(_("The deadline lies in the year %(year)s. Check it."), year=deadline.year, field="deadline")
    with event_transaction(event, actor, reason) as change:
        change.need_unfinished()
        admission = admission_of(event)
        before = _logged(admission)
        for name, value in settings.items():
            setattr(admission, name, value)
        admission.save()
        if _logged(admission) != before:
            change.log(Action.SET_UP_SIGN_UP, before=before, after=_logged(admission))


def _logged(admission: Admission) -> dict[str, object]:
    deadline = admission.deadline and to_the_minute(admission.deadline)
    return {"sign_up_open": admission.sign_up_open, "sign_up_deadline": deadline, "sign_up_note": admission.note}


def units_of(event: Event) -> list[ListedUnit]:
    return [ListedUnit(unit.name, unit.quota) for unit in listed_units(event)]


def list_units(
    event: Event, actor: Actor, units: Sequence[ListedUnit], reason: str = "", *, seen: list[ListedUnit] | None = None
) -> None:
    """Replaces the list that the form offers. Teams already entered stay, whatever their unit and its new quota."""
    units = _cleaned(units)
    with event_transaction(event, actor, reason) as change:
        change.need_unfinished()
        before = units_of(event)
        if units == before:
            return
        check_still(seen, before)
        change.event.units.update(position=None, quota=None)
        by_name = {unit.name: unit for unit in change.event.units.all()}
        by_key = {unit_key(name): unit for name, unit in by_name.items()}
        for position, wanted in enumerate(units):
            # A unit that teams have spelt another way takes the organizer's spelling, and so stays one unit.
            unit = by_name.get(wanted.name) or by_key.get(unit_key(wanted.name)) or Unit(event=change.event)
            unit.name, unit.position, unit.quota = wanted.name, position, wanted.quota
            unit.save()
        old, new = _worded(before), _worded(units)
        removed, added = [line for line in old if line not in new], [line for line in new if line not in old]
        change.log(Action.LIST_UNITS, before={"listed_units": removed}, after={"listed_units": added})


def _worded(units: Sequence[ListedUnit]) -> list[str]:
    return [f"{unit.name} ({unit.quota})" if unit.quota else unit.name for unit in units]


def _cleaned(units: Sequence[ListedUnit]) -> list[ListedUnit]:
    if len(units) > MAX_UNITS:
        raise BadInput(_("The list may have at most %(limit)s units."), limit=MAX_UNITS, field="units")
    cleaned: dict[str, ListedUnit] = {}
    for unit in units:
        name = clean_line(unit.name, _("Unit"), "units", required=True)
        if unit_key(name) in cleaned:
            raise BadInput(_("%(unit)s is on the list twice."), unit=name, field="units")
        if unit.quota is not None and not 1 <= unit.quota <= MAX_TEAMS:
            text = _("The quota of %(unit)s must be from 1 to %(limit)s.")
            raise BadInput(text, unit=name, limit=MAX_TEAMS, field="units")
        cleaned[unit_key(name)] = ListedUnit(name, unit.quota)
    return list(cleaned.values())


def admit(event: Event, actor: Actor, ids: Collection[int], reason: str = "") -> list[Message]:
    """Enters teams from the waiting list. A limit that this passes is a warning: it binds only the public."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        chosen = _still_waiting(event, ids)
        sized = ((entry, size_of(entry, snapshot)) for entry in (entry_in(one, snapshot) for one in chosen))
        entries = [entry.cleaned(size, reserves_beside(size, snapshot)) for entry, size in sized]
        places, warnings = Places.of(snapshot), []
        for entry in entries:
            if obstacle := places.obstacle(entry.unit):
                text = _("%(names)s: admitted beyond the limit. %(obstacle)s")
                warnings.append(Message(text, names=entry.label, obstacle=obstacle))
            places.take(entry.unit)
            change.log(Action.ADMIT_SIGN_UP, names=entry.label)
        give_places(change, snapshot, list(zip(chosen, entries, strict=True)))
        return warnings


def turn_down(event: Event, actor: Actor, ids: Collection[int], reason: str = "") -> None:
    """Takes teams off the waiting list, and erases their phone numbers."""
    with event_transaction_with_snapshot(event, actor, reason, even_if_finished=True) as (change, snapshot):
        for one in _still_waiting(event, ids):
            change.log(Action.TURN_DOWN_SIGN_UP, names=entry_in(one, snapshot).label, renews=Stamp.PRIVATE)
            one.waiting_entry = None
            one.save(update_fields=["waiting_entry"])


def _still_waiting(event: Event, ids: Collection[int]) -> list[SignUp]:
    wanted = set(ids)
    if not wanted:
        raise BadInput(
            _(
                "Choose at least one team on the waiting list.",
                pgettext("singles", "Choose at least one player on the waiting list."),
            ),
            field="ids",
        )
    chosen = [one for one in waiting_list(event) if one.pk in wanted]
    if len(chosen) < len(wanted):
        raise InvalidState(
            _(
                "A team that you chose is no longer waiting. Look at the list again.",
                pgettext("singles", "A player whom you chose is no longer waiting. Look at the list again."),
            )
        )
    return chosen
