"""HTTP clients that are lean enough to share the server's cores: asyncio's streams would cost as much as the server."""

import heapq
import json
import re
import select
import socket
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks.serving import LOOPBACK

GIVE_UP_SECONDS = 20
_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)", re.IGNORECASE)
_ETAG = re.compile(rb"\r\netag: ([^\r]+)", re.IGNORECASE)


class Answer(NamedTuple):
    status: int
    """0 if none came."""
    seconds: float
    """From when it was due, so that a late answer cannot hide the wait of the request behind it."""

    @property
    def failed(self) -> bool:
        return self.status not in (200, 304)


@dataclass(eq=False)
class Visitor:
    """One browser at one address."""

    port: int
    path: str
    answers: list[Answer] = field(default_factory=list)
    connection: socket.socket | None = None
    _etag: bytes = b""
    _received: bytes = b""

    def ask(self, due: float, data: object = None) -> bytes | None:
        """Wait until it is due, and return the body, gzipped if the server chose to. None if it failed."""
        time.sleep(max(0, due - time.monotonic()))
        self.send(data)
        while (body := self.receive(due)) is None:
            pass
        return None if self.answers[-1].failed else body

    def send(self, data: object = None) -> socket.socket:
        if self.connection is None:
            self.connection = socket.socket()
            self.connection.connect((LOOPBACK, self.port))
        head = f"{'GET' if data is None else 'POST'} {self.path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip"
        if data is None:
            rest = self._etag and b"\r\nIf-None-Match: " + self._etag
            self.connection.sendall(head.encode() + rest + b"\r\n\r\n")
        else:
            body = json.dumps(data)
            self.connection.settimeout(GIVE_UP_SECONDS)
            head += f"\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
            self.connection.sendall(f"{head}\r\n\r\n{body}".encode())
        return self.connection

    def receive(self, due: float) -> bytes | None:
        """Take in what has arrived. Once the answer is whole or lost, note it and return its body."""
        try:
            piece = self.connection.recv(65536) if self.connection else b""
        except OSError:
            piece = b""
        head, ended, body = (self._received + piece).partition(b"\r\n\r\n")
        length, etag = _LENGTH.search(head), _ETAG.search(head)
        if piece and not (ended and len(body) >= (int(length[1]) if length else 0)):
            self._received += piece
            return None
        self.answers.append(Answer(int(head[9:12]) if piece else 0, time.monotonic() - due))
        self._received, self._etag = b"", etag[1] if etag else b""
        if not piece or b"\r\nconnection: close" in head:
            self.leave()
        return body

    def leave(self) -> None:
        if self.connection:
            self.connection.close()
        self.connection = None


class Poller(NamedTuple):
    visitor: Visitor
    first: float
    every: float


def poll(pollers: Sequence[Poller], until: float) -> None:
    """Have them all poll, in this one thread. Each waits for an answer before it asks again."""
    queue = sorted((one.first, index) for index, one in enumerate(pollers))
    waiting: dict[int, tuple[float, int]] = {}
    with select.epoll() as sockets:
        while (queue or waiting) and time.monotonic() < until + GIVE_UP_SECONDS:
            while queue and queue[0][0] <= time.monotonic():
                due, index = heapq.heappop(queue)
                visitor = pollers[index].visitor
                listen = sockets.modify if visitor.connection else sockets.register
                waiting[number := visitor.send().fileno()] = due, index
                listen(number, select.EPOLLIN | select.EPOLLONESHOT)
            time.sleep(0.002)  # So that one look takes in several answers.
            for number, _events in sockets.poll(0):
                due, index = waiting[number]
                if pollers[index].visitor.receive(due) is None:
                    sockets.modify(number, select.EPOLLIN | select.EPOLLONESHOT)
                    continue
                del waiting[number]
                if (following := due + pollers[index].every) <= until:
                    heapq.heappush(queue, (following, index))
    for due, index in [*queue, *waiting.values()]:
        pollers[index].visitor.answers.append(Answer(0, time.monotonic() - due))
    for one in pollers:
        one.visitor.leave()


def stall(port: int, path: str) -> socket.socket:
    """Begin to send a result and go silent, as a phone does at the edge of the Wi-Fi."""
    phone = socket.create_connection((LOOPBACK, port))
    head = [f"POST {path} HTTP/1.1", "Host: localhost", "Content-Type: application/json", "Content-Length: 300"]
    phone.sendall("\r\n".join([*head, "", "{"]).encode())
    return phone
