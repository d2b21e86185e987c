"""Gives an answer again without Django, once the database has shown that it still holds.

A full hall polls thousands of times a second, and nearly always nothing has changed. All the polls that wait are
checked together, with one query for each event. That query begins after they arrived, so none gets a stale answer.
"""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Any, NamedTuple

from django.db import close_old_connections

from tournament.web.page_cache import Validity, matches
from tournament.web.page_dependencies import Moment
from tournament.web.page_store import SizedStore

Headers = Sequence[tuple[bytes, bytes]]

# The bodies are mostly the very bytes that the page cache holds.
CAPACITY = 48 * 1024 * 1024
_VARIES_BY = frozenset({b"host", b"cookie", b"accept-encoding", b"x-forwarded-proto"})


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes
    validity: Validity | None = None


class Question(NamedTuple):
    """A GET, as far as a kept page can depend on it."""

    address: bytes
    etags: str

    @classmethod
    def of(cls, scope: Mapping[str, Any]) -> "Question | None":
        """Return None for any other method, or if there is a body to take in."""
        if scope["method"] != "GET":
            return None
        parts, etags = [scope["raw_path"], scope["query_string"]], b""
        for name, value in scope["headers"]:
            if name in _VARIES_BY:
                parts += name, value
            elif name == b"if-none-match":
                etags += value
            elif name in (b"content-length", b"transfer-encoding"):
                return None
        return cls(b"\n".join(parts), etags.decode("latin-1"))


class Repeats:
    def __init__(self) -> None:
        self._answers: SizedStore[bytes, Answer] = SizedStore(CAPACITY)
        self._waiting: list[tuple[Validity, asyncio.Future[bool]]] = []
        self._checking: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "repeats")

    def keep(self, question: Question, answer: Answer) -> None:
        if answer.validity and not any(name == b"set-cookie" for name, _value in answer.headers):
            self._answers.put(question.address, answer, len(question.address) + len(answer.body))

    async def answer(self, question: Question) -> Answer | None:
        """Return None if Django must be asked."""
        kept = self._answers.get(question.address)
        if kept is None or kept.validity is None:
            return None
        if matches(kept.validity.etag, question.etags):
            headers = [header for header in kept.headers if not header[0].startswith(b"content-")]
            answer = Answer(HTTPStatus.NOT_MODIFIED, headers, b"")
        elif kept.status == HTTPStatus.OK:
            answer = kept
        else:
            return None
        return answer if await self._still_holds(kept.validity) else None

    def _still_holds(self, validity: Validity) -> asyncio.Future[bool]:
        verdict: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((validity, verdict))
        if self._checking is None:
            self._checking = asyncio.create_task(self._check_all())
        return verdict

    async def _check_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            found = await asyncio.get_running_loop().run_in_executor(self._thread, _check, [one for one, _ in batch])
            for (_validity, verdict), holds in zip(batch, found, strict=True):
                if not verdict.cancelled():
                    verdict.set_result(holds)
        self._checking = None


def _check(batch: Sequence[Validity]) -> list[bool]:
    moment = Moment()
    try:
        return [one.watch.state(moment) == one.state for one in batch]
    except Exception:  # Django meets it again, and explains it to each reader.
        close_old_connections()
        return [False] * len(batch)
