"""Latecomers, and the seats that leavers free."""

import pytest

from tests.support.contest import expect, generated_team, refusal, seated
from tournament.pairing.queries.free_seats import free_seats


def withdraw(event, team):
    return event.submit(f"teams/{team}/status/", {"status": "withdrawn"})


def come_late(event, *numbers, players=2):
    expect(event.call("POST", "teams/", [generated_team(number, players) for number in numbers]), 201)


def offered(event):
    return [(seat.leaver, seat.takers) for seat in free_seats(event.snapshot, event.snapshot.current)]


def fill(event, team, leaver=""):
    return event.submit("rounds/1/latecomer/", {"team": team, "leaver": leaver, "reason": "补位"})


def test_a_latecomer_is_offered_a_leavers_seat_and_never_a_withdrawn_teams_bye(contest):
    event = contest(5)
    event.pair()
    withdraw(event, 5)
    come_late(event, 6)
    assert offered(event) == []
    withdraw(event, 2)
    assert offered(event) == [(2, [6])]
    assert "Somebody has left table 1." in event.visit().text
    assert "That seat is not free" in expect(fill(event, 6), 400).text
    assert "Table 1 is now teams 1, 6." in fill(event, 6, 2).text
    assert seated(event.get("rounds/1/")) == [[1, 6], [3, 4]]


def test_a_table_with_a_result_has_no_free_seat(contest):
    event = contest(5)
    event.pair()
    expect(event.put(1, {"hands": [{"winner": 1, "partner": 2}], "finished": False}), 200)
    withdraw(event, 2)
    assert offered(event) == []


def test_the_seat_of_a_dushi_player_who_leaves_is_offered_to_whoever_sits_out(contest):
    event = contest(5, "dushi", players=1)
    [resting] = event.pair()["byes"]
    page = withdraw(event, 2).text
    assert ("Table 1, in place of 选手002甲" in page, "forfeit" in page) == (True, False)
    fill(event, resting, 2)
    paired = event.get("rounds/1/")
    assert (sorted(seated(paired)[0]), paired["byes"]) == ([1, 3, 4, 5], [])


def test_latecomers_and_those_sitting_out_make_a_table_together(contest):
    event = contest(6, "dushi", players=1)
    event.pair()
    come_late(event, 7, 8, players=1)
    fill(event, 8)
    paired = event.get("rounds/1/")
    assert (seated(paired)[1], paired["byes"]) == ([5, 6, 7, 8], [])


def test_a_late_check_in_points_to_the_free_seat(contest):
    event = contest(4)
    for team in (1, 2, 3):
        event.submit("teams/check-in/", {"arrive": team})
    event.submit("teams/check-in/leave-out/", {"seen": 4})
    event.pair()
    assert "/rounds/1/latecomer/" in event.submit("teams/check-in/", {"arrive": 4}).text


@pytest.mark.parametrize("forfeit_entered", [False, True])
def test_a_newcomer_is_offered_a_leavers_seat_in_a_round_robin_and_keeps_it(contest, forfeit_entered):
    event = contest(5, format="round_robin")
    event.play()
    if forfeit_entered:
        withdraw(event, 2)
    event.pair()
    if not forfeit_entered:
        assert "Later rounds are forfeited by themselves" in withdraw(event, 2).text
    assert offered(event) == []
    come_late(event, 6)
    assert offered(event) == [(2, [6]), (None, [6])]
    assert "Somebody has left table" in event.visit().text
    assert "for the rest of the round robin" in event.visit("rounds/2/latecomer/").text
    event.submit("rounds/2/latecomer/", {"team": 6, "leaver": 2, "reason": "补位"})
    assert ("void_result" in event.actions()) == forfeit_entered
    assert "took over this schedule" in event.submit("teams/2/status/", {"status": "active"}).text
    assert offered(event) == []
    event.finish(event.get("rounds/2/"))
    event.play_out()
    met = [frozenset(2 if team == 6 else team for team in t.teams) for one in event.snapshot.rounds for t in one.tables]
    assert (len(met), len(set(met)), event.column("points")[1]) == (10, 10, 12)


def test_a_leaver_moved_to_the_byes_hands_its_schedule_over_too(contest):
    event = contest(4, format="round_robin")
    event.pair()
    withdraw(event, 4)
    come_late(event, 5)
    body = {"tables": [[1, 5], [2, 3]], "byes": [4], "reason": "补位"}
    event.finish(expect(event.call("PUT", "rounds/1/seating/", body), 200).json())
    assert sorted(event.pair() and event.snapshot.current.teams) == [1, 2, 3, 5]


def test_a_round_robin_offers_no_table_outside_its_schedule(contest):
    event = contest(6, format="round_robin")
    event.call("POST", "groups/", {"groups": {"A": [1, 2, 3, 4], "B": [5, 6]}})
    event.play()
    event.pair()
    expect(event.call("POST", "teams/", [generated_team(number, group="A") for number in (7, 8)]), 201)
    assert (offered(event), "has no table" in event.visit().text) == ([], False)


def test_a_leavers_forfeit_stands_until_it_is_revoked(contest):
    event = contest(4, format="round_robin")
    event.play()
    withdraw(event, 4)
    event.pair()
    moved = {"tables": [[1, 3], [2, 4]], "reason": "坐错"}
    assert "has a result" in refusal(event.call("PUT", "rounds/2/seating/", moved), 409)
    assert "The forfeit in round 2 stands" in event.submit("teams/4/status/", {"status": "active"}).text


def test_leaving_names_a_table_still_out_in_an_earlier_round(contest):
    event = contest(4)
    event.pair()
    event.pair(outstanding="draw")
    page = withdraw(event, 1).text
    assert all(words in page for words in ("Table 1 of round 1 still has no result", "is still seated at table"))
