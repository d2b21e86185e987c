import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone
from rest_framework.test import APIClient

from tests.support.contest import expect, generated_team, refusal
from tests.support.signing_up import apply, list_units, opened, own, signed_up
from tournament.models import Admission, Player, SignUp
from tournament.signup.services import entrant

KEY = "a-random-key-of-some-length"


def with_phones(*phones):
    return {"players": [{"name": name, "phone": phone} for name, phone in zip("甲乙", phones, strict=True)]}


def send(event, entry):
    return event.call("POST", "sign-ups/", {"unit": "图书馆", **entry}, client=event.stranger)


def test_sign_up_is_closed_until_opened_and_again_after_the_deadline(contest):
    event = contest()
    assert refusal(apply(event, 1), 409) == "Sign-up is not open."
    opened(event, deadline=timezone.now() + timedelta(hours=1))
    assert signed_up(event, 1, key=KEY)["team"] == 1
    opened(event, deadline=timezone.now() - timedelta(seconds=1))
    assert "closed at" in refusal(apply(event, 2), 409)
    assert signed_up(event, 1, key=KEY)["team"] == 1
    assert "year 1" in refusal(event.call("PATCH", "sign-up/", {"deadline": "0001-06-01T00:00"}), 400)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("１９９ 0000 0001", "19900000001"),
        ("+86 199-0000-0001", "19900000001"),
        ("025-85550100", "02585550100"),
        ("+44 20 7946 0000", "+442079460000"),
    ],
)
def test_a_phone_number_is_taken_as_people_type_it(contest, typed, stored):
    answer = expect(send(opened(contest()), with_phones("无", typed)), 201).json()
    assert [player["phone"] for player in answer["players"]] == ["", stored]


def test_an_entry_needs_every_name_and_one_real_phone_number(contest):
    event = opened(contest())
    assert "at least one phone" in refusal(send(event, with_phones("", "")), 400)
    for wrong in ("1990000000", "199000000011", "call me", "+86199", "19900000001 19900000002"):
        assert f"“{wrong}” is not a phone number" in refusal(send(event, with_phones("19900000009", wrong)), 400)
    assert "2 players" in refusal(apply(event, 1, players=1), 400)
    assert not event.get("teams/")


def test_a_typed_unit_takes_the_spelling_in_use_and_shares_its_quota(contest):
    event = opened(contest(teams_per_unit=1))
    signed_up(event, 1, unit="理学院(A区)")
    second = signed_up(event, 2, unit=" 理学院 （ａ区）")
    assert (second["state"], second["unit"]) == ("waiting", "理学院(A区)")
    assert "which unit" in refusal(apply(event, 3, unit=""), 400)


def test_listed_units_have_their_own_quota_or_else_the_usual_one(contest):
    event = opened(contest(1, units=["图书 馆"], drawn=False, teams_per_unit=1))
    expect(list_units(event, 图书馆=2, 理学院=None), 200)
    states = [signed_up(event, n, unit=unit)["state"] for n, unit in enumerate(["图书馆"] * 2 + ["理学院"] * 2, 2)]
    assert states == ["entered", "waiting", "entered", "waiting"]
    assert event.get("teams/1/")["unit"] == "图书馆"
    assert "not on the list" in refusal(apply(event, 9), 400)
    public = event.get("sign-up/", client=event.stranger)
    assert public["units"][0] == {"name": "图书馆", "quota": 2, "teams": 2, "waiting": 1, "full": True}
    assert "twice" in refusal(list_units(event, **{"图书馆": 1, "图书 馆": 2}), 400)
    assert "from 1 to" in refusal(list_units(event, 图书馆=0), 400)


def test_a_freed_place_is_held_for_the_waiting_list_until_the_organizer_admits(contest):
    event = opened(contest(max_teams=2))
    first, _second, third = (signed_up(event, number) for number in (1, 2, 3))
    expect(own(event, first, "DELETE"), 204)
    fourth = signed_up(event, 4)
    assert (third["place_in_line"], fourth["place_in_line"]) == (1, 2)
    assert expect(event.call("POST", "sign-ups/admit/", {"ids": [third["id"]]}), 200).json() == {"warnings": []}
    assert own(event, third).json()["state"] == "entered"
    assert own(event, third).json()["players"] == third["players"]
    assert "no longer waiting" in refusal(event.call("POST", "sign-ups/admit/", {"ids": [third["id"]]}), 409)
    [warning] = event.call("POST", "sign-ups/admit/", {"ids": [fourth["id"]]}).json()["warnings"]
    assert "All 2 places are taken" in warning
    assert [one["state"] for one in event.get("sign-ups/")] == ["cancelled", "entered", "entered", "entered"]


def test_those_who_wait_for_a_full_unit_hold_no_place_against_other_units(contest):
    event = opened(contest(max_teams=2, teams_per_unit=1))
    states = [signed_up(event, number, unit=unit)["state"] for number, unit in enumerate("甲甲乙", 1)]
    assert states == ["entered", "waiting", "entered"]


@pytest.mark.django_db(transaction=True)
def test_the_limits_hold_when_many_sign_up_at_once_and_each_taps_twice(contest):
    event, start = opened(contest(max_teams=7, teams_per_unit=3)), Barrier(32)

    def tap(number):
        start.wait()
        try:
            entry = generated_team(number, unit="甲甲乙丙"[number % 4], key=f"{KEY}{number}")
            return expect(event.call("POST", "sign-ups/", entry, client=APIClient()), 201).json()["token"]
        finally:
            connection.close()

    with ThreadPoolExecutor(32) as pool:
        tokens = list(pool.map(tap, [*range(16)] * 2))
    assert tokens[:16] == tokens[16:]
    assert Counter(one["state"] for one in event.get("sign-ups/")) == {"entered": 7, "waiting": 9}
    assert max(Counter(team["unit"] for team in event.get("teams/")).values()) <= 3


def test_a_repeat_is_refused_without_a_word_about_the_first(contest):
    event = opened(contest(max_teams=2))
    firsts = [signed_up(event, number, key=KEY) for number in (1, 2, 3)]
    for first in (firsts[0], firsts[2]):
        swapped = [{"name": f" {player['name']}", "phone": "19911112222"} for player in first["players"][::-1]]
        answer = send(event, {"players": swapped, "key": KEY})
        assert "already signed up" in refusal(answer, 409)
        assert first["token"] not in answer.text
        assert "1990" not in answer.text
    assert "already signed up" in refusal(apply(event, 1, key="somebody-else's-key"), 409)


def test_one_name_entered_twice_is_taken_once_the_sender_says_it_is_another_person(contest):
    event = opened(contest(1))
    entry = {"unit": "图书馆", "players": [{"name": "选手001甲", "phone": "19911112222"}, {"name": "新人"}]}
    assert expect(send(event, entry), 409).json()["field"] == "namesakes"
    second = expect(send(event, {**entry, "namesakes": True}), 201).json()
    expect(own(event, second, "PUT", {**entry, "name": "新队名"}), 200)


def test_a_hall_of_64_pairs_gets_through_and_a_flood_does_not(contest, monkeypatch):
    event, other = opened(contest(max_teams=64)), opened(contest())
    last = [signed_up(event, number, key=KEY) for number in range(64)][-1]
    monkeypatch.setattr(entrant, "MOST_IN_WINDOW", 64)
    assert "again in 5 min" in refusal(apply(event, 64), 429)
    assert signed_up(event, 63, key=KEY)["token"] == last["token"]
    expect(own(event, last, "PUT", generated_team(99)), 200)
    expect(own(event, last, "DELETE"), 204)
    signed_up(other, 1)
    event.event.log.update(at=F("at") - entrant.WINDOW)
    signed_up(event, 64)


@pytest.mark.parametrize("hours", [-8, 8])
def test_a_clock_that_is_put_right_neither_prolongs_a_pause_nor_ends_the_limit(contest, monkeypatch, hours):
    event = opened(contest(max_teams=None))
    monkeypatch.setattr(entrant, "MOST_IN_WINDOW", 1)
    signed_up(event, 1)
    expect(apply(event, 2), 429)
    event.event.log.update(at=F("at") + timedelta(hours=hours))
    signed_up(event, 2)
    assert "again in 5 min" in refusal(apply(event, 3), 429)


def test_amending_keeps_to_the_quotas_and_steals_no_names(contest):
    event = opened(contest(max_teams=2, teams_per_unit=1))
    first, _second, waiting = (signed_up(event, number) for number in (1, 2, 3))
    assert "no place left" in refusal(own(event, first, "PUT", generated_team(1, unit="单位2")), 409)
    assert "already signed up" in refusal(own(event, first, "PUT", generated_team(2, unit="单位1")), 409)
    assert expect(own(event, first, "PUT", generated_team(8)), 200).json()["team"] == 1
    assert event.get("teams/1/")["unit"] == "单位8"
    amended = expect(own(event, waiting, "PUT", generated_team(9)), 200).json()
    assert (amended["place_in_line"], amended["unit"]) == (1, "单位9")
    assert "1990" not in json.dumps(list(event.event.log.values("actor", "subject", "before", "after")))
    assert "joined the waiting list" in event.visit("log/").text


def test_cancelling_removes_a_team_before_the_draw_and_withdraws_it_after(contest):
    event = opened(contest(2, drawn=False))
    early, late = signed_up(event, 3, key=KEY), signed_up(event, 4)
    for _twice in range(2):
        expect(own(event, early, "DELETE"), 204)
    assert not Player.objects.filter(name="选手003甲").exists()
    expect(event.call("POST", "draw/", {}), 200)
    expect(own(event, late, "DELETE"), 204)
    assert event.get("teams/4/")["status"] == "withdrawn"
    assert signed_up(event, 3, key=KEY)["token"] != early["token"]
    assert signed_up(event, 4)["state"] == "entered"


def test_nothing_is_signed_up_amended_or_cancelled_once_round_one_is_paired(contest):
    event = opened(contest(3))
    mine = signed_up(event, 4)
    event.pair()
    assert "round 1 is paired" in refusal(apply(event, 5), 409)
    assert "Ask the organizer" in refusal(own(event, mine, "PUT", generated_team(5)), 409)
    assert "Ask the organizer" in refusal(own(event, mine, "DELETE"), 409)


def test_turning_a_team_down_erases_its_phones_and_only_its_own_organizer_can(contest):
    event, other = opened(contest(2, max_teams=2)), contest()
    chosen = {"ids": [(waiting := signed_up(event, 3))["id"]]}
    expect(other.call("POST", "sign-ups/turn-down/", chosen), 409)
    guarded = [("GET", "sign-ups/"), ("PATCH", "sign-up/"), ("PUT", "sign-up/units/"), ("POST", "sign-ups/admit/")]
    for method, path in [*guarded, ("POST", "sign-ups/turn-down/")]:
        expect(event.call(method, path, client=event.stranger), 401)
    expect(event.call("POST", "sign-ups/turn-down/", chosen), 204)
    assert own(event, waiting).json()["state"] == "removed"
    assert SignUp.objects.get().waiting_entry is None


def test_an_event_with_sign_ups_can_still_be_deleted(contest):
    event = opened(contest())
    expect(list_units(event, 单位1=1), 200)
    mine = signed_up(event, 1)
    expect(event.call("DELETE", ""), 204)
    assert "ask the organizer" in refusal(own(event, mine), 404)


def test_an_entry_that_was_amended_away_can_sign_up_afresh_but_not_after_the_deadline(contest):
    event = opened(contest())
    first = signed_up(event, 1, key=KEY)
    expect(own(event, first, "PUT", generated_team(2)), 200)
    assert signed_up(event, 1, key=KEY)["token"] != first["token"]
    Admission.objects.update(deadline=timezone.now())
    assert "deadline has passed" in refusal(own(event, first, "PUT", generated_team(3)), 409)
