"""Thousands of keep-alive HTTP clients in one thread, lean enough to share the server's cores."""

import asyncio
import json
import re
import time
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
    body: bytes = b""
    """Gzipped, if the server chose to."""

    @property
    def failed(self) -> bool:
        return self.status not in (200, 304)


@dataclass
class Visitor:
    """One browser at one address."""

    port: int
    path: str
    answers: list[Answer] = field(default_factory=list)
    _etag: str = ""
    _streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, due: float, *, query: str = "", data: object = None) -> Answer:
        """Timed from when it was due, so that a late answer cannot hide the wait of the request behind it."""
        await asyncio.sleep(due - time.monotonic())
        try:
            async with asyncio.timeout(due + GIVE_UP_SECONDS - time.monotonic()):
                status, body = await self._exchange(query, "" if data is None else json.dumps(data))
        except (OSError, EOFError):
            self.leave()
            status, body = 0, b""
        self.answers.append(Answer(status, time.monotonic() - due, body))
        return self.answers[-1]

    def leave(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _exchange(self, query: str, body: str) -> tuple[int, bytes]:
        reader, writer = self._streams = self._streams or await asyncio.open_connection(LOOPBACK, self.port)
        lines = [f"{'POST' if body else 'GET'} {self.path}{query} HTTP/1.1", "Host: localhost", "Accept-Encoding: gzip"]
        if body:
            lines += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
        elif self._etag:
            lines.append(f"If-None-Match: {self._etag}")
        writer.write("\r\n".join([*lines, "", body]).encode())
        head = await reader.readuntil(b"\r\n\r\n")
        status, length, etag = int(head[9:12]), _LENGTH.search(head), _ETAG.search(head)
        self._etag = etag[1].decode() if etag else ""
        content = await reader.readexactly(int(length[1])) if length and status != 304 else b""
        if b"\r\nconnection: close" in head:
            self.leave()
        return status, content


async def stall(port: int, path: str, until: float) -> None:
    """Begin to send a result and go silent, as a phone does at the edge of the Wi-Fi."""
    _reader, writer = await asyncio.open_connection(LOOPBACK, port)
    head = [f"POST {path} HTTP/1.1", "Host: localhost", "Content-Type: application/json", "Content-Length: 300"]
    writer.write("\r\n".join([*head, "", "{"]).encode())
    await asyncio.sleep(until - time.monotonic())
    writer.close()
