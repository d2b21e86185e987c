"""Deleting an event, once a backup holds it."""

from django.db.models import Max

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.backups.queries.backups import BackupOccasion, may_restore, on_sqlite
from tournament.backups.queries.contents import live_events
from tournament.backups.services.erasing import erase_phones_of_deleted
from tournament.backups.services.making import back_up_everywhere, mark_deleted
from tournament.core.refusals import InvalidState
from tournament.models import Event, Meet, User
from tournament.state.access import find_event, managed_event
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction
from tournament.teams.services.entries import name_key


def deletable_event(user: User, slug: str) -> Event:
    """Return an event that the user organizes. The first organizer may also delete a sample that has none."""
    event = find_event(slug)
    return event if may_restore(user) and not event.organizers.exists() else managed_event(user, slug)


def delete_event(event: Event, actor: Actor, name: str | None, *, erase_phones: bool = False) -> None:
    """Back up, then delete the event. `name` confirms which is meant; only one that never had a result needs none."""
    backed_up = _last_change(event)
    if name is None and event.log.filter(action=Action.RECORD_RESULT.value).exists():
        raise InvalidState(_("This event has had results. To delete it, give its name too."), field="name")
    if name is not None and name_key(name) != name_key(event.name):
        raise BadInput(_("That is not this event's name, so nothing was deleted."), field="name")
    # Before the lock, which a backup would hold for too long. An archive is marked only once its event has gone.
    back_up_everywhere(BackupOccasion.DELETED if on_sqlite() else BackupOccasion.TIMED)
    with event_transaction(event, actor) as change:
        if _last_change(event) != backed_up:
            raise InvalidState(_("Somebody has just changed this event, so it was not deleted. Is it still in use?"))
        [held] = [one for one in live_events() if one.id == event.pk]
        change.event.delete()
        Meet.objects.filter(slug=change.event.meet_id, events=None).delete()
    mark_deleted(held)
    if erase_phones:
        erase_phones_of_deleted([held], actor)


def _last_change(event: Event) -> object:
    return event.log.aggregate(last=Max("pk"))["last"]
