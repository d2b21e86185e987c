"""A mapping that stays within a fixed number of bytes."""

from collections import OrderedDict
from threading import Lock
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

ENTRY_BYTES = 1000
"""What Python spends on an entry beyond its address and body, rounded up."""


class SizedStore(Generic[Key, Value]):
    """When full, it drops what was asked for longest ago."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.size = 0
        self._entries: OrderedDict[Key, tuple[Value, int]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Key) -> Value | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: Key, value: Value, size: int) -> None:
        cost = ENTRY_BYTES + size
        with self._lock:
            self._drop(key)
            if cost > self.capacity:
                return
            self._entries[key] = value, cost
            self.size += cost
            while self.size > self.capacity:
                self._drop(next(iter(self._entries)))

    def drop(self, key: Key) -> None:
        with self._lock:
            self._drop(key)

    def _drop(self, key: Key) -> None:
        if entry := self._entries.pop(key, None):
            self.size -= entry[1]
