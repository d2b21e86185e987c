"""One run of the server, from bringing the database up to date to the last backup."""

import gc
import os
import threading
from collections.abc import Callable

from django.conf import settings
from django.db import connection

from tournament.accounts.queries import invitation_path
from tournament.accounts.services.accounts import first_organizer_invitation
from tournament.backups.services.schedule import start_backing_up
from tournament.core import hall_switch
from tournament.core.network import PORT_VARIABLE
from tournament.hall.queries.activity import an_event_is_under_way
from tournament.startup import awake, database, server, static
from tournament.startup.listening import EVERYWHERE, LOOPBACK


def prepare() -> None:
    """Make the data folder fit to serve. The caller has claimed it."""
    # Migrating leaves much garbage in a process that lives on. With all else set aside, Python clears it sooner.
    gc.freeze()
    gc.set_threshold(700, 5, 2)
    database.migrate()
    database.finish_moving()
    static.collect()


def way_in() -> str:
    """Return the path to open: the first account's link until there is an account."""
    invitation = first_organizer_invitation()
    return invitation_path(invitation) if invitation else "/"


def serve(
    port: int, processes: int, when_ready: Callable[[], None], *, lan: bool = False, stop: threading.Event | None = None
) -> None:
    """Serve until interrupted, or until `stop` is set."""
    hall_switch.forget_listeners()
    # A server with a public address has no switch: whoever runs it says where it listens.
    if not settings.PUBLIC_URL:
        hall_switch.turn(on=lan or (hall_switch.is_on() and an_event_is_under_way()))
    os.environ[PORT_VARIABLE] = str(port)
    start_backing_up()
    connection.close()
    with awake.during_rounds():
        server.run(EVERYWHERE if lan and settings.PUBLIC_URL else LOOPBACK, port, processes, when_ready, stop)
