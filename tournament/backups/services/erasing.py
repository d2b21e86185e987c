"""Erasing an event's phone numbers once nobody needs to be called."""

from django.db import connection, transaction

from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.models import Event, Player, SignUp
from tournament.signup.queries.sign_ups import waiting_list
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction


def erase_phones(event: Event, actor: Actor, reason: str = "") -> int:
    """Erase the event's phone numbers, and return how many there were."""
    with event_transaction(event, actor, reason) as change:
        if not change.event.finished_at:
            raise InvalidState(_("Phone numbers can be erased once the event is finished."))
        erased = Player.objects.filter(team__event=event).exclude(phone="").update(phone="")
        waiting = list(waiting_list(event))
        for player in (player for one in waiting if one.waiting_entry for player in one.waiting_entry["players"]):
            erased += bool(player["phone"])
            player["phone"] = ""
        SignUp.objects.bulk_update(waiting, ["waiting_entry"], batch_size=500)
        # A receipt is a digest of the numbers, among other things.
        event.sign_ups.update(receipt="")
        if erased:
            change.log(Action.ERASE_PHONES, count=erased)
            transaction.on_commit(_wipe_free_space, robust=True)
    return erased


def _wipe_free_space() -> None:
    """Compact an SQLite database. Its unused parts keep old values, which later backups would copy."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
