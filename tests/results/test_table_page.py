from tests.support.contest import expect, levels


def test_the_extra_hand_is_asked_for_only_where_a_table_may_not_be_drawn(contest):
    swiss, cup = contest(2), contest(2, format="knockout")
    for event in (swiss, cup):
        event.pair()
    assert 'name="decider"' not in swiss.visit("rounds/1/tables/1/").text
    form = {"mark1": "8", "mark2": "7", "revision": 0}
    assert "may not be drawn" in cup.submit("rounds/1/tables/1/", form).text
    cup.submit("rounds/1/tables/1/", {**form, "decider": 2})
    assert cup.order() == [2, 1]
    assert '<option value="2" selected>' in cup.visit("rounds/1/tables/1/").text


def test_the_history_leaves_out_teams_that_had_the_table_s_number_before(contest):
    event = contest(4)
    event.pair()
    event.put(1, levels({1: 9, 2: 2}))
    event.put(1, {"void": True, "revision": 1, "reason": "坐错了台"})
    assert "坐错了台" in event.visit("rounds/1/tables/1/").text
    expect(event.call("PUT", "rounds/1/seating/", {"tables": [[1, 3], [2, 4]], "reason": "照实"}), 200)
    event.put(1, {**levels({1: 9, 3: 2}), "reason": "补录成绩"})
    page = event.visit("rounds/1/tables/1/").text
    assert ("坐错了台" in page, "补录成绩" in page) == (False, True)
