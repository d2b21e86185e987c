"""An ASGI application that takes each request in whole, and only then gives it to Django on one of a few threads.

A phone that stalls costs a waiting coroutine, never a thread. Granian's WSGI mode reads bodies on the threads, and its
RSGI mode cannot tell a cut chunked body from a whole one. Django's ASGI handler starts a thread, and so opens a
database connection, for each request, and takes in any body before a middleware can refuse it.
"""

import asyncio
import io
import logging
import sys
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler

from tournament.core import disk
from tournament.startup.crowd import Crowd
from tournament.startup.repeats import Answer, Question, Repeats
from tournament.web.bodies import ARRIVAL, LIMIT_HEADER, LIST_LIMIT, MEGABYTE, USUAL_LIMIT, Arrival
from tournament.web.page_cache import READER

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 4
THREADS_FOR_PAGES = 2
"""Public pages and cards have a queue of their own, so that no result or organizer waits behind a hall's phones."""
MAX_SILENCE_SECONDS = 30
PAUSE_SECONDS = 2
"""A sender that is silent for so long in a refused body is taken to be listening."""
MIN_BYTES_A_SECOND = 4096
MAX_BYTES_IN_MEMORY = 32 * 1024
MAX_BYTES_DISCARDED = LIST_LIMIT + 8 * MEGABYTE

logger = logging.getLogger(__name__)


class _Sender:
    """A body in pieces, as they arrive. Raises TimeoutError if they stop or trickle, and EOFError if it is cut."""

    def __init__(self, receive: Receive, declared: int) -> None:
        self._receive, self._declared = receive, declared
        self._received, self._more = 0, True
        self._seconds_left: float = MAX_SILENCE_SECONDS

    @property
    def length(self) -> int:
        """As far as is known: a chunked body declares none."""
        return max(self._declared, self._received)

    async def __anext__(self) -> bytes:
        if not self._more:
            raise StopAsyncIteration
        # Only time spent waiting for the sender counts, so that a busy server does not blame the phone.
        clock, self._more = asyncio.get_running_loop().time, False
        deadline = clock() + self._seconds_left
        async with asyncio.timeout_at(deadline):
            message = await self._receive()
        if message["type"] == "http.disconnect":
            raise EOFError
        piece: bytes = message.get("body", b"")
        self._received += len(piece)
        self._more = message.get("more_body", False)
        self._seconds_left = min(deadline - clock() + len(piece) / MIN_BYTES_A_SECOND, MAX_SILENCE_SECONDS)
        return piece

    async def discard_the_rest(self) -> None:
        """Most clients read no answer until they have sent everything, and would see only a broken connection."""
        with suppress(TimeoutError, EOFError, StopAsyncIteration):
            while self.length <= MAX_BYTES_DISCARDED:
                self._seconds_left = PAUSE_SECONDS
                await anext(self)


class Gateway:
    def __init__(self, django: WSGIHandler) -> None:
        self._django = django
        self._threads = ThreadPoolExecutor(THREADS, "request")
        self._threads_for_pages = ThreadPoolExecutor(THREADS_FOR_PAGES, "page")
        self._repeats, self._crowd = Repeats(), Crowd()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if question := Question.of(scope):
            answer = await self._page(question, scope)
            await _send(send, answer if self._crowd.may_stay(scope["client"]) else _as_the_last(answer))
            return
        head = _environ(scope)
        chunked, declared = head.pop("HTTP_TRANSFER_ENCODING", None), int(head.get("CONTENT_LENGTH", 0))
        if not (chunked or declared):
            await _send(send, await self._ask(head))
            return
        sender = _Sender(receive, declared)
        with SpooledTemporaryFile(MAX_BYTES_IN_MEMORY) as body:
            refusal = await self._take_in(head, sender, body)
            if refusal is None:
                body.seek(0)
                whole = {**head, "CONTENT_LENGTH": str(sender.length), "wsgi.input": body, ARRIVAL: Arrival.WHOLE}
                await _send(send, await self._ask(whole))
                return
        if "HTTP_EXPECT" not in head:  # Such a client waits for the answer before it sends.
            await sender.discard_the_rest()
        await _send(send, _as_the_last(refusal))

    async def _page(self, question: Question, scope: Message) -> Answer:
        if repeated := await self._repeats.answer(question):
            return repeated
        answer = await self._ask(_environ(scope), self._threads_for_pages)
        self._repeats.learn(question, answer)
        return answer

    async def _take_in(self, head: WSGIEnvironment, sender: _Sender, body: IO[bytes]) -> Answer | None:
        """Fill `body`, or return the refusal."""
        limit, piece = USUAL_LIMIT, b""
        try:
            while True:
                if sender.length > limit:
                    answer = await self._ask({**head, "CONTENT_LENGTH": str(sender.length), ARRIVAL: Arrival.LARGE})
                    if answer.status != HTTPStatus.CONTINUE:
                        return answer
                    limit = int(dict(answer.headers)[LIMIT_HEADER.lower().encode()])
                if sender.length <= MAX_BYTES_IN_MEMORY:
                    body.write(piece)
                elif piece:
                    await asyncio.to_thread(_write, body, piece)
                piece = await anext(sender)
        except StopAsyncIteration:
            return None
        except (TimeoutError, EOFError):
            logger.warning("A request from %s to %r did not arrive whole.", head["REMOTE_ADDR"], head["PATH_INFO"])
            return await self._ask({**head, ARRIVAL: Arrival.INCOMPLETE})
        except OSError as error:
            if not disk.is_full(error):
                raise
            with suppress(OSError):  # Closing tries once more to write what is buffered.
                body.close()
            return await self._ask({**head, ARRIVAL: Arrival.DISK_FULL})

    def _ask(self, environ: WSGIEnvironment, threads: ThreadPoolExecutor | None = None) -> Awaitable[Answer]:
        return asyncio.get_running_loop().run_in_executor(threads or self._threads, self._answer, environ)

    def _answer(self, environ: WSGIEnvironment) -> Answer:
        """Return the whole answer, so that a phone which stalls while receiving holds no thread either."""
        headers: list[tuple[bytes, bytes]] = []

        def start(status: str, given: list[tuple[str, str]], error: object = None) -> Any:
            headers.extend((name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in given)

        with closing(self._django(environ, start)) as response:
            return Answer(response.status_code, headers, b"".join(response), environ.get(READER))


def _environ(scope: Message) -> WSGIEnvironment:
    """Return a request's head as WSGI has it, with no body."""
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # It could pass for a header with a hyphen, which only the proxy may set.
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            environ[key] = text
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += f"; {text}" if key == "HTTP_COOKIE" else f",{text}"
        else:
            environ[key] = text
    return environ


def _write(body: IO[bytes], piece: bytes) -> None:
    body.write(piece)
    body.flush()


def _as_the_last(answer: Answer) -> Answer:
    return answer._replace(headers=[*answer.headers, (b"connection", b"close")])


async def _send(send: Send, answer: Answer) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    await send({"type": "http.response.body", "body": answer.body})
