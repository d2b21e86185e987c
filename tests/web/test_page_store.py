from tournament.web.page_store import ENTRY_BYTES, PageStore, StoredPage

ROOM_FOR_TWO = 2 * (ENTRY_BYTES + 101)


def page(state, size=100):
    return StoredPage(state, "etag", "text/html", bytes(size))


def test_a_full_store_drops_the_page_asked_for_longest_ago():
    store = PageStore(ROOM_FOR_TWO)
    store.put("a", page("1"))
    store.put("b", page("1"))
    store.get("a", "1")
    store.put("c", page("1"))
    assert [address for address in "abc" if store.get(address, "1")] == ["a", "c"]
    assert store.size == ROOM_FOR_TWO


def test_a_new_version_takes_the_place_of_the_old():
    store = PageStore(ROOM_FOR_TWO)
    store.put("a", page("1"))
    store.put("a", page("2"))
    assert (store.get("a", "1"), store.get("a", "2"), store.size) == (None, page("2"), ROOM_FOR_TWO // 2)


def test_a_page_larger_than_the_store_pushes_nothing_out():
    store = PageStore(ROOM_FOR_TWO)
    store.put("a", page("1"))
    store.put("b", page("1", size=ROOM_FOR_TWO))
    assert (store.get("a", "1"), store.get("b", "1")) == (page("1"), None)
