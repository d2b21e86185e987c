"""A reversed slip that bears on who goes through, found before the next stage has begun or after."""

import pytest

from tests.support.contest import expect, levels

REVERSED = {**levels({1: 2, 2: "A"}), "revision": 1, "reason": "录反了"}
FINAL = {"format": "knockout", "teams": 2}
NOTICE = 'id="wrong-qualifiers"'


@pytest.fixture
def event(contest):
    """Teams 1 and 3 lead team 5, after the only round."""
    event = contest(6, rounds=1)
    expect(event.call("PUT", "plan/", {"stages": [FINAL]}), 200)
    event.play({1: "A", 2: 2}, {3: "K", 4: 2}, {5: "Q", 6: 2})
    return event


def preview(event):
    return expect(event.put(1, REVERSED, round=1, query="?preview=true"), 200).json()


def test_with_a_stage_to_come_a_preview_speaks_of_the_qualifying_places_and_not_of_prizes(event):
    shown = preview(event)
    assert shown["gravity"] == "serious"
    assert shown["warnings"][0] == "No. 2 moves into the qualifying places, and no. 1 drops out of them."
    assert not any("prize" in warning for warning in shown["warnings"])


def test_the_console_names_who_should_have_gone_through_and_leads_to_putting_it_right(event):
    expect(event.call("POST", "stages/", {}), 201)
    event.pair()
    said = "By the results, no. 2 should have gone through to stage 2, and not no. 1."
    assert preview(event)["warnings"][0] == said
    assert NOTICE not in event.visit().text

    expect(event.put(1, REVERSED, round=1), 200)
    assert said in event.visit().text
    assert "First take back round 2" in event.visit().text
    event.submit("rounds/2/take-back/", {"reason": "晋级有误"})
    assert said in event.visit().text
    event.submit("stages/2/take-back/")
    expect(event.call("POST", "stages/", {}), 201)
    assert event.snapshot.stage.entrants == (2, 3)
    assert NOTICE not in event.visit().text


def test_the_notice_ends_once_a_round_has_been_played_regardless(event):
    expect(event.call("POST", "stages/", {}), 201)
    expect(event.put(1, REVERSED, round=1), 200)
    assert NOTICE in event.visit().text
    assert "In the lead" not in event.visit().text
    event.play()
    assert NOTICE not in event.visit().text


@pytest.mark.parametrize("status", ["withdrawn", "disqualified"])
def test_teams_that_leave_or_come_back_do_not_make_the_qualifiers_wrong(event, status):
    expect(event.call("PATCH", "teams/1/", {"status": status, "reason": "离场"}), 200)
    expect(event.call("POST", "stages/", {}), 201)
    expect(event.call("PATCH", "teams/3/", {"status": status, "reason": "离场"}), 200)
    assert NOTICE not in event.visit().text
    expect(event.call("PATCH", "teams/1/", {"status": "active", "reason": "返场"}), 200)
    assert NOTICE not in event.visit().text


@pytest.mark.parametrize(("take", "entrants"), [("by_group", {1, 2}), ("overall", {1, 5})])
def test_either_way_of_going_through_from_groups_is_right(contest, take, entrants):
    event = contest(8, rounds=1)
    event.submit("teams/groups/", {"count": 2})
    event.play({1: "A", 3: 2}, {5: "K", 7: 2}, {2: 9, 4: 2}, {6: 8, 8: 2})
    expect(event.call("POST", "stages/", {**FINAL, "take": take}), 201)
    assert set(event.snapshot.stage.entrants) == entrants
    assert NOTICE not in event.visit().text


def test_a_correction_below_the_line_only_says_whose_ranks_would_differ(event):
    expect(event.call("POST", "stages/", {}), 201)
    below = {**REVERSED, **levels({5: 2, 6: "Q"})}
    shown = expect(event.put(3, below, round=1, query="?preview=true"), 200).json()
    assert "team 6, 5 would now rank differently" in shown["warnings"][0]
