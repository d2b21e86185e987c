import pytest

from tests.support.contest import expect, levels


def enter(event, table, *marks, **more):
    return event.submit("desk/1/entry/", {"table": table, "mark": marks, **more})


def test_names_and_outcome_show_before_anything_is_saved(event):
    text = event.visit("desk/1/entry/?table=2&mark=a&mark=9").text
    assert "选手003甲" in text
    assert "outcome-win" in text
    assert event.snapshot.current.table(2).verdict is None


@pytest.mark.parametrize(
    ("typed", "status", "cause"),
    [
        (("1", "Z", "2"), 400, "“Z” is not a level"),
        (("1", "9", ""), 400, "Nothing is entered for team 2"),
        (("1", "x", "9"), 400, "leave the other team&#x27;s box empty"),
        (("9", "9", "2"), 404, "Round 1 has no table 9"),
        (("A", "9", "2"), 400, "not a table number"),
    ],
)
def test_a_slip_typed_wrong_is_refused_with_its_cause(event, typed, status, cause):
    assert cause in expect(enter(event, *typed), status).text
    assert "record_result" not in event.actions()


def test_a_forfeit_is_one_key(event):
    expect(enter(event, "１", "", "ｘ"), 200)
    expect(enter(event, "2", "*", "*"), 200)
    assert event.column("points") == {1: 3, 2: 0, 3: 0, 4: 0}


def test_the_same_slip_twice_is_harmless_and_a_different_one_asks_which_stands(event):
    event.put(1, levels({1: 9, 2: 2}))
    assert "already stored" in expect(enter(event, 1, 9, 2), 200).text
    assert "Which stands?" in expect(enter(event, 1, 2, 9), 409).text
    assert "Which stands?" in expect(enter(event, 1, 2, 9, revision=1, reason=" "), 409).text
    expect(enter(event, 1, 2, 9, revision=1, reason="以记分单为准"), 200)
    assert event.order()[0] == 2


def test_a_voided_table_is_entered_like_any_other(event):
    event.put(1, levels({1: 9, 2: 2}))
    event.put(1, {"void": True, "revision": 1, "reason": "坐错"})
    expect(enter(event, 1, 2, 9), 200)


def test_levels_typed_for_the_old_names_of_a_reseated_table_are_not_saved(event):
    event.call("PUT", "rounds/1/seating/", {"tables": [[1, 3], [2, 4]], "reason": "坐错"})
    assert "has been reseated" in expect(enter(event, 1, 9, 2, teams="1 2"), 409).text
    expect(event.put(1, {"absent": [1], "teams": [1, 2]}), 409)


def test_a_table_that_may_not_be_drawn_asks_who_won_the_extra_hand(contest):
    event = contest(2, format="knockout")
    event.pair()
    assert "Who won the extra hand?" in expect(enter(event, 1, 8, 7), 400).text
    expect(enter(event, 1, 8, 7, decider=2), 200)
    assert event.order() == [2, 1]


def test_a_finished_event_says_that_it_is_locked_before_it_asks_which_stands(event):
    event.finish(event.get("rounds/1/"))
    event.call("POST", "finish/")
    assert "finished and locked" in expect(enter(event, 1, 2, 9), 409).text


@pytest.mark.parametrize("typed", ["２", "１０ Ｋ ５", "2 过A 9", "3 z 4", "7。－１２"])
def test_the_next_slip_is_no_reason_to_reverse_a_result(event, typed):
    event.put(1, levels({1: 9, 2: 2}))
    assert "Give the reason in words" in expect(enter(event, 1, 2, 9, revision=1, reason=typed), 409).text
    assert event.snapshot.current.table(1).revision == 1


def test_after_pairing_ahead_the_desk_asks_which_round_a_slip_is_from(event):
    event.put(1, levels({1: 9, 2: 2}))
    event.submit("rounds/pair-ahead/", {"round": 2})
    expect(event.call("POST", "rounds/2/publish/"), 200)
    slip = {"table": 2, "mark": ["K", "3"]}
    expect(event.submit("desk/2/entry/", {**slip, "table": 1}), 200)
    for desk in (1, 2):
        assert "more than one round" in expect(event.submit(f"desk/{desk}/entry/", slip), 409).text
    expect(event.submit("desk/2/entry/", {**slip, "round": 2}), 200)
    progress = event.visit("desk/2/progress/").text
    assert ("All results are in" in progress, "Round 1 still has tables out: 1" in progress) == (False, True)

    expect(event.submit("desk/2/entry/", {**slip, "round": 1, "teams": "2 4"}), 200)
    assert event.snapshot.round(1).table(2).verdict.sheet == levels({3: "K", 4: 3})
    assert "All results are in" in event.visit("desk/2/progress/").text
