"""Erasing an event's phone numbers once nobody needs to be called."""

from contextlib import suppress
from dataclasses import replace

from django.db import connection, transaction
from django.utils import timezone

from scoring.messages import Refusal
from scoring.messages import gettext_noop as _
from tournament.backups.queries import backups
from tournament.backups.queries.backups import BackupOccasion
from tournament.backups.queries.contents import HeldEvent, moment_text
from tournament.backups.services import making, purging
from tournament.core.refusals import InvalidState, NotFound
from tournament.models import Event, Player, SignUp
from tournament.signup.queries.sign_ups import waiting_list
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction


def erase_phones(event: Event, actor: Actor, reason: str = "") -> int:
    """Erase the event's phone numbers, from its backups too, and return how many there were."""
    with event_transaction(event, actor, reason) as change:
        if not change.event.finished_at:
            raise InvalidState(_("Phone numbers can be erased once the event is finished."))
        players = Player.objects.filter(team__event=event).exclude(phone="")
        waiting = list(waiting_list(event))
        erased = list(players.values_list("phone", flat=True))
        players.update(phone="")
        erased += event.teams.exclude(leader_phone="").values_list("leader_phone", flat=True)
        event.teams.update(leader_phone="")
        # The numbers of those who are in teams were counted with the players.
        erased += event.individuals.filter(team=None).exclude(phone="").values_list("phone", flat=True)
        event.individuals.update(phone="")
        for sign_up in waiting:
            erased += purging.erase_from_entry(sign_up.waiting_entry)
        SignUp.objects.bulk_update(waiting, ["waiting_entry"], batch_size=500)
        # A receipt is a digest of the numbers, among other things.
        event.sign_ups.update(receipt="")
        # With none left here, backups may still hold those of teams that have gone. They are purged by this entry.
        if erased or not event.log.filter(action=Action.ERASE_PHONES.value).exists():
            change.log(Action.ERASE_PHONES, count=len(erased))
            transaction.on_commit(_wipe_free_space, robust=True)
        transaction.on_commit(lambda: _erase_from_backups(erased), robust=True)
    return len(erased)


def find_deleted(slug: str) -> list[HeldEvent]:
    """Return the deleted events that have had this address, and that backups still hold."""
    if found := [event for event in backups.deleted_events() if event.slug == slug]:
        return found
    raise NotFound(_("No backup holds a deleted event at this address."))


def erase_phones_of_deleted(events: list[HeldEvent], actor: Actor) -> None:
    """Erase the numbers that deleted events have left in the backups, which then keep the record of it."""
    erasure = {moment_text(timezone.now()): actor.name}
    backups.erasing_alarm().touch()  # If this is cut short, the schedule finishes the work.
    purging.purge_erased_phones(replace(event, erasures=erasure) for event in events)
    _wipe_free_space()


def _erase_from_backups(phones: list[str]) -> None:
    # Left standing if this is cut short, so that the schedule finishes the work.
    backups.erasing_alarm().touch()
    purging.blot_out_of_damaged_files(phones)
    purging.purge_erased_phones()
    with suppress(Refusal):
        making.back_up_everywhere(BackupOccasion.TIMED)


def _wipe_free_space() -> None:
    """Compact an SQLite database, as its unused parts keep old values."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
