import pytest
from rest_framework.test import APIClient

from tests.support.contest import expect, levels, refusal


def card_for(event, **body):
    card = expect(event.call("POST", "referees/", {"name": "Zone 1", **body}), 201).json()
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Referee {card['token']}")
    return card, client


def test_a_referee_writes_to_their_own_tables_only_and_the_log_names_them(contest):
    event, other = contest(8), contest(2)
    event.pair(), other.pair()
    _card, referee = card_for(event, tables=[1, 2])
    expect(event.put(1, levels({1: 9, 2: 2}), client=referee), 200)
    assert "tables 1 to 2" in refusal(event.put(3, levels({5: 9, 6: 2}), client=referee), 403)
    expect(event.put(3, levels({5: 9, 6: 2}), client=referee, query="?preview=true"), 403)
    batch = [{"table": table, "revision": 0, "absent": [2 * table]} for table in (2, 3)]
    expect(event.call("PUT", "rounds/1/results/", batch, client=referee), 403)
    expect(event.call("PUT", "rounds/1/results/", batch[:1], client=referee), 200)
    assert "another event" in refusal(other.put(1, levels({1: 9, 2: 2}), client=referee), 403)
    for path in ("referees/", "reports/", "log/"):
        expect(event.call("GET", path, client=referee), 401)
    assert [entry["actor"] for entry in event.get("log/") if entry["action"] == "record_result"] == ["Zone 1"] * 2


def test_a_referee_may_complete_an_earlier_round_but_not_change_it(contest):
    event = contest(4)
    event.play()
    event.pair()
    _card, referee = card_for(event)
    expect(event.put(2, {"revision": 1, "void": True, "reason": "Replayed"}, round=1), 200)
    for change in (levels({1: 2, 2: 9}), {"void": True}):
        changed = event.put(1, {"revision": 1, "reason": "Misread", **change}, round=1, client=referee)
        assert "Only the records desk" in refusal(changed, 403)
    expect(event.put(2, {"revision": 2, **levels({3: 9, 4: 2})}, round=1, client=referee), 200)


def test_a_revoked_card_is_refused_and_no_longer_listed(contest):
    event = contest(2)
    event.pair()
    card, referee = card_for(event)
    assert event.get("referees/") == [card]
    expect(contest().call("DELETE", f"referees/{card['id']}/"), 404)
    expect(event.call("DELETE", f"referees/{card['id']}/"), 204)
    assert "revoked" in refusal(event.put(1, levels({1: 9, 2: 2}), client=referee), 403)
    assert event.get("referees/") == []
    referee.credentials(HTTP_AUTHORIZATION="Referee no such card")
    assert "not valid" in refusal(event.put(1, levels({1: 9, 2: 2}), client=referee), 401)


@pytest.mark.parametrize("body", [{"name": " "}, *({"tables": t} for t in ([], [1], [3, 2], [0, 2], [1, 10**20], "1"))])
def test_a_card_needs_a_name_and_a_range_that_can_be(contest, body):
    event = contest()
    assert expect(event.call("POST", "referees/", {"name": "Zone 1", **body}), 400).json()["field"] in body
    assert event.get("referees/") == []
