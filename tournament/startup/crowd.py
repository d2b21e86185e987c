"""Decides which phones keep their connection between polls.

An idle connection holds 15 kB and one of the server's places. In a full hall the rest connect anew for each poll.
"""

import time
from collections import OrderedDict
from collections.abc import Hashable

MOST_KEPT = 512
SECONDS_UNTIL_GONE = 30
"""After so long the server has closed an idle connection itself."""


class Crowd:
    def __init__(self) -> None:
        self._last_seen: OrderedDict[Hashable, float] = OrderedDict()

    def may_stay(self, client: Hashable) -> bool:
        now, seen = time.monotonic(), self._last_seen
        while seen and next(iter(seen.values())) < now - SECONDS_UNTIL_GONE:
            seen.popitem(last=False)
        if seen.pop(client, None) is None and len(seen) >= MOST_KEPT:
            return False
        seen[client] = now
        return True
