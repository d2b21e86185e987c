"""The latest version of each public page, gzipped, within a fixed number of bytes."""

from collections import OrderedDict
from dataclasses import dataclass
from threading import Lock

# What Python spends on an entry beyond its address and body, rounded up.
ENTRY_BYTES = 500
_BUILDERS = 64


@dataclass(frozen=True, slots=True)
class StoredPage:
    state: object
    """What the page rests on, as it was when the page was built."""
    etag: str
    content_type: str
    gzipped: bytes


class PageStore:
    """When full, it drops the pages that were asked for longest ago."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.size = 0
        self._pages: OrderedDict[str, StoredPage] = OrderedDict()
        self._lock = Lock()
        self._builders = [Lock() for _ in range(_BUILDERS)]

    def get(self, address: str, state: object) -> StoredPage | None:
        with self._lock:
            page = self._pages.get(address)
            if page is None or page.state != state:
                return None
            self._pages.move_to_end(address)
            return page

    def put(self, address: str, page: StoredPage) -> None:
        with self._lock:
            self._drop(address)
            if _cost(address, page) > self.capacity:
                return
            self._pages[address] = page
            self.size += _cost(address, page)
            while self.size > self.capacity:
                self._drop(next(iter(self._pages)))

    def builder(self, address: str) -> Lock:
        """Return the lock to hold while building a page.

        Addresses share a fixed set, as readers can invent any number.
        """
        return self._builders[hash(address) % _BUILDERS]

    def _drop(self, address: str) -> None:
        if page := self._pages.pop(address, None):
            self.size -= _cost(address, page)


def _cost(address: str, page: StoredPage) -> int:
    return ENTRY_BYTES + len(address) + len(page.gzipped)
