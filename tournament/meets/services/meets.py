"""Making, changing and deleting a meet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import IntegrityError, transaction

from scoring.limits import MAX_EVENTS_IN_MEET
from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from scoring.seasons import USUAL_PLACE_POINTS, checked_place_points
from tournament.core.refusals import Forbidden, InvalidState, NotFound
from tournament.core.text import clean_line
from tournament.events.services.events import check_slug
from tournament.exports.services import EXPORT_MEET, dispatch
from tournament.meets.queries.meets import check_manages_meet, events_of, find_meet, meet_of
from tournament.models import Event, Job, Meet, User
from tournament.state.access import find_event, manages
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction


@contextmanager
def meet_transaction(meet: Meet, user: User, joining: Iterable[Event] = ()) -> Iterator[dict[int, Change]]:
    """Lock a meet, then its events and any that are to join it. Yield each one's `Change`, by its id."""
    with transaction.atomic(), ExitStack() as locks:
        list(Meet.objects.select_for_update().filter(pk=meet.pk))
        check_manages_meet(user, find_meet(meet.slug))
        # Always in this order, so that two writers cannot each wait for the other.
        events = sorted({*events_of(meet), *joining}, key=lambda event: event.pk)
        yield {event.pk: locks.enter_context(event_transaction(event, Actor.organizer(user))) for event in events}


def create_meet(user: User, slug: str, name: str, events: Sequence[str], **scoring: Any) -> Meet:
    """Gather some of the user's events. `scoring` may hold `place_points` and `best`."""
    check_slug(slug)
    values = _cleaned({"name": name, "place_points": USUAL_PLACE_POINTS, **scoring})
    chosen = _own_events(user, events)
    with transaction.atomic():
        try:
            meet = Meet.objects.create(slug=slug, **values)
        except IntegrityError:
            raise BadInput(_("There is already a meet at the address “%(slug)s”."), slug=slug, field="slug") from None
        with meet_transaction(meet, user, chosen) as changes:
            _set_events(meet, changes, chosen)
    return meet


def edit_meet(meet: Meet, user: User, events: Sequence[str] | None = None, **details: Any) -> None:
    """Change what is named of `events`, `name`, `place_points` and `best`."""
    values, chosen = _cleaned(details), [] if events is None else _own_events(user, events)
    with meet_transaction(meet, user, chosen) as changes:
        stored = find_meet(meet.slug)
        edited = any(getattr(stored, key) != value for key, value in values.items())
        Meet.objects.filter(pk=meet.pk).update(**values, revision=stored.revision + edited)
        meet.refresh_from_db()
        if chosen:
            _set_events(meet, changes, chosen)
        for change in changes.values() if edited else ():
            change.log(Action.EDIT_MEET, name=meet.name)


def delete_meet(meet: Meet, user: User) -> None:
    """Its events stay."""
    with meet_transaction(meet, user) as changes:
        _set_events(meet, changes, [])
        meet.delete()


def leave_meet(event: Event, actor: Actor) -> None:
    """Take an event out of its meet, which its own organizers may always do. The last one takes the meet with it."""
    with event_transaction(event, actor) as change:
        meet = meet_of(change.event)
        _leave(meet, change)
        Meet.objects.filter(pk=meet.pk, events=None).delete()


def export_meet(event: Event, user: User) -> Job:
    """Ask for the book of results of an event's meet, in the reader's language. The job is that event's."""
    check_manages_meet(user, meet_of(event))
    return dispatch(event, Actor.organizer(user), EXPORT_MEET)


def own_event(user: User, slug: str, field: str) -> Event:
    """Return a real event of the user's that a request names in `field`."""
    try:
        event = find_event(slug)
    except NotFound:
        event = None
    # Only its organizers may learn that a rehearsal exists.
    if event is None or (event.rehearsal_of_id and not manages(user, event)):
        raise BadInput(_("There is no event at the address “%(slug)s”."), slug=excerpt(slug), field=field)
    if not manages(user, event):
        raise Forbidden(_("You are not an organizer of the event “%(slug)s”."), slug=slug, field=field)
    if event.rehearsal_of_id:
        raise BadInput(_("“%(name)s” is a rehearsal, whose results count for nothing."), name=event.name, field=field)
    return event


def _own_events(user: User, slugs: Sequence[str]) -> list[Event]:
    if not 1 <= len(slugs) <= MAX_EVENTS_IN_MEET:
        raise BadInput(_("Choose 1 to %(limit)s events."), limit=MAX_EVENTS_IN_MEET, field="events")
    if twice := [slug for slug, times in Counter(slugs).items() if times > 1]:
        raise BadInput(_("The event “%(slug)s” is listed twice."), slug=excerpt(twice[0]), field="events")
    return [own_event(user, slug, "events") for slug in slugs]


def _set_events(meet: Meet, changes: Mapping[int, Change], events: Sequence[Event]) -> None:
    places = {event.pk: place for place, event in enumerate(events)}
    for pk, change in changes.items():
        event = change.event
        if event.meet_id not in (None, meet.slug):
            text = _("“%(name)s” is in “%(meet)s” already. An event can be in one meet only.")
            raise InvalidState(text, name=event.name, meet=meet_of(event).name, field="events")
        if pk not in places:
            _leave(meet, change)
        elif event.meet_id is None:
            change.update_event(meet=meet, place_in_meet=places[pk])
            change.log(Action.JOIN_MEET, name=meet.name)
        elif event.place_in_meet != places[pk]:
            change.update_event(place_in_meet=places[pk])
            change.log(Action.EDIT_MEET, name=meet.name)


def _leave(meet: Meet, change: Change) -> None:
    change.update_event(meet=None, place_in_meet=0)
    change.log(Action.LEAVE_MEET, name=meet.name)


def _cleaned(details: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(details)
    if "name" in values:
        values["name"] = clean_line(values["name"], _("Title"), "name", required=True)
    if "place_points" in values:
        values["place_points"] = checked_place_points(values["place_points"])
    if values.get("best") is not None and not 1 <= values["best"] <= MAX_EVENTS_IN_MEET:
        raise BadInput(_("From 1 to %(limit)s events can count (best)."), limit=MAX_EVENTS_IN_MEET, field="best")
    return values
