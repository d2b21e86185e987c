"""Entries from phones that meet a void result, an undone hand or a revoked card."""

from tests.support.contest import expect, levels
from tests.support.phones import FIRST_WINS, SECOND_WINS, Phone, at_the_desk, hands, settle, stored
from tournament.results.services import reports


def void(event, revision=1):
    expect(event.put(1, {"void": True, "revision": revision, "reason": "录错了台"}), 200)


def test_a_hand_that_was_undone_stands_in_nobodys_way(event, referee, teams):
    for table in referee.tables:
        stray = referee.send(hands(1, hands=[{"winner": table["teams"][0]["number"], "partner": 2}]), table=table)
        referee.send(hands(0), table=table, follows=stray["key"])
    assert [teams[team].send(FIRST_WINS)["fate"] for team in (1, 2)] == ["waiting", "saved"]
    assert referee.send(levels({3: 9, 4: 2}), table=referee.tables[1])["fate"] == "saved"


def test_teams_that_missed_a_voiding_still_agree_on_another_result(event, teams):
    event.put(1, SECOND_WINS)
    void(event)
    assert [teams[team].send(FIRST_WINS)["fate"] for team in (1, 2)] == ["waiting", "saved"]


def test_the_void_result_itself_comes_back_only_from_a_team_that_saw_it_voided(event, teams):
    event.put(1, FIRST_WINS)
    void(event)
    assert [teams[team].send(FIRST_WINS)["fate"] for team in (1, 2)] == ["waiting", "conflict"]
    assert "result was taken back" in event.visit("desk/").text
    assert teams[2].send(FIRST_WINS, table=teams[2].news()["tables"][0])["fate"] == "saved"


def test_voiding_gives_the_teams_their_reports_back(event, teams):
    event.put(1, SECOND_WINS)
    teams[1].send(FIRST_WINS)
    void(event)
    assert at_the_desk(event) == ["waiting"]
    teams[2].send(FIRST_WINS)
    assert (stored(event), at_the_desk(event)) == (FIRST_WINS, [])


def test_a_phone_learns_that_its_saved_result_was_changed_or_voided(event, referee):
    receipt = referee.send(FIRST_WINS)
    assert referee.fate_of(receipt) == "saved"
    event.put(1, {**SECOND_WINS, "revision": 1, "reason": "录反了"})
    assert referee.news(unsettled=receipt["key"])["receipts"][0]["stored"]["sheet"] == SECOND_WINS
    void(event, 2)
    [now] = referee.news(unsettled=receipt["key"])["receipts"]
    assert (now["fate"], "voided" in now["detail"]) == ("outdated", True)


def revoke(event):
    expect(event.call("DELETE", f"referees/{event.get('referees/')[0]['id']}/"), 204)


def test_a_revoked_cards_latest_entry_waits_at_the_desk(event, referee):
    revoke(event)
    referee.send(SECOND_WINS)
    receipt = referee.send(FIRST_WINS)
    assert (stored(event), at_the_desk(event)) == (None, ["card_revoked"])
    expect(settle(event, "accept", revision=0), 200)
    news = expect(referee.client.get(referee.link + "entries/", {"unsettled": receipt["key"]}), 403).json()
    assert (stored(event), news["receipts"][0]["fate"], "tables" in news) == (FIRST_WINS, "saved", False)


def test_a_revoked_card_hands_in_only_so_much_and_nothing_for_a_later_round(event, referee, monkeypatch):
    monkeypatch.setattr(reports, "MOST_REPORTS_AFTER_REVOKING", 1)
    revoke(event)
    event.finish(event.paired)
    event.pair()
    other = Phone(f"/k/r/{event.call('POST', 'referees/', {'name': 'Zone 2'}).json()['token']}/")
    expect(referee.post({"absent": [1]}, other.tables[0]), 403)
    assert [referee.post(SECOND_WINS).status_code for _ in range(2)] == [200, 403]


def test_a_card_stops_saying_that_its_team_is_left_out_once_it_is_back(contest):
    event = contest(4, drawn=False)
    for team in (1, 2, 3):
        event.submit("teams/check-in/", {"arrive": team})
    event.submit("teams/check-in/leave-out/", {"seen": 4})
    phone = Phone(f"/k/t/{event.event.teams.get(number=4).token}/")
    before = phone.news()
    assert "not being paired" in before["notices"]["check_in"]
    event.submit("teams/check-in/", {"arrive": 4})
    assert "not being paired" not in phone.news()["notices"]["check_in"]
