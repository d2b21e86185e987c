import re

from tests.support.contest import expect, generated_team, refusal, seated
from tests.support.signing_up import opened, signed_up
from tournament.signup.queries.check_in import checked_in


def arrive(event, *numbers):
    for number in numbers:
        expect(event.call("PUT", f"teams/{number}/check-in/", {}), 200)


def set_status(event, number, status):
    expect(event.call("PATCH", f"teams/{number}/", {"status": status}), 200)


def test_checking_in_twice_counts_once_and_can_be_undone(contest):
    event = contest(3)
    arrive(event, 1, 2, 2)
    assert event.actions().count("check_in") == 2
    assert expect(event.call("DELETE", "teams/1/check-in/"), 200).json()["absent"] == [1, 3]
    assert checked_in(event.event) == {2}
    expect(event.call("PUT", "teams/9/check-in/", {}), 404)
    expect(event.call("PUT", "teams/3/check-in/", {}, client=event.stranger), 401)


def test_a_card_or_a_sign_up_link_checks_in_its_team_and_only_at_its_own_event(contest):
    event, other = opened(contest(1)), contest(1)
    card = f"http://192.168.1.5:8000/k/t/{event.event.teams.get().token}/"
    for link, team in ((card, 1), (signed_up(event, 2)["link"], 2)):
        assert event.call("POST", "check-in/scan/", {"link": link}).json() == {"team": team}
    assert "no team of this event" in refusal(other.call("POST", "check-in/scan/", {"link": card}), 404)
    assert checked_in(event.event) == {1, 2}


def test_absentees_are_left_out_of_the_draw_and_a_latecomer_takes_the_next_lot(contest):
    event = contest(5, drawn=False)
    assert "Nobody has checked in" in refusal(event.call("POST", "check-in/left-out/", {}), 409)
    arrive(event, 1, 2, 3)
    assert event.call("POST", "check-in/left-out/", {}).json()["left_out"] == [4, 5]
    assert sorted(event.call("POST", "draw/", {}).json()["order"]) == [1, 2, 3]
    arrive(event, 5)
    assert event.get("teams/5/")["lot"] == 4
    assert sorted(team for table in seated(event.pair()) for team in table) == [1, 2, 3, 5]
    assert "published already" in refusal(event.call("POST", "check-in/left-out/", {}), 409)


def test_undoing_restores_only_the_teams_that_the_step_left_out(contest):
    event = contest(6)
    arrive(event, 1)
    set_status(event, 2, "withdrawn")
    expect(event.call("POST", "check-in/left-out/", {}), 200)
    set_status(event, 3, "active")
    set_status(event, 3, "withdrawn")
    set_status(event, 4, "disqualified")
    assert "Reinstate it" in refusal(event.call("PUT", "teams/2/check-in/", {}), 409)
    expect(event.call("DELETE", "check-in/left-out/"), 200)
    assert event.snapshot.active == (1, 5, 6)
    assert [event.snapshot.team(number).lot for number in (5, 6)] == [5, 6]
    expect(event.call("DELETE", "check-in/left-out/"), 409)
    assert "Left out the absent teams 3, 4, 5, 6" in event.visit("log/").text


def test_absentees_can_also_be_left_out_between_the_draw_and_round_one(contest):
    event = contest(6)
    arrive(event, 1, 3, 4, 6)
    expect(event.call("POST", "check-in/left-out/", {}), 200)
    assert seated(event.pair()) == [[1, 3], [4, 6]]


def ticked(event):
    boxes = re.findall(r'name="leave_out" value="(\d+)"( checked)?', event.visit().text)
    return {int(team): bool(tick) for team, tick in boxes}


def test_pairing_round_one_lists_who_has_not_checked_in_and_leaves_out_those_ticked(contest):
    event = contest(8)
    assert ticked(event) == {}
    arrive(event, 1)
    assert ticked(event) == dict.fromkeys(range(2, 9), False)
    arrive(event, 2, 3, 4, 5, 6)
    expect(event.call("POST", "teams/", [generated_team(9)]), 201)
    assert ticked(event) == {7: True, 8: True, 9: False}
    arrive(event, 8)
    draft = event.submit("rounds/pair/", {"round": 1, "leave_out": [7, 8]})
    assert "Team 9 has not checked in." in draft.text
    assert (event.get("check-in/")["left_out"], event.snapshot.draft.teams) == ([7], {1, 2, 3, 4, 5, 6, 8, 9})
    assert "joined or left after this draft" in event.submit("teams/check-in/leave-out/", {"seen": 9}).text


def test_nobody_is_left_out_for_a_round_that_cannot_be_paired(contest):
    event = contest(2)
    arrive(event, 1)
    assert "at least 2 teams" in event.submit("rounds/pair/", {"round": 1, "leave_out": 2}).text
    assert event.snapshot.active == (1, 2)


def test_every_way_back_into_play_says_when_it_passes_the_cap(contest):
    event, warning = contest(6, max_teams=2), "teams; the rules allow 2."
    arrive(event, 1, 2)
    expect(event.call("POST", "check-in/left-out/", {}), 200)
    assert f"This makes 3 {warning}" in event.submit("teams/check-in/", {"arrive": 3}).text
    assert event.call("PUT", "teams/4/check-in/", {}).json()["warnings"] == [f"This makes 4 {warning}"]
    assert event.call("PATCH", "teams/5/", {"status": "active"}).json()["warnings"] == [f"This makes 5 {warning}"]
    assert f"This makes 6 {warning}" in event.submit("teams/check-in/bring-back/").text


def test_a_waiting_team_is_found_at_the_desk_and_can_be_admitted_there(contest):
    event = opened(contest(2, max_teams=2))
    waiting = signed_up(event, 7)
    for query in ("选手007", waiting["link"]):
        answer = expect(event.submit("teams/check-in/", {"q": query}), 409).text
        assert "选手007甲 / 选手007乙: number 1 on the waiting list" in answer
    assert "waiting list" in refusal(event.call("POST", "check-in/scan/", {"link": waiting["link"]}), 409)
    [sign_up] = re.findall(r'name="admit" value="(\d+)"', answer)
    assert "admitted beyond the limit" in event.submit("teams/check-in/", {"admit": sign_up}).text
    expect(event.submit("teams/check-in/", {"admit": sign_up}), 409)
    assert (event.snapshot.active, checked_in(event.event)) == ((1, 2, 3), {3})
