import pytest

from tests.support.contest import expect, generated_team, levels, refusal, seated


def test_a_rematch_is_avoided_and_explained(contest):
    event = contest(4)
    event.play({1: 8, 2: 8}, {3: 5, 4: 5})
    draft = event.draft()
    assert seated(draft) == [[1, 3], [2, 4]]
    assert "they met in round 1" in draft["tables"][0]["reasons"][0]


def test_a_round_of_more_seats_than_one_statement_takes_is_stored_whole(contest):
    draft = contest(401).draft()
    assert seated(draft) == [[first, first + 1] for first in range(1, 401, 2)]
    assert [(table["number"], table["revision"]) for table in draft["tables"]] == [(n, 0) for n in range(1, 201)]
    assert draft["byes"] == [401]
    assert "team 401 is last" in draft["bye_reasons"][0]


def test_each_wrong_moment_to_pair_is_named(contest):
    assert "Make the draw" in refusal(contest(2, drawn=False).call("POST", "rounds/", {}), 409)
    assert "at least 2 teams" in refusal(contest(1).call("POST", "rounds/", {}), 409)
    event = contest(4)
    event.draft()
    assert "still a draft" in refusal(event.call("POST", "rounds/", {}), 409)
    event.call("POST", "rounds/1/publish/")
    assert "table 1, 2" in refusal(event.call("POST", "rounds/", {}), 409)


def test_the_public_sees_no_draft(contest):
    event = contest(2)
    event.draft()
    expect(event.call("GET", "rounds/1/", client=event.stranger), 404)
    assert event.get("rounds/", client=event.stranger) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda event: event.put(1, {**levels({1: "K", 2: 2}), "revision": 1, "reason": "录错"}),
        lambda event: event.call("PATCH", "teams/4/", {"status": "withdrawn"}),
        lambda event: event.call("POST", "teams/", [generated_team(5)]),
    ],
    ids=["correction", "withdrawal", "late entry"],
)
def test_a_stale_draft_is_published_only_after_pairing_again(contest, change):
    event = contest(4)
    event.play()
    event.draft()
    change(event)
    assert "Pair it again" in refusal(event.call("POST", "rounds/2/publish/"), 409)
    assert event.pair(again=True)["number"] == 2


def test_reseating_a_draft_mends_a_late_entry_but_not_a_correction(contest):
    event = contest(3)
    event.draft()
    event.call("POST", "teams/", [generated_team(4)])
    expect(event.call("PUT", "rounds/1/seating/", {"tables": [[1, 2], [4, 3]]}), 200)
    event.finish(expect(event.call("POST", "rounds/1/publish/"), 200).json())
    event.draft()
    event.put(1, {**levels({1: 2, 2: 9}), "revision": 1, "reason": "录反"}, round=1)
    reseated = event.call("PUT", "rounds/2/seating/", {"tables": [[1, 2], [3, 4]]}).json()
    assert "Rematch" in " ".join(reseated["tables"][0]["reasons"])
    expect(event.call("POST", "rounds/2/publish/"), 409)


def test_absentees_are_withdrawn_in_the_step_that_pairs_or_not_at_all(contest):
    event = contest(4)
    event.finish(event.pair(), lambda first, second: {"absent": [second]})
    expect(event.call("POST", "rounds/", {"withdraw": [2, 3, 4]}), 409)
    assert seated(event.pair(withdraw=[2, 4])) == [[1, 3]]


def test_reseating_keeps_the_other_tables_with_their_numbers_and_results(contest):
    event = contest(7)
    event.pair()
    event.put(1, levels({1: 9, 2: 2}))
    event.put(2, levels({3: 9, 4: 2}))
    event.call("POST", "teams/", [generated_team(8)])
    played = {"tables": [[5, 3], [4, 6], [8, 7], [1, 2]], "reason": "坐错台"}
    assert "Table 2 has a result" in refusal(event.call("PUT", "rounds/1/seating/", played), 409)
    event.put(2, {"revision": 1, "void": True, "reason": "坐错台"})
    assert "needs a reason" in refusal(event.call("PUT", "rounds/1/seating/", {"tables": played["tables"]}), 400)
    after = event.call("PUT", "rounds/1/seating/", played).json()
    assert (seated(after), after["byes"]) == ([[1, 2], [5, 3], [4, 6], [8, 7]], [])
    assert [table["revision"] for table in after["tables"]] == [1, 0, 0, 0]
    assert event.get("log/")[-1]["before"] == {"tables": {"2": [3, 4], "3": [5, 6]}, "byes": [7]}


def test_taking_a_round_back_leaves_its_results_in_the_log(contest):
    event = contest(4)
    event.play()
    event.play()
    assert "Only the last round" in refusal(event.call("DELETE", "rounds/1/?discard_results=true&reason=x"), 409)
    assert "2 results" in refusal(event.call("DELETE", "rounds/2/"), 409)
    expect(event.call("DELETE", "rounds/2/?discard_results=true"), 400)
    expect(event.call("DELETE", "rounds/2/?discard_results=true&reason=重排"), 204)
    assert event.column("points") == {1: 3, 2: 0, 3: 3, 4: 0}
    assert event.get("log/")[-1]["before"]["results"]["1"]["sheet"] == levels({1: "A", 3: 2})
