"""Gives out kept pages without Django, once the database has shown that they still hold.

A full hall polls thousands of times a second, and nearly always nothing has changed. All the polls that wait are
checked together, with one query for each event. That query begins after they arrived, so none gets a stale answer.

Django has the first word on each kind of reader: whether its host is ours, its language and its security headers.
"""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Any, NamedTuple

from django.db import close_old_connections

from scoring.messages import Refusal
from tournament.web.kept_pages import Page, address_of, kept_page, may_be_kept
from tournament.web.page_cache import PREFIXES, Reader
from tournament.web.page_dependencies import Moment
from tournament.web.page_store import SizedStore

Headers = Sequence[tuple[bytes, bytes]]

SECONDS_BETWEEN_CHECKS = 0.005
"""When polls come thick, so that one query and one change of thread serve many."""
_ROOM_FOR_READERS = 8 * 1024 * 1024
_TELLS_READERS_APART = frozenset({b"host", b"cookie", b"accept-encoding", b"x-forwarded-proto"})
_PAGES_OWN = (b"content-type", b"content-length", b"content-encoding", b"etag", b"cache-control")


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes
    reader: Reader | None = None
    """If it is a kept page."""


class Question(NamedTuple):
    """A GET that may be for a kept page."""

    path: str
    query: str
    etags: str
    who: bytes
    """The headers that an answer may vary by."""

    @classmethod
    def of(cls, scope: Mapping[str, Any]) -> "Question | None":
        """Return None for any other request, and for one that has a body or chooses a language."""
        if scope["method"] != "GET" or not scope["path"].startswith(PREFIXES) or b"lang" in scope["query_string"]:
            return None
        who: list[bytes] = []
        etags = b""
        for name, value in scope["headers"]:
            if name in _TELLS_READERS_APART:
                who += name, value
            elif name == b"if-none-match":
                etags += value
            elif name in (b"content-length", b"transfer-encoding"):
                return None
        return cls(scope["path"], scope["query_string"].decode("latin-1"), etags.decode("latin-1"), b"\n".join(who))


class Repeats:
    def __init__(self) -> None:
        self._readers: SizedStore[bytes, tuple[Reader, Headers]] = SizedStore(_ROOM_FOR_READERS)
        self._waiting: list[tuple[str, asyncio.Future[Page | None]]] = []
        self._checking: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "repeats")

    def learn(self, question: Question, answer: Answer) -> None:
        """Note how Django answered this kind of reader."""
        if answer.reader and not any(name == b"set-cookie" for name, _value in answer.headers):
            common = [header for header in answer.headers if header[0] not in _PAGES_OWN]
            self._readers.put(question.who, (answer.reader, common), len(question.who))

    async def answer(self, question: Question) -> Answer | None:
        """Return None if Django must be asked."""
        if (known := self._readers.get(question.who)) is None:
            return None
        reader, common = known
        address = address_of(reader.language, question.path, question.query)
        if not may_be_kept(address) or (page := await self._checked(address)) is None:
            return None
        if page.is_among(question.etags):
            return Answer(HTTPStatus.NOT_MODIFIED, [*common, *_encoded(page.headers(None, gzipped=False))], b"")
        if not reader.accepts_gzip:
            return None
        own = page.headers(len(page.gzipped), gzipped=True)
        return Answer(HTTPStatus.OK, [*common, *_encoded(own)], page.gzipped)

    def _checked(self, address: str) -> asyncio.Future[Page | None]:
        verdict: asyncio.Future[Page | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((address, verdict))
        if self._checking is None:
            self._checking = asyncio.create_task(self._check_all())
        return verdict

    async def _check_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            found = await asyncio.get_running_loop().run_in_executor(self._thread, _check, [one for one, _ in batch])
            for (_address, verdict), page in zip(batch, found, strict=True):
                if not verdict.cancelled():
                    verdict.set_result(page)
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS if len(batch) > 1 else 0)
        self._checking = None


def _check(addresses: Sequence[str]) -> list[Page | None]:
    moment = Moment()
    try:
        return [_still_there(address, moment) for address in addresses]
    except Exception:  # Django meets it again, and explains it to each reader.
        close_old_connections()
        return [None] * len(addresses)


def _still_there(address: str, moment: Moment) -> Page | None:
    try:
        return kept_page(address, moment)
    except Refusal:
        return None


def _encoded(headers: Mapping[str, str]) -> Headers:
    return [(name.lower().encode(), value.encode()) for name, value in headers.items()]
