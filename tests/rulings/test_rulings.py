import pytest

from tests.support.contest import expect, generated_team, levels, refusal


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
        ({"team": 1, "points": 0.305, "reason": "x"}, "two decimals"),
        ({"team": 1, "score_difference": 1, "reason": "x"}, "cannot change"),
        ({"team": 1, "points": True, "reason": "x"}, "valid number"),
        ({"team": 9, "points": -1, "reason": "x"}, "no team 9"),
    ],
)
def test_a_bad_penalty_is_refused_with_its_cause(event, penalty, cause):
    assert cause in refusal(event.call("POST", "penalties/", penalty), 400)


def test_an_order_holds_while_its_teams_stay_level(event):
    assert "level on “Points”" in refusal(rule(event, "order", 2, 1), 400)
    assert "all of these: 1 3 5" in refusal(rule(event, "order", 5, 1), 400)
    expect(rule(event, "order", 5, 3, 1), 201)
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


def standing(event):
    return [ruling["kind"] for ruling in event.get("rulings/") if not ruling["revoked_at"]]


def test_taking_a_round_back_revokes_its_head_starts_and_keeps_its_penalties(event):
    event.pair()
    rule(event, "head_start", 1, mark="4")
    rule(event, "penalty", 1, points=-9)
    expect(event.call("DELETE", "rounds/2/"), 204)
    event.pair()
    assert (standing(event), event.actions().count("revoke_ruling")) == (["penalty"], 1)
    assert event.order("?after=1") == list(event.snapshot.current.ranking)


def test_a_head_start_goes_with_its_table_when_that_is_reseated(contest):
    event = contest(6)
    event.pair()
    rule(event, "head_start", 1, mark="4")
    for tables, left in ([[1, 2], [3, 5], [4, 6]], ["head_start"]), ([[1, 3], [2, 5], [4, 6]], []):
        expect(event.call("PUT", "rounds/1/seating/", {"tables": tables, "reason": "坐错"}), 200)
        assert standing(event) == left


def test_a_new_entry_does_not_inherit_the_penalty_of_a_removed_team(contest):
    event = contest(3, drawn=False)
    rule(event, "penalty", 3, points=-1)
    expect(event.call("DELETE", "teams/3/"), 204)
    event.call("POST", "teams/", [generated_team(4)])
    assert event.column("points") == {1: 0, 2: 0, 3: 0}


@pytest.mark.parametrize(("removed", "left"), [([3], [[2, 1]]), ([2], [[3, 1]]), ([3, 2], [])])
def test_an_order_holds_for_the_others_when_a_team_is_removed(contest, removed, left):
    event = contest(3, drawn=False)
    expect(rule(event, "order", 3, 2, 1), 201)
    for team in removed:
        expect(event.call("DELETE", f"teams/{team}/"), 204)
    assert [ruling["teams"] for ruling in event.get("rulings/")] == left
    assert event.order() == (left[0] if left else [1])
    assert expect(event.visit("log/"), 200).text.count("Revoked a ruling") == len(removed)


def test_an_order_cannot_silently_reverse_an_earlier_one(event):
    rule(event, "order", 3, 1)
    assert "earlier ruling orders teams 3, 1" in refusal(rule(event, "order", 5, 3), 400)
    expect(rule(event, "order", 5, 3, 1), 201)
    assert event.order()[:3] == [5, 3, 1]


def test_a_ruling_and_its_revoking_are_previewed_without_a_reason_and_save_nothing(event):
    before = event.actions()
    preview = expect(event.call("POST", "penalties/?preview=true", {"team": 1, "points": -1}), 200).json()
    assert [tuple(move.values()) for move in preview["changes"]] == [(3, 2, 1), (5, 3, 2), (1, 1, 3)]
    assert {"team": 1, "from": {"place": 1, "tier": ""}, "to": None} in preview["prize_changes"]
    assert (preview["gravity"], event.actions()) == ("notable", before)

    made = rule(event, "penalty", 1, points=-1).json()["id"]
    event.pair()
    preview = expect(event.call("DELETE", f"rulings/{made}/?preview=true"), 200).json()
    assert (preview["gravity"], preview["paired_on"], standing(event)) == ("serious", [2], ["penalty"])


def test_a_disqualification_is_previewed_for_organizers_only(event):
    event.draft()
    path = "teams/1/status-preview/?status=disqualified"
    preview = event.get(path)
    assert (preview["gravity"], preview["changes"][-1]) == ("serious", {"team": 1, "from": 1, "to": 6})
    assert "The draft of round 2 will have to be paired again." in preview["warnings"]
    assert event.order()[0] == 1
    expect(event.call("GET", path, client=event.stranger), 401)


def test_a_correction_says_whether_it_would_have_altered_a_fixed_ranking(event):
    expect(event.call("POST", "stages/", {"format": "knockout", "teams": 2}), 201)

    def preview(table, reached):
        return expect(event.put(table, {**levels(reached), "revision": 1}, query="?preview=true"), 200).json()

    grave, harmless = preview(1, {1: 2, 2: "A"}), preview(1, {1: "A+", 2: 3})
    assert (grave["gravity"], grave["changes"]) == ("grave", [])
    assert "no. 2 should have gone through to stage 2, and not no. 1" in grave["warnings"][0]
    assert harmless["gravity"] == "notable"
    assert "would not have altered it" in harmless["warnings"][0]


def test_a_penalty_is_stored_and_logged_in_plain_points(contest):
    event = contest(4)
    expect(event.call("POST", "penalties/", {"team": 2, "points": -1.5, "reason": "迟到"}), 201)
    assert event.event.rulings.get().values == {"points": -1.5}
    assert event.get("log/")[-1]["after"]["ruling"]["values"] == {"points": -1.5}
