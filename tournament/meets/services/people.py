"""Saying who is who, where a name and a unit alone would miscount a season."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import F

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.meets.queries.totals import Placing, Total, totals_of
from tournament.meets.services.meets import meet_transaction
from tournament.models import Meet, User
from tournament.models.tokens import new_stamp
from tournament.state.actions import Action
from tournament.state.changes import Change


def join_people(meet: Meet, user: User, placings: Sequence[str]) -> None:
    """Count the people behind these placings as one, in later events too."""
    if len(set(placings)) < 2:
        raise BadInput(_("Choose at least two people to join."), field="placings")
    with meet_transaction(meet, user) as changes:
        people = list(dict.fromkeys(person for person, _placing in _found(meet, placings, "placings")))
        if len(people) == 1:
            return
        seen: dict[str, Total] = {}
        for person in people:
            for one in person.placings:
                if seen.setdefault(one.event.slug, person) is not person:
                    text = _("Both played in “%(name)s”, so they are two people.")
                    raise BadInput(text, name=one.event.name, field="placings")
        joined = [one for person in people for one in person.placings]
        _make_one_person(meet, joined)
        _record(meet, changes, Action.JOIN_PEOPLE, joined)


def part_person(meet: Meet, user: User, placing: str) -> None:
    """Count a placing as somebody else's. If it was joined from another name or unit, that one goes with it."""
    with meet_transaction(meet, user) as changes:
        [(person, parted)] = _found(meet, [placing], "placing")
        if len(person.placings) == 1:
            return
        alike = [one for one in person.placings if one.spelling == parted.spelling]
        if len(alike) < len(person.placings):
            _make_one_person(meet, alike)
        else:
            alike = [parted]
            name, unit = parted.spelling
            meet.identities.update_or_create(
                team_id=parted.team.id, name=name, unit=unit, defaults={"person": new_stamp()}
            )
        _record(meet, changes, Action.PART_PEOPLE, alike)


def _found(meet: Meet, ids: Sequence[str], field: str) -> list[tuple[Total, Placing]]:
    known = {one.id: (person, one) for _rank, person in totals_of(meet).people for one in person.placings}
    if unknown := [one for one in ids if one not in known]:
        raise BadInput(_("“%(given)s” is in none of the finished events."), given=excerpt(unknown[0]), field=field)
    return [known[one] for one in ids]


def _make_one_person(meet: Meet, placings: Iterable[Placing]) -> None:
    """A placing that was once parted from its namesakes goes alone. Any other takes its name and unit along."""
    person = new_stamp()
    for placing in placings:
        name, unit = placing.spelling
        if not meet.identities.filter(team=placing.team.id, name=name, unit=unit).update(person=person):
            meet.identities.update_or_create(team=None, name=name, unit=unit, defaults={"person": person})


def _record(meet: Meet, changes: Mapping[int, Change], action: Action, placings: Iterable[Placing]) -> None:
    Meet.objects.filter(pk=meet.pk).update(revision=F("revision") + 1)
    for placing in placings:
        changes[placing.event.pk].log(action, name=placing.name)
