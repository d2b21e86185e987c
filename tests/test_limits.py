"""Each limit of docs/limits.md, at it and just past it. benchmarks/limits.py tries those that take long."""

import pytest

from tests.support.contest import expect, generated_team, refusal
from tests.support.signing_up import opened
from tests.teams.rosters.building import read
from tournament.models import Referee

NAME = "名" * 100
NAMED = {
    "event": lambda name: ("PATCH", "", {"name": name}),
    "venue": lambda name: ("PATCH", "", {"venue": name}),
    "team": lambda name: ("POST", "teams/", [generated_team(9, name=name)]),
    "unit": lambda name: ("POST", "teams/", [generated_team(9, unit=name)]),
    "player": lambda name: ("POST", "teams/", [{"players": [{"name": name}, {"name": "Partner"}]}]),
    "imported player": lambda name: ("POST", "roster/", {"text": f"选手1,选手2\n{name},张山\n"}),
    "applicant": lambda name: ("POST", "sign-ups/", generated_team(9, name=name)),
    "listed unit": lambda name: ("PUT", "sign-up/units/", {"units": [{"name": name}]}),
    "referee": lambda name: ("POST", "referees/", {"name": name}),
    "invitee": lambda name: ("POST", "invitations/", {"invitee": name}),
}


@pytest.mark.parametrize("whose", NAMED)
def test_a_name_may_have_100_characters(contest, whose):
    event = opened(contest())
    assert "100" in refusal(event.call(*NAMED[whose](NAME + "名")), 400)
    assert event.call(*NAMED[whose](NAME)).status_code in (200, 201)


def test_one_request_cannot_enter_more_than_8192_teams(contest):
    event = contest()
    assert "8192" in refusal(event.call("POST", "teams/", [generated_team(1)] * 8193), 400)
    assert event.get("teams/") == []


def test_an_event_may_plan_64_rounds(contest):
    event = contest(4)
    assert "64" in refusal(event.call("PATCH", "", {"rules": {"rounds": 65}}), 400)
    expect(event.call("PATCH", "", {"rules": {"rounds": 64}}), 200)


def test_a_round_robin_may_not_need_more_than_64_rounds(contest):
    assert len(contest(64, format="round_robin").draft()["tables"]) == 32
    too_long = contest(66, format="round_robin").call("POST", "rounds/", {})
    assert too_long.status_code in (400, 409)
    assert "64" in too_long.json()["detail"]


def test_a_table_may_have_200_hands(contest):
    event = contest(3, "kawuxing", players=1)
    event.pair()
    assert "200" in refusal(event.put(1, {"hands": [{}] * 201}), 400)
    expect(event.put(1, {"hands": [{}] * 200}), 200)


def test_a_roster_may_reach_row_20000_and_column_200():
    roster = read("选手1,选手2" + "," * 198 + "备注\n" + "\n" * 19_998 + "张山,李思\n")
    assert [team.row for team in roster.teams] == [20_000]


def test_an_event_may_have_4096_referees(contest):
    event = contest()
    stored = event.event
    Referee.objects.bulk_create(Referee(event=stored, name="Referee") for _number in range(4095))
    last = expect(event.call("POST", "referees/", {"name": "Last"}), 201).json()
    assert "4096" in refusal(event.call("POST", "referees/", {"name": "One more"}), 400)
    expect(event.call("DELETE", f"referees/{last['id']}/"), 204)
    expect(event.call("POST", "referees/", {"name": "One more"}), 201)


def test_rulings_in_force_are_limited(contest, monkeypatch):
    monkeypatch.setattr("tournament.rulings.services.MAX_RULINGS", 1)
    event, penalty = contest(4), {"team": 1, "points": -1, "reason": "Late"}
    event.pair()
    first = expect(event.call("POST", "penalties/", penalty), 201).json()
    assert "at most 1 rulings" in refusal(event.call("POST", "penalties/", penalty), 400)
    expect(event.call("DELETE", f"penalties/{first['id']}/?reason=Mistake"), 204)
    expect(event.call("POST", "penalties/", penalty), 201)


def test_an_event_may_list_1000_units(contest):
    event, units = contest(), [{"name": f"Unit {number}"} for number in range(1001)]
    assert "1000" in refusal(event.call("PUT", "sign-up/units/", {"units": units}), 400)
    expect(event.call("PUT", "sign-up/units/", {"units": units[:1000]}), 200)


def test_a_request_that_needs_no_account_may_hold_one_megabyte(contest):
    event = opened(contest(2))
    link = f"/k/t/{event.event.teams.first().token}/entries/"
    for address in (f"/api/v1/events/{event.slug}/sign-ups/", "/api/v1/desk/guandan/play/", link):
        assert "1 MB" in refusal(event.stranger.post(address, {"name": "x" * 2**20}), 413)


def test_an_endless_list_is_refused_before_its_items_are_read(contest):
    event = opened(contest())
    assert "20000" in refusal(event.call("POST", "sign-ups/", {"players": [{}] * 20_001}), 400)


def test_an_event_named_with_a_nul_is_not_found(client, db):
    expect(client.get("/desk/guandan/?event=a%00b"), 404)


@pytest.mark.parametrize("deadline", ["0001-01-01T00:00", "9999-12-31T23:59:59-23:00"])
def test_a_deadline_at_the_end_of_the_calendar_is_refused(contest, deadline):
    assert "deadline" in refusal(contest().call("PATCH", "sign-up/", {"deadline": deadline}), 400)
