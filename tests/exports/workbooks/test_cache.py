from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tournament.exports.workbooks import Workbook
from tournament.exports.workbooks.cache import MAX_WORKBOOKS_KEPT, WorkbookCache


def test_callers_at_the_same_moment_share_one_build():
    cache, state, together = WorkbookCache(), object(), Barrier(4)

    def fetch(_):
        together.wait()
        return cache.fetch("key", state, lambda: Workbook("name", b""), patient=True)

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(fetch, range(4))
    assert all(other is first for other in others)


def test_only_the_latest_workbooks_are_kept():
    cache, state = WorkbookCache(), object()
    for key in range(MAX_WORKBOOKS_KEPT + 1):
        cache.fetch(key, state, lambda: Workbook("old", b""))
    assert [cache.fetch(key, state, lambda: Workbook("new", b"")).filename for key in (1, 0)] == ["old", "new"]
