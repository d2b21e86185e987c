from tournament.web.page_store import ENTRY_BYTES, SizedStore

ROOM_FOR_TWO = 2 * (ENTRY_BYTES + 100)


def test_a_full_store_drops_the_page_asked_for_longest_ago():
    store = SizedStore(ROOM_FOR_TWO)
    store.put("a", "page", 100)
    store.put("b", "page", 100)
    store.get("a")
    store.put("c", "page", 100)
    assert [address for address in "abc" if store.get(address)] == ["a", "c"]
    assert store.size == ROOM_FOR_TWO


def test_a_new_version_takes_the_place_of_the_old():
    store = SizedStore(ROOM_FOR_TWO)
    store.put("a", "old", 100)
    store.put("a", "new", 100)
    assert (store.get("a"), store.size) == ("new", ROOM_FOR_TWO // 2)


def test_a_page_larger_than_the_store_pushes_nothing_out():
    store = SizedStore(ROOM_FOR_TWO)
    store.put("a", "page", 100)
    store.put("b", "page", ROOM_FOR_TWO)
    assert (store.get("a"), store.get("b")) == ("page", None)
