"""Where a web process listens: on this computer always, and on the network while the hall is open.

The hall has a second granian server inside the process, on the same port, loop and gateway. So the switch interrupts
nobody, a phone's request goes through no relay and keeps its address, and a closed hall has no socket for a firewall
to ask about.
"""

import asyncio
import gc
import logging
import socket
import sys
from collections.abc import Awaitable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.embed import Server

from tournament.core import hall_switch, network

if TYPE_CHECKING:
    from tournament.startup.gateway import Gateway, Message, Receive, Send

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
CONNECTIONS = 16_384
BUFFER_BYTES = 128 * 1024
"""The most that is read from a connection at once, and so the longest head of a request."""
LOOKS_EVERY_SECONDS = 0.25
SECONDS_TO_BIND = 0.05
SECONDS_TO_FINISH = 3
SECONDS_AFTER_FAILURE = 5

logger = logging.getLogger(__name__)


def granian_options() -> dict[str, Any]:
    return {
        "http": HTTPModes.http1,  # The gateway knows a body by its headers, which HTTP/2 may leave out.
        "http1_settings": HTTP1Settings(max_buffer_size=BUFFER_BYTES),
        "websockets": False,
        "backpressure": CONNECTIONS,
        "backlog": CONNECTIONS,
        "log_level": LogLevels.error,
        "log_dictconfig": {"loggers": {"_granian": {"propagate": True}}},  # Into our log, not straight to the console.
    }


class WithHall:
    """The gateway, with a lifespan in which the hall's server follows the switch."""

    def __init__(self, gateway: "Gateway") -> None:
        self._gateway = gateway

    def __call__(self, scope: "Message", receive: "Receive", send: "Send") -> Awaitable[None]:
        return self._live(receive, send) if scope["type"] == "lifespan" else self._gateway(scope, receive, send)

    async def _live(self, receive: "Receive", send: "Send") -> None:
        await receive()
        stopping = asyncio.ensure_future(receive())
        following = asyncio.create_task(self._follow_the_switch(stopping))
        await asyncio.sleep(SECONDS_TO_BIND)  # An open hall is reachable by the time that the start is announced.
        await send({"type": "lifespan.startup.complete"})
        await following
        await send({"type": "lifespan.shutdown.complete"})

    async def _follow_the_switch(self, stopping: asyncio.Future[Any]) -> None:
        while not stopping.done():
            pause = LOOKS_EVERY_SECONDS
            if network.serves_the_hall():
                try:
                    await self._serve_the_hall(stopping)
                except Exception as error:
                    logger.error("Touyou cannot listen on the network: %s", error)
                    pause = SECONDS_AFTER_FAILURE
                gc.collect()  # On Windows the socket lasts as long as the server, which is in a cycle of references.
                with suppress(OSError):
                    hall_switch.note_listening(listening=False)
            await asyncio.wait([stopping], timeout=pause)

    async def _serve_the_hall(self, stopping: asyncio.Future[Any]) -> None:
        hosts, port = _hosts(), network.port()
        servers = [
            Server(self._gateway, host, port, interface=Interfaces.ASGINL, **granian_options()) for host in hosts
        ]
        serving = asyncio.gather(*(server.serve() for server in servers))
        await asyncio.wait([serving], timeout=SECONDS_TO_BIND)
        if not serving.done():
            with suppress(OSError):  # A full disk must not keep the phones out.
                hall_switch.note_listening(listening=True)
        while hall_switch.is_on() and not (stopping.done() or serving.done()):
            await asyncio.wait([stopping], timeout=LOOKS_EVERY_SECONDS)
            if hosts != [EVERYWHERE] and hosts != await asyncio.to_thread(_hosts):
                break
        for server in servers:
            server.stop()
        with suppress(TimeoutError):  # A stalled phone must not hold up the next opening.
            await asyncio.wait_for(serving, SECONDS_TO_FINISH)


def _hosts() -> list[str]:
    """Return everywhere, or each adapter's address under wine, which refuses the first beside the loopback's server."""
    if sys.platform == "win32":
        try:
            with socket.socket() as probe:
                probe.bind((EVERYWHERE, network.port()))
        except OSError:
            return sorted(network.hall_addresses()) or [EVERYWHERE]
    return [EVERYWHERE]
