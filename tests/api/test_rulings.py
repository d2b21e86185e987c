import pytest

from tests.contest import expect, levels, refusal


@pytest.fixture
def event(contest):
    """Teams 1, 3 and 5 have won, and rank in that order."""
    event = contest(6, prizes=2, tiebreaks=["opponents_points", "progressive", "level_score", "lot"])
    event.play()
    return event


def rule(event, kind, *teams, **values):
    return event.call("POST", "rulings/", {"kind": kind, "teams": teams, "values": values, "reason": "裁判长决定"})


def prizes(event):
    return {row["team"]: tuple(row["prize"].values()) for row in event.rows() if row["prize"]}


def test_a_penalty_moves_the_total_but_not_the_progressive_score_or_the_opponents(event):
    penalty = event.call("POST", "penalties/", {"team": 1, "points": -0.5, "level_score": -2, "reason": "超时"}).json()
    assert event.order()[:3] == [3, 5, 1]
    figures = [event.column(key)[1] for key in ("points", "level_score", "progressive")]
    assert (figures, event.column("opponents_points")[2]) == ([2.5, 23, 3], 3)
    expect(event.call("DELETE", f"penalties/{penalty['id']}/"), 204)
    expect(event.call("DELETE", f"penalties/{penalty['id']}/"), 404)
    assert event.order()[:3] == [1, 3, 5]


@pytest.mark.parametrize(
    ("penalty", "cause"),
    [
        ({"team": 1, "points": -1}, "needs a reason"),
        ({"team": 1, "reason": "x"}, "Say how much"),
        ({"team": 1, "points": 0.3, "reason": "x"}, "whole or half"),
        ({"team": 1, "score_difference": 1, "reason": "x"}, "cannot change"),
        ({"team": 9, "points": -1, "reason": "x"}, "no team 9"),
    ],
)
def test_a_bad_penalty_is_refused_with_its_cause(event, penalty, cause):
    assert cause in refusal(event.call("POST", "penalties/", penalty), 400)


def test_an_order_holds_while_its_teams_stay_level(event):
    assert "level on points" in refusal(rule(event, "order", 2, 1), 400)
    rule(event, "order", 5, 1)
    assert event.order()[:3] == [5, 3, 1]
    event.put(3, {**levels({5: 2, 6: 2}), "revision": 1, "reason": "录错"})
    assert event.order()[:2] == [1, 3]


def test_a_team_passed_over_keeps_its_rank_and_makes_way(event):
    tiers = [{"name": "一等奖", "places": 1}, {"name": "二等奖", "places": 2}]
    event.call("PATCH", "", {"rules": {"prize_tiers": tiers}, "reason": "设奖"})
    rule(event, "no_prize", 1)
    rule(event, "no_place", 3)
    assert prizes(event) == {3: (1, "一等奖"), 5: (2, "二等奖"), 2: (3, "二等奖")}
    assert event.call("POST", "stages/", {"format": "knockout", "teams": 2}).json()["teams"] == [1, 5]


def test_a_head_start_is_for_a_table_still_being_played(event):
    assert "still being played" in refusal(rule(event, "head_start", 1, mark="4"), 409)
    event.pair()
    expect(rule(event, "head_start", 1, mark="4"), 201)
    assert event.get("rulings/")[0]["values"] == {"mark": "4"}


def test_a_change_of_rules_that_stored_results_cannot_satisfy_names_the_tables(contest):
    event = contest(4)
    event.play({1: 9, 2: 2}, {3: 5, 4: 5})
    assert "round 1 table 2" in refusal(event.call("PATCH", "", {"rules": {"draws": False}, "reason": "x"}), 409)
    assert "needs a reason" in refusal(event.call("PATCH", "", {"rules": {"draw_margin": 7}}), 400)
    event.call("PATCH", "", {"rules": {"draw_margin": 7}, "reason": "按规程"})
    assert set(event.column("points").values()) == {1}


def test_units_count_their_best_teams(contest):
    event = contest(6, units=["林学院"] * 4 + ["图书馆"] * 2, unit_teams=1)
    event.play({1: 9, 2: 2}, {3: 9, 4: 2}, {5: "A", 6: 2})
    rows = event.get("unit-standings/")["rows"]
    assert [(row["unit"], row["points"], row["teams"]) for row in rows] == [("图书馆", 3, [5]), ("林学院", 3, [1])]
