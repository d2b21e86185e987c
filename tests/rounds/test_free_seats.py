"""Latecomers, and the seats that leavers free."""

from tests.support.contest import expect, generated_team, seated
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
